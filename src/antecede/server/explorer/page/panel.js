// One model's share of the page: its text, and the card that explains its decision.

import { el, fill, note } from "../drawing/dom.js";
import { keyOf } from "../drawing/reading.js";
import { outcomeOf, readout, readouts } from "../drawing/readouts.js";
import { Sheet } from "../drawing/sheet.js";
import { CandidateTable } from "../drawing/table.js";

export class Panel {
  // `action` makes the last cell of a candidate's row.
  constructor({ onChoose, onReveal, action }) {
    this.sheet = new Sheet(onChoose);
    this.table = new CandidateTable({
      onPoint: (span) => this.sheet.point(span),
      onReveal: (span) => {
        onReveal();
        // Only once a sheet that was hidden has found its own place.
        requestAnimationFrame(() => setTimeout(() => this.sheet.reveal(span)));
      },
      action,
    });
    this.titles = [el("h2", { class: "model" }), el("h2", { class: "model" })];
    this.figures = el("div");
    this.sentence = el("p", { class: "sentence", role: "status" });
    this.text = el("div", {}, this.titles[0], this.sheet.node);
    const parts = [this.titles[1], this.figures, this.sentence, this.table.node];
    this.card = el("section", { class: "card decision" }, parts);
  }

  // `disagreements` is null unless two models are compared.
  draw(answer, gold, disagreements) {
    Object.assign(this, { answer, gold, isCompared: !!disagreements });
    this.text.hidden = this.card.hidden = !answer;
    if (!answer) return this.sheet.paper.replaceChildren();
    this.card.setAttribute("aria-label", `The decision of ${answer.model}`);
    for (const title of this.titles) fill(title, answer.model).hidden = !disagreements;
    const { reading, verdicts } = answer;
    const spansOf = (items) => items.map(({ span }) => span);
    const corrected = spansOf(reading.boxes.filter((box) => box.corrected));
    this.sheet.draw(reading);
    this.sheet.mark("differs", disagreements ?? []);
    this.sheet.mark("wrong", spansOf(verdicts.filter(({ right }) => !right)));
    this.sheet.mark("corrected", corrected);
  }

  show(chosen, decision) {
    if (!this.answer) return;
    const { reading } = this.answer;
    this.sheet.show(reading.characters.length ? chosen : null, decision);
    this.table.draw(reading, chosen, decision, this.isCompared ? 3 : undefined);
    fill(this.figures, readouts(reading, chosen, decision, this.gold && this.marks(chosen)));
    const sentence = this.account(chosen, decision);
    if (this.sentence.textContent !== sentence) this.sentence.textContent = sentence;
  }

  // A link can be wrong though it ends in an entity of the right name, so that case is spelt out.
  account(chosen, decision) {
    const { reading, verdictOf } = this.answer;
    if (!reading.boxes.length && !chosen) return "There is no mention in this text.";
    const outcome = outcomeOf(reading, chosen, decision);
    const linked = reading.antecedentOf(chosen);
    const isWrong = verdictOf.get(keyOf(chosen)) === false && !reading.box(chosen)?.corrected;
    const really = isWrong && reading.box(linked)?.isPronoun && this.goldEntity(linked);
    return really ? `${outcome} But in the gold answer, that one is “${really.name}”.` : outcome;
  }

  goldEntity(span) {
    return this.gold.entities[this.gold.box(span)?.entity];
  }

  verdict(chosen) {
    const isRight = this.answer.verdictOf.get(keyOf(chosen));
    if (isRight === undefined) return this.goldEntity(chosen) && note("not counted");
    const [sign, word] = isRight ? ["✓", "right"] : ["✕", "wrong"];
    const isCorrected = this.answer.reading.box(chosen)?.corrected;
    const text = isCorrected ? `${sign} the model was ${word}` : `${sign} ${word} link`;
    return el("span", { class: isRight ? "verdict right" : "verdict" }, text);
  }

  marks(chosen) {
    const { accuracy, verdicts } = this.answer;
    const tally = `${verdicts.filter(({ right }) => right).length} of ${verdicts.length}`;
    const share = accuracy === null ? "–" : [`${Math.round(100 * accuracy)}%`, note(tally)];
    return [
      readout("gold", "Gold answer", this.goldEntity(chosen)?.name ?? "–", this.verdict(chosen)),
      readout("accuracy", "Passage accuracy", share),
    ];
  }
}
