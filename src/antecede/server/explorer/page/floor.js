// Sets the text in rows on the scene's floor. A mention is a slab under its words, on top of the
// slabs of the mentions around it.

import { stretches } from "../drawing/passage.js";
import { keyOf } from "../drawing/reading.js";

const [PITCH, PADDING, SPACE, TAG] = [60, 5, 9, 13];

// `measure` gives the width of a string.
export function layFloor(reading, width, measure) {
  const rows = [];
  const slabsOf = new Map();
  let [row, x, open] = [null, 0, []];

  const openSlab = (box, level) => {
    const base = open.at(-1)?.top ?? 0;
    const top = base + (box.entity === null ? 2.5 : 11 / (1 + base / 11));
    const slab = { box, level, base, top, y: row.y, left: x, right: x };
    row.slabs.push(slab);
    slabsOf.set(keyOf(box.span), [...(slabsOf.get(keyOf(box.span)) ?? []), slab]);
    x += PADDING;
    return slab;
  };
  const closeDownTo = (level) => {
    for (const slab of open.splice(level).reverse()) {
      x += PADDING + (slab.box.entity === null && !slab.box.nonReferring ? 0 : TAG);
      slab.right = x;
    }
  };
  const newRow = () => {
    closeDownTo(0);
    rows.push((row = { y: rows.length * PITCH, slabs: [], words: [] }));
    x = 0;
  };

  newRow();
  for (const { span, boxes } of stretches(reading)) {
    const shared = open.findIndex((slab, level) => slab.box !== boxes[level]);
    if (shared >= 0) closeDownTo(shared);
    let start = span[0];
    for (const [piece] of reading.slice(span).matchAll(/\s+|\S{1,40}/gu)) {
      const size = measure(piece);
      if (/\n\s*\n/.test(piece) || (piece.includes("\n") && x < width * 0.8)) newRow();
      else if (!piece.trim()) x += x && SPACE;
      else {
        const opensShort = boxes.length > open.length && span[1] - span[0] < 22;
        const needed = opensShort ? measure(reading.slice(span)) : size;
        if (x && x + needed > width && /^[\p{L}\p{N}"“(]/u.test(piece)) newRow();
        while (open.length < boxes.length) open.push(openSlab(boxes[open.length], open.length));
        row.words.push({
          text: piece,
          start,
          x,
          y: row.y,
          z: open.at(-1)?.top ?? 0,
          size,
          level: boxes.length,
        });
        x += size;
      }
      start += Array.from(piece).length;
    }
  }
  closeDownTo(0);

  // The point at which a span's arcs begin and end: the back edge of its widest slab.
  const anchorOf = (span) => {
    const [slab] = (slabsOf.get(keyOf(span)) ?? []).toSorted(
      (a, b) => b.right - b.left - a.right + a.left,
    );
    if (slab) return [(slab.left + slab.right) / 2, slab.y - 14, slab.top];
    const word = rows.flatMap(({ words }) => words).findLast((each) => each.start <= span[0]);
    return word ? [word.x + word.size / 2, word.y - 14, 0] : [0, 0, 0];
  };
  return { rows, width, depth: row.y, anchorOf };
}
