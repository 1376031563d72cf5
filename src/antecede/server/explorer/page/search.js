// Steps through Hobbs's search, one proposal at a time.

import { clamp, el, fill, note } from "../drawing/dom.js";
import { Player } from "../drawing/player.js";
import { ancestry, layTree, treeNode } from "./tree.js";

const RULES = {
  0: "A reflexive first tries the subject of its clause.",
  3: "Step 3: left of the path, with an NP or S between it and the top.",
  4: "Step 4: an earlier sentence, level by level, from the left.",
  6: "Step 6: the NP that the path climbed into, other than through its head.",
  7: "Step 7: after climbing to the next NP or S, left of the path.",
  8: "Step 8: right of the path, without entering an NP or S.",
};
const NO_SEARCH = "The search runs for third-person pronouns. Choose one.";

export class Search {
  constructor(node) {
    this.forest = el("div", {
      class: "forest",
      tabindex: 0,
      role: "group",
      "aria-label": "Parse trees",
    });
    this.caption = el("p", { class: "caption", role: "status" });
    this.player = new Player("proposal", (step) => {
      const stops = this.decision.candidates.length + 1;
      this.draw(((this.index + 1 + step + stops) % stops) - 1);
    });
    node.append(this.forest, el("div", { class: "row under" }, this.caption, this.player.node));
  }

  // It opens on the winning proposal.
  show(reading, decision) {
    if (decision && decision === this.decision) return;
    Object.assign(this, { reading, decision });
    this.player.pause();
    if (decision?.search) return this.draw(decision.candidates.findIndex(({ won }) => won));
    fill(this.forest);
    fill(this.caption, NO_SEARCH);
    this.player.show(-1, 0);
  }

  // At index -1 nothing has been proposed yet.
  draw(index) {
    const { search, candidates } = this.decision;
    const { trees, pronoun, proposals } = search;
    this.index = index;
    const numbers = [...new Set([proposals[index]?.[0] ?? pronoun[0], pronoun[0]])].sort(
      (a, b) => a - b,
    );
    const layouts = numbers.map((number) => {
      const needed = [pronoun, ...proposals.slice(0, index + 1)].filter(
        ([tree]) => tree === number,
      );
      return layTree(
        trees[number],
        needed.map(([, place]) => place),
        this.reading,
      );
    });
    const levels = Math.max(...layouts.map((layout) => layout.levels));
    const drawn = numbers.map((number, order) => {
      const trail = number === pronoun[0] ? ancestry(trees[number], pronoun[1]) : [];
      return treeNode(layouts[order], this.marksIn(number), trail, levels);
    });
    fill(this.forest, drawn);
    fill(this.caption, this.describe(candidates[index]));
    this.player.show(index, candidates.length);
    this.reveal();
  }

  marksIn(tree) {
    const { search, candidates } = this.decision;
    const marks = new Map();
    search.proposals.slice(0, this.index + 1).forEach(([number, place], order) => {
      const { won, ruledOut } = candidates[order];
      const kind = `${won ? "won" : ruledOut ? "out" : "agrees"}${order === this.index ? " current" : ""}`;
      if (number === tree)
        marks.set(place, { kind, sign: `${won ? "★" : ruledOut ? "✕" : "✓"}${order + 1}` });
    });
    if (search.pronoun[0] === tree) marks.set(search.pronoun[1], { kind: "pronoun" });
    return marks;
  }

  describe(candidate) {
    if (!candidate) {
      const end = this.decision.candidates.length ? "" : " Nothing is proposed.";
      return [
        "Start at the pronoun.",
        note(`Steps 1 and 2: climb the thick path to the nearest NP or S.${end}`),
      ];
    }
    const { span, won, ruledOut, parts } = candidate;
    const verdict = won
      ? "agrees, and is the answer"
      : ruledOut
        ? `is turned down: ${ruledOut}`
        : "agrees too, but is not the first";
    const rule = RULES[parts[this.decision.parts.indexOf("step")]];
    return [`“${this.reading.quote(span)}” ${verdict}.`, note(rule)];
  }

  // Centres the proposal, and with it the pronoun if both fit.
  reveal() {
    const frame = this.forest.getBoundingClientRect();
    const pronoun = this.forest.querySelector(".node.pronoun");
    const [own, goal] = [pronoun, this.forest.querySelector(".current") ?? pronoun].map((node) =>
      node.getBoundingClientRect(),
    );
    const reach = Math.max(frame.width / 2 - 110, 0);
    const middle = clamp((own.right + goal.left) / 2, goal.left - reach, goal.left + reach);
    this.forest.scrollLeft += middle - frame.left - frame.width / 2;
    this.forest.scrollTop += goal.top - frame.top - frame.height / 3;
  }
}
