// A decision in brief: a few figures, and one sentence.

import { el, figure } from "./dom.js";
import { badge } from "./entities.js";
import { keyOf } from "./reading.js";

export function readout(name, label, ...value) {
  return el("div", {}, el("dt", {}, label), el("dd", { "data-readout": name }, value));
}

export function readouts(reading, chosen, decision, ...more) {
  const box = reading.box(chosen);
  const entity = reading.entities[box?.entity];
  const noun = !box || box.isPronoun ? "Pronoun" : "Mention";
  return el(
    "dl",
    { class: "readouts" },
    readout("mention", noun, chosen ? reading.quote(chosen, 28) : "–"),
    readout("entity", "Refers to", entity ? [badge(entity.number), entity.name] : "–"),
    readout("scored", "Candidates scored", decision ? `${decision.scored}` : "–"),
    readout("margin", "Margin", figure(decision?.margin)),
    more,
  );
}

export function outcomeOf(reading, chosen, decision) {
  const relations = reading.links
    .filter(({ span }) => keyOf(span) === keyOf(chosen))
    .map(({ relation, antecedents }) => {
      const ends = antecedents.map((span) => `“${reading.quote(span)}”`).join(" and ");
      return ` Relation: ${relation}, to ${ends}.`;
    });
  return linkOutcome(reading, chosen, decision) + relations.join("");
}

function linkOutcome(reading, chosen, decision) {
  if (!chosen) return "Choose a boxed mention, by a click or with the arrow keys in the text.";
  const said = (span) => `“${reading.quote(span)}”`;
  const box = reading.box(chosen);
  if (!box) return `This model finds no mention at ${said(chosen)}.`;
  if (box.nonReferring) return `${said(chosen)} refers to nothing here.`;
  const linked = reading.antecedentOf(chosen);
  const why = box.corrected ? ", by your correction" : decision ? `: ${decision.reason}` : "";
  if (linked) {
    const isScored = typeof box.confidence === "number" && !box.corrected;
    const sure = isScored ? ` Confidence ${figure(box.confidence, 2)}.` : "";
    return `${said(chosen)} is linked to ${said(linked)}${why}.${sure}`;
  }
  const [later] = reading.dependantsOf(chosen);
  const tail = later ? ` ${said(later.span)} comes later and links back to it.` : "";
  return `${said(chosen)} has no antecedent${why}.${tail}`;
}
