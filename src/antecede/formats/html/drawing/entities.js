// The list of entities. Pointing at one lights its mentions, and pressing it keeps them lit.

import { button, counted, el, refill } from "./dom.js";
import { colourOf } from "./reading.js";

export function badge(entity) {
  const number = entity === null || entity === undefined ? "–" : entity + 1;
  return el("span", { class: `badge ${colourOf(entity)}` }, `${number}`);
}

export class EntityList {
  // `onLight` gets an entity's number or null, and whether it was pressed.
  constructor(onLight) {
    this.node = el("ul", { class: "entities", "aria-label": "Entities" });
    this.onLight = onLight;
    this.kept = null;
  }

  draw(reading) {
    this.kept = null;
    this.buttons = reading.entities.map((entity) => this.item(entity));
    const items = this.buttons.map((item) => el("li", {}, item));
    refill(this.node, items.length ? items : el("li", { class: "note" }, "Nothing is linked."));
  }

  item({ number, name, type, boxes }) {
    const content = [
      badge(number),
      el("span", { class: "name" }, name),
      el("span", { class: "note" }, type ? `${type} · ` : "", `${boxes.length}`),
    ];
    return button(content, () => this.keep(number === this.kept ? null : number), {
      "aria-pressed": "false",
      "aria-label": `${number + 1}: ${name}, ${counted(boxes.length, "mention")}`,
      "data-focus": number,
      title: name,
      onpointerenter: () => this.onLight(number, false),
      onpointerleave: () => this.onLight(this.kept, false),
    });
  }

  keep(number) {
    this.kept = number;
    this.buttons.forEach((item, index) => item.setAttribute("aria-pressed", index === number));
    this.onLight(number, true);
  }
}
