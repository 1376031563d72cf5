// The list of mentions on which two models disagree.

import { button, counted, el, refill } from "../drawing/dom.js";
import { keyOf } from "../drawing/reading.js";
import { byId } from "./status.js";

export function drawDifferences({ panels, disagreements }, onChoose) {
  const card = byId("differences");
  card.hidden = panels.length < 2;
  byId("differences-title").textContent = `≠ ${counted(disagreements.length, "disagreement")}`;
  const items = disagreements.map((spans) => {
    const answers = panels.map(({ reading }, index) => {
      const antecedent = reading.antecedentOf(spans[index]);
      const entity = reading.entities[reading.box(spans[index])?.entity];
      if (entity && (!antecedent || reading.box(antecedent)?.isPronoun)) return entity.name;
      return antecedent ? reading.quote(antecedent, 24) : "nothing";
    });
    const content = [
      el("b", {}, panels[0].reading.quote(spans[0], 20)),
      el("span", { class: "name note" }, answers.join(" ≠ ")),
    ];
    const title = answers.map((answer, index) => `${panels[index].model}: ${answer}`).join("\n");
    const attributes = { title, "data-focus": keyOf(spans[0]) };
    return el(
      "li",
      {},
      button(content, () => onChoose(spans[0]), attributes),
    );
  });
  refill(card.querySelector("ul"), items);
}
