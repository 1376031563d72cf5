// Wires the page's parts to the session.

import { EntityList } from "../drawing/entities.js";
import { Player } from "../drawing/player.js";
import { keyOf } from "../drawing/reading.js";
import { setUpControls } from "./controls.js";
import { Corrector } from "./correcting.js";
import { drawDifferences } from "./differences.js";
import { setUpDownload } from "./download.js";
import { Panel } from "./panel.js";
import { Rewrite } from "./rewrite.js";
import { Scene } from "./scene.js";
import { Search } from "./search.js";
import { ask } from "./server.js";
import { Session } from "./session.js";
import { setUpSource } from "./source.js";
import { byId, showError } from "./status.js";
import { Tabs } from "./tabs.js";
import { setUpTheme } from "./theme.js";

const session = new Session();
const corrector = new Corrector(session);
const player = new Player("pronoun", (step) => session.step(step));
const tabs = new Tabs(showView);
const scene = new Scene(byId("view-scene"), choose);
const search = new Search(byId("view-tree"));
const rewrite = new Rewrite(byId("view-rewrite"), choose);
const panels = [(candidate) => corrector.actionFor(candidate), null].map(
  (action) => new Panel({ onChoose: choose, onReveal: () => tabs.show("text"), action }),
);
const entities = new EntityList((number, pressed) => {
  const { sheet } = panels[0];
  sheet.light(number);
  scene.light(number);
  if (pressed && number !== null) sheet.reveal(session.reading.entities[number].boxes[0].span);
});
let current = { chosen: null, decisions: [] };
let models = [];

function choose(span, byKey = false) {
  player.pause();
  if (!corrector.picking) session.choose(span);
  else if (!byKey) corrector.link(span);
  else corrector.setPicking(false);
}

function searcher() {
  const isHobbs = ({ model }) => models.find(({ name }) => name === model).method === "hobbs";
  return session.shown.panels.findIndex(isHobbs);
}

// Only the view in sight is drawn.
function showView() {
  if (!session.shown) return;
  const { chosen, decisions } = current;
  if (tabs.current === "scene") scene.show(session.reading, chosen, decisions[0]);
  if (tabs.current === "tree") search.show(session.reading, decisions[searcher()]);
  if (tabs.current === "rewrite") rewrite.show(chosen);
}

session.on("result", (shown) => {
  const compares = shown.panels.length > 1;
  panels.forEach((panel, index) => {
    const differing = compares ? shown.disagreements.map((spans) => spans[index]) : null;
    panel.draw(shown.panels[index], shown.gold, differing);
  });
  entities.draw(session.reading);
  scene.light(null);
  rewrite.draw(session.reading, shown.edits);
  drawDifferences(shown, choose);
  tabs.offer("tree", searcher() >= 0);
});

session.on("choice", (chosen, decisions) => {
  const { pronouns } = session.reading;
  current = { chosen, decisions };
  corrector.show(chosen);
  panels.forEach((panel, index) => panel.show(chosen, decisions[index]));
  player.show(
    pronouns.findIndex(({ span }) => keyOf(span) === keyOf(chosen)),
    pronouns.length,
  );
  showView();
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isTaken = event.target.closest("input, select, textarea, .candidates, .forest");
  if (event.key === "Escape" && corrector.picking) corrector.setPicking(false);
  if (!step || isTaken || event.defaultPrevented || event.altKey || event.metaKey) return;
  player.pause();
  session.step(step, event.shiftKey);
});

document.addEventListener("selectionchange", () => {
  const selection = document.getSelection();
  const { passage } = panels[0].sheet;
  const isInText = selection.rangeCount && passage?.node.contains(selection.anchorNode);
  corrector.select(isInText ? passage.spanOf(selection.getRangeAt(0)) : null);
});

byId("toolbar").append(player.node);
byId("entities").append(entities.node);
byId("texts").append(...panels.map((panel) => panel.text));
byId("decisions").append(...panels.map((panel) => panel.card));
panels.forEach((panel) => panel.draw(null));
setUpTheme(() => scene.repaint());

ask("start")
  .then((start) => {
    models = start.models;
    setUpControls(session, start);
    setUpDownload(session, start);
    setUpSource(session, start);
  })
  .catch(showError);
