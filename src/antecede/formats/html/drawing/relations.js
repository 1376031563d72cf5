// Relations: each has its own line and end mark, and a legend in which it can be hidden.

import { el, svg } from "./dom.js";
import { keyOf } from "./reading.js";

const RELATIONS = {
  anaphora: { dashes: "none", mark: "M0 -4L4 3L-4 3Z", means: "a pronoun and an earlier mention" },
  cataphora: { dashes: "9 4", mark: "M0 4L4 -3L-4 -3Z", means: "a pronoun and a later mention" },
  coreference: { dashes: "none", mark: "M-3 -3H3V3H-3Z", means: "two full mentions of one thing" },
  apposition: { dashes: "3 3", mark: "M-4 -2H4M-4 2H4", means: "Ana, the mayor" },
  predication: { dashes: "9 3 1 3", mark: "M-4 0H4M0 -4V4", means: "Ana is the mayor" },
  split: {
    dashes: "14 3 1 3 1 3",
    mark: "M-4 -4L0 0L4 -4M0 0V4",
    means: "Ana met Bo. They talked",
  },
  bridging: { dashes: "0.1 5", mark: "M0 -4L4 0L0 4L-4 0Z", means: "a cottage … the roof" },
};
const COMMON = ["anaphora", "coreference"];
const FEW_LINKS = 30;

export function relationNode(relation, d, [x, y], span = null) {
  const { dashes, mark } = RELATIONS[relation] ?? RELATIONS.bridging;
  return svg(
    "g",
    { class: "relation", "data-relation": relation, "data-span": keyOf(span) },
    svg("path", { class: "line", d, "stroke-dasharray": dashes }),
    svg("path", { class: "mark", d: mark, transform: `translate(${x} ${y})` }),
  );
}

export class Legend {
  constructor(onChange) {
    this.node = el("div", { class: "legend", role: "group", "aria-label": "Relations" });
    this.onChange = onChange;
    this.choices = new Map();
  }

  // In a long text the common relations would hide the rest, so they start switched off.
  shows(relation) {
    const isCrowd = COMMON.includes(relation) && this.reading.links.length > FEW_LINKS;
    return this.choices.get(relation) ?? !isCrowd;
  }

  // Each link to draw, as its relation and its two ends.
  *lines() {
    for (const { relation, span, antecedents } of this.reading.links) {
      if (this.shows(relation)) for (const to of antecedents) yield { relation, span, to };
    }
  }

  draw(reading) {
    this.reading = reading;
    const present = [...new Set(reading.links.map((link) => link.relation))].sort();
    const items = present.map((relation) => this.item(relation));
    if (reading.boxes.some((box) => box.nonReferring)) {
      const sample = el("span", { class: "box grey non-referring", "data-tag": "∅" }, "it");
      items.push(el("span", {}, sample, " refers to nothing"));
    }
    this.node.replaceChildren(...items);
    this.node.hidden = !items.length;
  }

  item(relation) {
    const onchange = (event) => {
      this.choices.set(relation, event.target.checked);
      this.onChange();
    };
    const sample = relationNode(relation, "M2 7H38", [40, 7]);
    return el(
      "label",
      { title: RELATIONS[relation]?.means },
      el("input", { type: "checkbox", checked: this.shows(relation), onchange }),
      svg("svg", { width: 46, height: 14, "aria-hidden": "true" }, sample),
      relation,
    );
  }
}
