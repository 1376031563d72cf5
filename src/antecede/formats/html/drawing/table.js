// The table of a mention's candidates: each score, its parts, and why any was ruled out.

import { strengthOf } from "./arcs.js";
import { button, counted, el, figure, refill } from "./dom.js";
import { badge } from "./entities.js";
import { colourOf, keyOf } from "./reading.js";

const COUNTS = ["step", "distance"];

function scoreCell(score, scale) {
  const strength = score === null ? null : strengthOf(score, scale);
  const bar = el("span", { class: "bar", "--strength": strength });
  return el("td", { class: "total" }, bar, el("span", { class: "figure" }, figure(score)));
}

// A logit's parts are summed, so each is shaded by its size.
function partCell(value, name, scale) {
  const size = scale === "logit" && value !== null ? Math.min(Math.abs(value) / 5, 1) : 0;
  const attributes = { class: value < 0 ? "part against" : "part", "--size": size };
  return el("td", attributes, figure(value, scale === "logit" ? 2 : COUNTS.includes(name) ? 0 : 3));
}

function outcomeCell({ span, won, ruledOut }, box) {
  let text = won ? "★ chosen" : ruledOut && `✕ ${ruledOut}`;
  if (box?.corrected && won) text = "the model's choice";
  if (box?.corrected && keyOf(span) === keyOf(box.antecedent)) text = "★ your choice";
  return el("td", { class: "outcome" }, text);
}

// What stands for the candidates that have no row.
function rest({ candidates, omitted }, rows, showAll) {
  const hidden = candidates.length - rows;
  if (hidden) return button(`Show ${hidden} more`, showAll, { class: "more" });
  const text = `This page leaves out ${counted(omitted, "weaker candidate")}.`;
  return omitted > 0 && el("p", { class: "note more" }, text);
}

export class CandidateTable {
  // `onPoint` gets the span under the pointer or null, and `onReveal` the one that was pressed.
  // `action`, if given, makes a last cell for a candidate.
  constructor({ onPoint, onReveal, action }) {
    Object.assign(this, { onPoint, onReveal, action });
    this.node = el("div", { class: "candidates", role: "group", "aria-label": "Candidates" });
  }

  // At first it shows the `most` best legal candidates, and as many of the others.
  draw(reading, chosen, decision, most = 8) {
    this.onPoint(null);
    if (!decision?.candidates.length) return refill(this.node);
    const box = reading.box(chosen);
    const isKept = (each) => each.won || keyOf(each.span) === keyOf(box?.antecedent);
    const seen = { true: 0, false: 0 };
    const shown = decision.candidates.filter((c) => ++seen[!c.ruledOut] <= most || isKept(c));
    const rows = shown.map((each) => this.row(reading, decision, each, outcomeCell(each, box)));
    if (decision.bar !== null) {
      const below = shown.findIndex((each) => each.score !== null && each.score < decision.bar);
      rows.splice(below < 0 ? rows.length : below, 0, this.barRow(decision));
    }
    const table = el("table", {}, this.head(decision.parts), el("tbody", {}, rows));
    const showAll = () => {
      this.draw(reading, chosen, decision, Infinity);
      this.node.querySelectorAll("th button")[most]?.focus({ preventScroll: true });
    };
    refill(this.node, table, rest(decision, shown.length, showAll));
  }

  head(parts) {
    const title = (text, kind) => el("th", { scope: "col", class: kind }, text);
    const middle = parts.map((name) => title(name, "part"));
    const titles = [title("Candidate"), title("Score"), middle, title("Outcome", "outcome")];
    return el("thead", {}, el("tr", {}, titles, this.action && el("td")));
  }

  row(reading, { scale, parts: names }, candidate, outcome) {
    const { span, score, parts, ruledOut, won } = candidate;
    const entity = reading.box(span)?.entity;
    const isShort = span[1] - span[0] < 9;
    const sequel = isShort && el("span", { class: "note sequel" }, reading.sequel(span));
    const words = el("span", {}, reading.quote(span, 30), sequel);
    const name = button([badge(entity), words], () => this.onReveal(span), {
      class: "plain",
      title: "Show it in the text",
      "data-focus": `name-${keyOf(span)}`,
    });
    return el(
      "tr",
      {
        class: `${colourOf(entity)}${won ? " won" : ""}${ruledOut ? " out" : ""}`,
        "data-span": keyOf(span),
        onpointerenter: () => this.onPoint(span),
        onfocusin: () => this.onPoint(span),
        onpointerleave: () => this.onPoint(null),
        onfocusout: () => this.onPoint(null),
      },
      el("th", { scope: "row" }, name),
      scoreCell(score, scale),
      parts.map((value, index) => partCell(value, names[index], scale)),
      outcome,
      this.action && el("td", { class: "action" }, this.action(candidate)),
    );
  }

  barRow({ bar, scale, parts }) {
    return el(
      "tr",
      { class: "grey none" },
      el("th", { scope: "row" }, "no antecedent"),
      scoreCell(bar, scale),
      parts.map(() => el("td")),
      el("td", { class: "outcome", colspan: this.action ? 2 : 1 }, "the score to beat"),
    );
  }
}
