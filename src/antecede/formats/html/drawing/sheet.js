// The passage in a frame that scrolls, with arcs laid over it.

import { arcNode, arcsOf, labelNodes } from "./arcs.js";
import { button, el, fill, svg } from "./dom.js";
import { Passage } from "./passage.js";
import { keyOf } from "./reading.js";
import { Legend, relationNode } from "./relations.js";
import { arcRoute, relationRoute } from "./routes.js";

const LONG_CHARACTERS = 700;
const MARGIN = 56;
const SHEET_HELP =
  "The text. Left and right arrows choose a pronoun, and with Shift any mention. Escape clears.";

export class Sheet {
  // `onChoose` gets a span or null, and whether a key chose it.
  constructor(onChoose) {
    this.overlay = svg("svg", { class: "overlay", "aria-hidden": "true" });
    this.labels = svg("svg", { class: "overlay above", "aria-hidden": "true" });
    this.paper = el("div", { class: "paper" });
    this.frame = el("div", {
      class: "frame",
      tabindex: 0,
      role: "group",
      "aria-label": SHEET_HELP,
      onclick: (event) => this.click(event),
      onkeydown: (event) => this.press(event),
      onscroll: () => this.drawSignpost(),
    });
    this.frame.append(this.paper);
    this.legend = new Legend(() => this.drawLines());
    this.signpost = button("", () => this.reveal(this.far), { class: "signpost", hidden: true });
    this.node = el("div", { class: "sheet" }, this.frame, this.signpost, this.legend.node);
    this.onChoose = onChoose;
    this.marked = new Map();
    this.arcs = [];
    new ResizeObserver(([{ contentRect }]) => this.resize(contentRect.width)).observe(this.paper);
  }

  draw(reading) {
    this.passage = new Passage(reading);
    this.arcs = [];
    this.marked.clear();
    if (reading.text !== this.reading?.text) this.chosen = this.winner = undefined;
    this.reading = reading;
    this.paper.classList.toggle("long", reading.characters.length > LONG_CHARACTERS);
    this.paper.replaceChildren(this.passage.node, this.overlay, this.labels);
    this.legend.draw(reading);
  }

  // Gives a class to the boxes of these spans, and takes it from all others.
  mark(name, spans) {
    for (const node of this.marked.get(name) ?? []) node.classList.remove(name);
    const nodes = spans.flatMap((span) => this.passage.nodes(span));
    for (const node of nodes) node.classList.add(name);
    this.marked.set(name, nodes);
  }

  light(entity) {
    this.mark("lit", this.reading.entities[entity]?.boxes.map((box) => box.span) ?? []);
    this.paper.classList.toggle("lighting", entity !== null);
  }

  // Picks out one candidate's box and arc.
  point(span) {
    this.mark("pointed", span ? [span] : []);
    for (const node of this.overlay.querySelectorAll(".arc")) {
      node.classList.toggle("pointed", node.dataset.span === keyOf(span));
    }
  }

  show(chosen, decision) {
    const moved = keyOf(chosen) !== keyOf(this.chosen);
    this.chosen = chosen;
    this.arcs = arcsOf(this.reading, chosen, decision);
    const spansOf = (items) => items.map((item) => item.span);
    const winners = spansOf(this.arcs.filter((arc) => arc.won));
    this.mark("chosen", chosen ? [chosen] : []);
    this.mark("winner", winners);
    this.mark("out", spansOf(decision?.candidates.filter((each) => each.ruledOut) ?? []));
    this.drawLines();
    this.winner = winners[0];
    if (moved) this.revealChosen();
    this.drawSignpost();
  }

  // At a new width the text flows anew, and the chosen mention may have left the frame.
  resize(width) {
    this.drawLines();
    if (width !== this.width) this.revealChosen();
    this.width = width;
  }

  revealChosen() {
    if (this.chosen) this.reveal(this.chosen, this.winner);
  }

  // Points to the winner if it is out of sight, or else to the chosen mention if that is.
  drawSignpost() {
    const { scrollTop, clientHeight } = this.frame;
    const isAbove = (span) => this.place(span).bottom < scrollTop;
    const isAway = (span) => isAbove(span) || this.place(span).top > scrollTop + clientHeight;
    this.far = [this.winner, this.chosen].find((span) => span && clientHeight && isAway(span));
    this.signpost.hidden = !this.far;
    if (!this.far) return;
    const [arrow, star] = [isAbove(this.far) ? "↑" : "↓", this.far === this.winner ? "★" : ""];
    const words = this.reading.quote(this.far, 24) + this.reading.sequel(this.far);
    this.signpost.textContent = `${arrow} ${star} ${words}`;
  }

  // Scrolls the frame to a span, and to a second one if both fit.
  reveal(span, other = span) {
    if (!this.frame.clientHeight) return;
    const [one, two] = [this.place(span), this.place(other)];
    const { scrollTop, clientHeight } = this.frame;
    let [top, bottom] = [Math.min(one.top, two.top), Math.max(one.bottom, two.bottom)];
    if (bottom - top > clientHeight - 2 * MARGIN) ({ top, bottom } = one);
    if (top - MARGIN < scrollTop || bottom + MARGIN / 2 > scrollTop + clientHeight) {
      this.frame.scrollTop = Math.min(top - MARGIN, bottom - clientHeight * 0.72);
    }
  }

  place(span, origin = this.paper.getBoundingClientRect()) {
    const { left, width, top, bottom } = this.passage.rectangle(span) ?? origin;
    const x = left + width / 2 - origin.left;
    return { x, width, top: top - origin.top, bottom: bottom - origin.top };
  }

  drawLines() {
    const origin = this.paper.getBoundingClientRect();
    if (!this.passage || !origin.width) return;
    const place = (span) => this.place(span, origin);
    const relations = this.relationNodes(place);
    const placed = this.arcs.map((arc) => ({
      arc,
      ...arcRoute(place(this.chosen), place(arc.span), arc.won),
    }));
    const arcs = placed.map((each) => arcNode(each.arc, each));
    fill(this.overlay, relations, arcs);
    fill(this.labels, labelNodes(placed, origin.width));
  }

  // Where several relations end on one box, their marks stand side by side.
  relationNodes(place) {
    const groups = Map.groupBy(this.legend.lines(), ({ to }) => keyOf(to));
    return [...this.legend.lines()].map(({ relation, span, to }) => {
      const kinds = [...new Set(groups.get(keyOf(to)).map((each) => each.relation))];
      const end = place(to);
      end.x += 13 * kinds.indexOf(relation);
      const { d, tip } = relationRoute(place(span), end);
      const node = relationNode(relation, d, tip, span);
      node.classList.toggle("own", [span, to].map(keyOf).includes(keyOf(this.chosen)));
      return node;
    });
  }

  click(event) {
    const box = this.passage.boxOf.get(event.target.closest(".box"));
    const selection = document.getSelection();
    const isDrag = !selection.isCollapsed && this.frame.contains(selection.anchorNode);
    if (box && !isDrag) this.onChoose(box.span);
  }

  press(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.altKey || event.metaKey || (!step && event.key !== "Escape")) return;
    const { mentions, pronouns } = this.reading;
    const among = event.shiftKey || !pronouns.length ? mentions : pronouns;
    event.preventDefault();
    event.stopPropagation();
    this.onChoose(step ? this.reading.beside(this.chosen, step, among) : null, true);
  }
}
