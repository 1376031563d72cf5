// Corrections to the first model's links. The server applies them, in order, to its result.

import { button, counted, el, fill } from "../drawing/dom.js";
import { keyOf } from "../drawing/reading.js";
import { byId } from "./status.js";

const NEAREST = 40;

export class Corrector {
  constructor(session) {
    this.session = session;
    this.targets = [];
    const handlers = {
      link: () => this.link(this.targets[byId("target").value]),
      unlink: () => this.link(null),
      pick: () => this.setPicking(!this.picking),
      undo: () => session.correct(session.corrections.slice(0, -1)),
      add: () => this.addSelection(),
    };
    for (const [id, handler] of Object.entries(handlers))
      byId(id).addEventListener("click", handler);
    byId("target").addEventListener(
      "change",
      () => (byId("link").disabled = !byId("target").value),
    );
    // A press would otherwise clear the selection that the button is for.
    byId("add").addEventListener("mousedown", (event) => event.preventDefault());
  }

  link(antecedent) {
    this.setPicking(false);
    if (!this.chosen || keyOf(antecedent) === keyOf(this.chosen)) return;
    this.record({ mention: this.chosen, antecedent, followers: byId("followers").checked });
  }

  record(correction) {
    this.session.correct([...this.session.corrections, correction]);
  }

  setPicking(picking) {
    this.picking = picking;
    byId("pick").setAttribute("aria-pressed", picking);
    document.body.classList.toggle("picking", picking);
    this.say();
  }

  say() {
    const made = this.session.corrections.length;
    byId("correct-note").textContent = this.picking
      ? "Click the right antecedent. Escape cancels."
      : made
        ? `${counted(made, "correction")}, marked ✎.`
        : "Select words in the text to add a missed mention.";
  }

  // Offers to make a mention of the selected words.
  select(span) {
    const { reading } = this.session;
    this.selection = span && !reading.box(span) ? span : null;
    byId("add").hidden = !this.selection;
    if (this.selection) byId("add").textContent = `Add “${reading.quote(span, 22)}”`;
  }

  addSelection() {
    const span = this.selection;
    document.getSelection().removeAllRanges();
    if (this.picking) return this.link(span);
    this.session.chosen = span;
    this.record({ mention: span });
  }

  // The button in a candidate's row.
  actionFor({ span }) {
    const { reading } = this.session;
    if (keyOf(span) === keyOf(reading.antecedentOf(this.chosen))) return null;
    const attributes = {
      "aria-label": `Link to ${reading.quote(span)}`,
      title: "Correct the link",
      "data-focus": `name-${keyOf(span)}`,
    };
    return button("Link", () => this.link(span), attributes);
  }

  show(chosen) {
    const { reading, corrections } = this.session;
    const box = reading.box(chosen);
    this.chosen = chosen;
    this.setPicking(false);
    byId("target").disabled = byId("pick").disabled = !chosen;
    byId("link").disabled = true;
    byId("unlink").disabled = (box?.entity ?? null) === null;
    byId("undo").disabled = !corrections.length;
    const followers = followersOf(reading, chosen);
    byId("followers-label").hidden = !followers;
    byId("followers").nextSibling.textContent = `Move its ${counted(followers, "follower")} too`;
    this.listTargets(reading, chosen);
  }

  listTargets(reading, chosen) {
    const others = chosen
      ? reading.mentions.filter(({ span }) => keyOf(span) !== keyOf(chosen))
      : [];
    const before = others.filter(({ span }) => span[0] <= chosen[0]);
    const after = others.slice(before.length);
    this.targets = [];
    const option = (span, label) => el("option", { value: this.targets.push(span) - 1 }, label);
    const group = (label, options) => options.length > 0 && el("optgroup", { label }, options);
    const ofBox = ({ span, entity }) =>
      option(
        span,
        `[${reading.quote(span, 30)}]${entity === null ? "" : entity + 1}${reading.sequel(span)}`,
      );
    const ofEntity = ({ number, name }) => {
      const isOwn = (box) => box.entity === number;
      const nearest = before.findLast(isOwn) ?? after.find(isOwn);
      return nearest ? [option(nearest.span, `${number + 1}: ${name.slice(0, 30)}`)] : [];
    };
    fill(
      byId("target"),
      el(
        "option",
        { value: "" },
        chosen ? `“${reading.quote(chosen, 16)}” refers to…` : "Choose a mention",
      ),
      group("Entities", reading.entities.flatMap(ofEntity)),
      group("Before it, nearest first", before.slice(-NEAREST).reverse().map(ofBox)),
      group("After it", after.slice(0, NEAREST / 4).map(ofBox)),
    );
  }
}

// How many mentions' links lead to this one.
function followersOf(reading, span) {
  const found = new Set(span && reading.box(span) ? [reading.box(span)] : []);
  for (const box of found) for (const each of reading.dependantsOf(box.span)) found.add(each);
  return Math.max(found.size - 1, 0);
}
