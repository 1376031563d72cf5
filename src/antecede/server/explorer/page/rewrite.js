// The rewritten text, with each change beside what it replaced.

import { button, counted, el, fill } from "../drawing/dom.js";
import { colourOf } from "../drawing/reading.js";

export class Rewrite {
  constructor(node, onChoose) {
    this.onChoose = onChoose;
    this.text = el("div", { class: "passage" });
    this.count = el("span", { class: "note" });
    const copy = button("Copy", () => navigator.clipboard.writeText(this.plain), {
      hidden: !navigator.clipboard,
    });
    const onchange = ({ target }) => this.text.classList.toggle("clean", !target.checked);
    const old = el("input", { type: "checkbox", checked: true, onchange });
    const region = {
      class: "frame",
      tabindex: 0,
      role: "group",
      "aria-label": "The rewritten text",
    };
    this.frame = el("div", region, el("div", { class: "paper rewritten" }, this.text));
    const label = el("label", { class: "check" }, old, "Show the old words");
    node.append(this.frame, el("div", { class: "row under" }, this.count, label, copy));
  }

  draw(reading, edits) {
    let position = 0;
    this.plain = "";
    const pieces = edits.map(({ span, new: words }) => {
      const before = reading.slice([position, span[0]]);
      const box = reading.box(span) ?? reading.pronouns.find((each) => each.span[0] === span[0]);
      const attributes = {
        class: `edit ${colourOf(box?.entity)}`,
        "data-start": span[0],
        onclick: () => box && this.onChoose(box.span),
      };
      position = span[1];
      this.plain += before + words;
      return [
        before,
        el("span", attributes, el("del", {}, reading.slice(span)), el("ins", {}, words)),
      ];
    });
    const rest = reading.slice([position, reading.characters.length]);
    this.plain += rest;
    fill(this.text, pieces, rest);
    this.count.textContent = counted(edits.length, "change");
  }

  show(chosen) {
    this.text.querySelector(".chosen")?.classList.remove("chosen");
    const edits = [...this.text.querySelectorAll(".edit")];
    const edit = chosen && edits.findLast(({ dataset }) => dataset.start <= chosen[0]);
    if (!edit) return;
    edit.classList.toggle("chosen", edit.dataset.start === `${chosen[0]}`);
    const { scrollTop, clientHeight } = this.frame;
    if (edit.offsetTop < scrollTop || edit.offsetTop > scrollTop + clientHeight - 40) {
      this.frame.scrollTop = edit.offsetTop - clientHeight / 2;
    }
  }
}
