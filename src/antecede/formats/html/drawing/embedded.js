// One result that holds all its own data: the element of an exported page and of a notebook.

import { el, fill } from "./dom.js";
import { EntityList } from "./entities.js";
import { Player } from "./player.js";
import { keyOf, Reading } from "./reading.js";
import { outcomeOf, readouts } from "./readouts.js";
import { Sheet } from "./sheet.js";
import { CandidateTable } from "./table.js";

const DRAWN_AT_ONCE = 10;

function drawResult(root, view) {
  const reading = new Reading(view);
  const sheet = new Sheet((span) => {
    player.pause();
    choose(span);
  });
  const player = new Player("pronoun", (step) => choose(reading.beside(sheet.chosen, step)));
  const table = new CandidateTable({
    onPoint: (span) => sheet.point(span),
    onReveal: (span) => sheet.reveal(span),
  });
  const entities = new EntityList((number, pressed) => {
    sheet.light(number);
    if (pressed && number !== null) sheet.reveal(reading.entities[number].boxes[0].span);
  });
  const outcome = el("p", { class: "sentence", role: "status" });
  const figures = el("div");

  function choose(span) {
    const decision = view.decisions[keyOf(span)];
    sheet.show(span, decision);
    table.draw(reading, span, decision);
    player.show(reading.pronouns.indexOf(reading.box(span)), reading.pronouns.length);
    outcome.textContent = outcomeOf(reading, span, decision);
    fill(figures, decision && readouts(reading, span, decision));
  }

  const top = el("div", { class: "top" }, sheet.node, entities.node);
  const bar = el("div", { class: "foot" }, outcome, player.node);
  root.append(el("div", { class: "card embedded" }, top, bar, figures, table.node));
  sheet.draw(reading);
  entities.draw(reading);
  choose(null);
}

// A notebook has a theme of its own, which shows in the colour of the text around the result.
function followTheme(host) {
  const [red, green, blue] = getComputedStyle(host)
    .color.match(/[\d.]+/g)
    .map(Number);
  host.style.colorScheme = red + green + blue > 384 ? "dark" : "light";
}

export function defineResult(tag, style) {
  if (customElements.get(tag)) return;
  const styles = new CSSStyleSheet();
  styles.replaceSync(style);
  const draw = (host) => {
    if (host.shadowRoot) return;
    host.attachShadow({ mode: "open" }).adoptedStyleSheets = [styles];
    followTheme(host);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => followTheme(host));
    drawResult(host.shadowRoot, JSON.parse(host.dataset.view));
  };
  // A page may hold a whole corpus, so most results wait until they are scrolled to.
  const watcher = new IntersectionObserver(
    (entries) => entries.forEach((entry) => entry.isIntersecting && draw(entry.target)),
    { rootMargin: "800px" },
  );
  let met = 0;
  customElements.define(
    tag,
    class extends HTMLElement {
      connectedCallback() {
        this.style.display = "block";
        if (met++ < DRAWN_AT_ONCE) draw(this);
        else watcher.observe(this);
      }
    },
  );
}
