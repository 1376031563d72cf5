// Back, play and forward, for pronouns and for the steps of a search.

import { button, el, svg } from "./dom.js";

const ICONS = {
  back: "M10 3L5 8L10 13",
  forward: "M6 3L11 8L6 13",
  play: "M5 3L13 8L5 13Z",
  pause: "M5.5 3V13M10.5 3V13",
};
const BEAT_MS = 1600;

function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

export class Player {
  // `onStep` gets 1 or -1.
  constructor(noun, onStep) {
    const stepper = (name, label, step) => {
      const onclick = () => {
        this.pause();
        onStep(step);
      };
      return button(icon(name), onclick, { "aria-label": `${label} ${noun}` });
    };
    this.onStep = onStep;
    this.toggle = button("", () => (this.timer ? this.pause() : this.play()), { class: "play" });
    this.counter = el("span", { class: "note counter" });
    this.buttons = [stepper("back", "Previous", -1), this.toggle, stepper("forward", "Next", 1)];
    const group = { class: "player", role: "group", "aria-label": `${noun}s` };
    this.node = el("div", group, this.counter, this.buttons);
    this.noun = noun;
    this.pause();
  }

  // `index` is -1 if none of the `total` is shown. Playing stops at the last.
  show(index, total) {
    const all = `${total} ${this.noun}${total === 1 ? "" : "s"}`;
    this.counter.textContent = index < 0 ? all : `${this.noun} ${index + 1} of ${total}`;
    for (const each of this.buttons) each.disabled = !total;
    this.atEnd = index === total - 1;
  }

  play() {
    this.toggle.replaceChildren(icon("pause"), "Pause");
    this.timer = setInterval(() => (this.atEnd ? this.pause() : this.onStep(1)), BEAT_MS);
    this.onStep(1);
  }

  pause() {
    this.toggle.replaceChildren(icon("play"), "Play");
    this.timer = clearInterval(this.timer);
  }
}
