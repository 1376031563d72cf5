// The choice of models, and their settings.

import { el, fill } from "../drawing/dom.js";
import { byId } from "./status.js";

const METHODS = {
  "word-level": "A network scores pairs of head words.",
  hobbs: "Walks the parse tree, and takes the first noun phrase that agrees.",
  similarity: "Nothing trained: likeness of meaning, weighed against recency.",
  "mention-pair": "Judges each pair of mentions alone, by written features.",
  "mention-rank": "Ranks a mention's candidates by written features.",
  feedforward: "A small network over word embeddings and distances.",
  "end-to-end": "An LSTM ranks every span, with no mention detector.",
  span: "Ranks spans over a transformer's vectors.",
  question: "Asks a question for each mention. Slow on long texts.",
};

export function setUpControls(session, { models, schemes, settings }) {
  const [model, rival, scheme, relations, singletons, agreement] = [
    "model",
    "rival",
    "scheme",
    "relations",
    "singletons",
    "agreement",
  ].map(byId);
  const sliders = ["w", "tau"].map(byId);
  const options = (names) => names.map((name) => el("option", { value: name }, name));
  const names = models.map(({ name }) => name);
  fill(model, options(names));
  fill(rival, el("option", { value: "" }, "none"), options(names));
  fill(scheme, options(schemes));

  function choiceOf({ name, method, findsRelations }) {
    const choice = { name, scheme: scheme.value, relations: findsRelations && relations.checked };
    if (method !== "similarity") return choice;
    const [w, tau] = sliders.map((slider) => slider.valueAsNumber);
    return { ...choice, w, tau, agreement: agreement.checked };
  }

  function apply(interrupt) {
    if (rival.value === model.value) rival.value = "";
    for (const option of rival.options) option.disabled = option.value === model.value;
    const used = [model, rival].flatMap(({ value }) => models.filter(({ name }) => name === value));
    for (const option of scheme.options) {
      option.disabled = !used.every((each) => each.schemes.includes(option.value));
    }
    if (scheme.selectedOptions[0].disabled) {
      scheme.value = [...scheme.options].find(({ disabled }) => !disabled)?.value ?? scheme.value;
    }
    relations.disabled = !used.some(({ findsRelations }) => findsRelations);
    byId("about").textContent = METHODS[used[0].method] ?? "";
    byId("settings").hidden = !used.some(({ method }) => method === "similarity");
    for (const { id, valueAsNumber } of sliders)
      byId(`${id}-value`).value = valueAsNumber.toFixed(2);
    session.configure({ models: used.map(choiceOf), singletons: singletons.checked }, interrupt);
  }

  function reset() {
    for (const slider of sliders) slider.value = settings[slider.id];
    agreement.checked = settings.agreement;
    apply(false);
  }

  for (const control of [model, rival, scheme, relations]) {
    control.addEventListener("change", () => apply(true));
  }
  for (const control of [...sliders, agreement, singletons]) {
    control.addEventListener("input", () => apply(false));
  }
  byId("reset").addEventListener("click", reset);
  reset();
}
