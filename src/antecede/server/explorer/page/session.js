// The page's state, kept in step with the server. One question is out at a time, and the changes
// made meanwhile go into the next, so a drag never builds a queue.

import { keyOf, Reading } from "../drawing/reading.js";
import { ask } from "./server.js";
import { showBusy, showError } from "./status.js";

export class Session {
  constructor() {
    this.record = null;
    this.options = null;
    this.chosen = null;
    // The last answers, and the record that they are about.
    this.shown = null;
    // By text, so that none are lost on a visit to another passage.
    this.correctionsByText = new Map();
    this.listeners = { result: [], choice: [] };
  }

  on(event, listener) {
    this.listeners[event].push(listener);
  }

  get corrections() {
    return this.correctionsByText.get(this.record.text) ?? [];
  }

  get reading() {
    return this.shown?.panels[0].reading;
  }

  inquiry() {
    return { record: this.record, ...this.options, corrections: this.corrections };
  }

  open(record) {
    this.record = record;
    this.refresh(true);
  }

  // A change of model gives up the question that is out. A slider waits for its answer.
  configure(options, interrupt) {
    this.options = options;
    if (this.record) this.refresh(interrupt);
  }

  correct(corrections) {
    if (this.shown?.record !== this.record) return;
    this.correctionsByText.set(this.record.text, corrections);
    this.refresh(false);
  }

  choose(span) {
    this.chosen = span;
    this.pending = true;
    this.work();
  }

  // To the next or previous pronoun, or mention of any kind.
  step(step, anyMention = false) {
    const { reading } = this;
    if (reading)
      this.choose(reading.beside(this.chosen, step, anyMention ? reading.mentions : undefined));
  }

  refresh(interrupt) {
    this.stale = this.pending = true;
    if (interrupt) this.question?.abort();
    this.work();
  }

  async work() {
    if (this.question) return;
    showBusy(true);
    while (this.pending) {
      this.pending = false;
      this.question = new AbortController();
      const { signal } = this.question;
      try {
        await this.update(signal);
        showError(null);
      } catch (error) {
        this.stale = true;
        if (!signal.aborted) showError(error);
      }
    }
    this.question = null;
    showBusy(false);
  }

  async update(signal) {
    const inquiry = this.inquiry();
    let shown = this.shown;
    if (this.stale) {
      this.stale = false;
      shown = indexed(await ask("view", inquiry, signal), inquiry.record);
      if (shown.record !== this.shown?.record) this.chosen = firstQuestion(shown);
    }
    const chosen = this.chosen;
    const { decisions } = await ask("why", { ...inquiry, chosen }, signal);
    const isNew = shown !== this.shown;
    this.shown = shown;
    if (isNew) this.listeners.result.forEach((listener) => listener(shown));
    this.listeners.choice.forEach((listener) => listener(chosen, decisions));
  }
}

function indexed(answer, record) {
  for (const panel of answer.panels) {
    panel.reading = new Reading(panel.view);
    panel.verdictOf = new Map(panel.verdicts.map(({ span, right }) => [keyOf(span), right]));
  }
  return { ...answer, record, gold: answer.gold && new Reading(answer.gold) };
}

function firstQuestion({ panels: [{ reading }] }) {
  return (reading.pronouns.find((box) => box.antecedent) ?? reading.pronouns[0])?.span ?? null;
}
