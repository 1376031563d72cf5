// The table of a mention's candidates: each score, its parts, and why any was ruled out.

import { strengthOf } from "./arcs.js";
import { button, counted, el, figure, refill } from "./dom.js";
import { badge } from "./entities.js";
import { colourOf, keyOf } from "./reading.js";

function scoreCell(score, scale) {
  const strength = score === null ? null : strengthOf(score, scale);
  const bar = el("span", { class: "bar", "--strength": strength });
  return el("td", { class: "total" }, bar, el("span", { class: "figure" }, figure(score)));
}

// A logit's parts are summed, so each is shaded by its size.
function partCell(value, isWhole, scale) {
  const size = scale === "logit" && value !== null ? Math.min(Math.abs(value) / 5, 1) : 0;
  const attributes = { class: value < 0 ? "part against" : "part", "--size": size };
  return el("td", attributes, figure(value, isWhole ? 0 : scale === "logit" ? 2 : 3));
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
    const { candidates, parts } = decision;
    const seen = { true: 0, false: 0 };
    const shown = candidates.filter((each) => ++seen[!each.ruledOut] <= most || each.won);
    const wholeParts = parts.map(
      (name) => ["step", "distance"].includes(name) && decision.scale === "unit",
    );
    this.winnerLabel = reading.box(chosen)?.corrected ? "★ the model's choice" : "★ chosen";
    const rows = shown.map((each) => this.row(reading, decision, each, wholeParts));
    if (decision.bar !== null) {
      const below = shown.findIndex((each) => each.score !== null && each.score < decision.bar);
      rows.splice(below < 0 ? rows.length : below, 0, this.barRow(decision));
    }
    const titles = ["Candidate", "Score", ...parts, "Outcome"];
    const head = titles.map((title, index) =>
      el(
        "th",
        { scope: "col", class: title === "Outcome" ? "outcome" : index > 1 && "part" },
        title,
      ),
    );
    const hidden = candidates.length - shown.length;
    const showAll = () => {
      this.draw(reading, chosen, decision, Infinity);
      this.node.querySelectorAll("th button")[most]?.focus({ preventScroll: true });
    };
    refill(
      this.node,
      el(
        "table",
        {},
        el("thead", {}, el("tr", {}, head, this.action && el("td"))),
        el("tbody", {}, rows),
      ),
      hidden > 0 && button(`Show ${hidden} more`, showAll, { class: "more" }),
      !hidden &&
        decision.omitted > 0 &&
        el(
          "p",
          { class: "note more" },
          `This page leaves out ${counted(decision.omitted, "weaker candidate")}.`,
        ),
    );
  }

  row(reading, { scale }, candidate, wholeParts) {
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
      parts.map((value, index) => partCell(value, wholeParts[index], scale)),
      el("td", { class: "outcome" }, won ? this.winnerLabel : ruledOut ? `✕ ${ruledOut}` : ""),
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
