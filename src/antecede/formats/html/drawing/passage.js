// The text as text, with a box around each mention.

import { el } from "./dom.js";
import { colourOf, keyOf } from "./reading.js";

const UNBROKEN_CHARACTERS = 22;

// Each stretch between two edges of boxes, with the boxes that cover it, outermost first.
// An empty mention has a stretch of its own, of no length.
export function* stretches(reading) {
  const size = reading.characters.length;
  const pieces = reading.boxes
    .flatMap((box) => (box.parts ?? [box.span]).map(([start, end]) => ({ box, start, end })))
    .sort((one, other) => one.start - other.start || other.end - one.end);
  const edges = [...new Set([0, size, ...pieces.flatMap(({ start, end }) => [start, end])])];
  edges.sort((one, other) => one - other);
  let open = [];
  let next = 0;
  for (const [index, start] of edges.entries()) {
    open = open.filter((piece) => piece.end > start);
    for (; pieces[next]?.start === start; next++) {
      const piece = pieces[next];
      if (piece.end > start) open = [...open, piece];
      else yield { span: [start, start], boxes: [...open, piece].map(({ box }) => box) };
    }
    if (start < size) yield { span: [start, edges[index + 1]], boxes: open.map(({ box }) => box) };
  }
}

export class Passage {
  constructor(reading) {
    this.reading = reading;
    this.node = el("div", { class: "passage" });
    this.boxOf = new Map();
    // A mention that crosses another is drawn in several pieces.
    this.pieces = new Map();
    this.texts = [];
    const path = [];
    for (const { span, boxes } of stretches(reading)) {
      const shared = path.findIndex((node, depth) => this.boxOf.get(node) !== boxes[depth]);
      if (shared >= 0) path.length = shared;
      for (const box of boxes.slice(path.length)) path.push(this.open(box, path));
      const text = document.createTextNode(reading.slice(span));
      this.texts.push({ span, text });
      (path.at(-1) ?? this.node).append(el("span", { class: "words" }, text));
    }
  }

  open(box, path) {
    const entity = this.reading.entities[box.entity];
    const kinds = {
      pronoun: box.isPronoun,
      short: box.span[1] - box.span[0] <= UNBROKEN_CHARACTERS,
      "non-referring": box.nonReferring,
    };
    const node = el("span", {
      class: `box ${colourOf(box.entity)}`,
      "data-span": keyOf(box.span),
      "data-tag": entity ? entity.number + 1 : box.nonReferring && "∅",
      title: entity?.name ?? (box.nonReferring ? "Refers to nothing" : "In no entity"),
    });
    node.classList.add(...Object.keys(kinds).filter((kind) => kinds[kind]));
    path.forEach((outer, depth) => {
      const layers = Math.min(path.length - depth, 3);
      if (layers > (outer.dataset.layers ?? 0)) outer.dataset.layers = layers;
    });
    (path.at(-1) ?? this.node).append(node);
    this.boxOf.set(node, box);
    this.pieces.set(keyOf(box.span), [...this.nodes(box.span), node]);
    return node;
  }

  nodes(span) {
    return this.pieces.get(keyOf(span)) ?? [];
  }

  // Where a span is on the screen: its widest line, or the start of the stretch that holds it.
  rectangle(span) {
    let lines = this.nodes(span).flatMap((node) => [...node.getClientRects()]);
    if (!lines.length) {
      const holder = this.texts.findLast((each) => each.span[0] <= span[0]);
      const range = new Range();
      const units = (end) => this.reading.slice([holder.span[0], end]).length;
      range.setStart(holder.text, Math.min(units(span[0]), holder.text.length));
      range.setEnd(holder.text, Math.min(units(span[1]), holder.text.length));
      lines = [...range.getClientRects()];
    }
    return lines.reduce((best, line) => (line.width > best.width ? line : best), lines[0]);
  }

  // The span of the text that a range of the page covers, grown to whole words.
  spanOf(range) {
    const touched = this.texts.filter(({ text }) => range.intersectsNode(text));
    if (range.collapsed || !touched.length) return null;
    const place = ({ span, text }, node, units, otherwise) =>
      text === node ? span[0] + Array.from(text.data.slice(0, units)).length : span[otherwise];
    let start = place(touched[0], range.startContainer, range.startOffset, 0);
    let end = place(touched.at(-1), range.endContainer, range.endOffset, 1);
    const is = (pattern, index) => pattern.test(this.reading.characters[index] ?? "");
    const splitsWord = (index) => is(/[\p{L}\p{N}]/u, index - 1) && is(/[\p{L}\p{N}]/u, index);
    while (start < end && is(/\s/, start)) start++;
    while (start < end && is(/\s/, end - 1)) end--;
    if (start === end) return null;
    while (splitsWord(start)) start--;
    while (splitsWord(end)) end++;
    return [start, end];
  }
}
