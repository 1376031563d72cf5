// Draws a parse tree, with its words along the bottom.

import { clamp, svg } from "../drawing/dom.js";

const [PADDING, LETTER, HEIGHT] = [22, 8.2, 250];
const [LARGE, VERY_LARGE] = [45, 70];

// The places of a node and of all above it.
export function ancestry(nodes, place) {
  const places = [];
  for (let at = place; at !== null; at = nodes[at].parent) places.push(at);
  return places;
}

// The nodes to draw, parents first. In a large tree a phrase with no `needed` node below it folds
// into a triangle, and in a very large one so does each run of such neighbours.
function folded(nodes, needed) {
  const open = new Set(needed.flatMap((place) => ancestry(nodes, place).slice(1)));
  const phrases = new Set(nodes.map(({ parent }) => parent));
  const isIdle = (node) => node && !open.has(node.place) && !needed.includes(node.place);
  const shown = new Map();
  for (const [place, source] of nodes.entries()) {
    const node = { ...source, place, children: [], isPhrase: phrases.has(place) };
    if (place && nodes.length > LARGE && !open.has(node.parent)) continue;
    const siblings = shown.get(node.parent)?.children ?? [];
    const last = siblings.at(-1);
    if (nodes.length > VERY_LARGE && isIdle(node) && isIdle(last)) {
      Object.assign(last, { label: "…", span: [last.span[0], node.span[1]], isPhrase: true });
    } else {
      siblings.push(node);
      shown.set(place, node);
    }
  }
  return [...shown.values()];
}

export function layTree(nodes, needed, reading) {
  const shown = folded(nodes, needed);
  let width = PADDING;
  for (const leaf of shown.filter(({ children }) => !children.length)) {
    leaf.word = reading.quote(leaf.span, 20);
    leaf.isFolded = leaf.isPhrase;
    const label = leaf.label.length + (needed.includes(leaf.place) ? 3 : 0);
    leaf.width = Math.max(leaf.word.length, label) * LETTER + 14;
    leaf.x = width + leaf.width / 2;
    width += leaf.width;
  }
  for (const node of shown.toReversed()) {
    const { children } = node;
    node.level = 1 + Math.max(node.isFolded ? 0 : -1, ...children.map(({ level }) => level));
    node.x ??= (children[0].x + children.at(-1).x) / 2;
  }
  const label = `The tree of: ${reading.slice(nodes[0].span)}`;
  return { shown, label, width: width + PADDING, levels: shown[0].level };
}

function labelNode(node, y, { kind = "", sign } = {}) {
  const text = sign ? `${node.label} ${sign}` : node.label;
  const half = text.length * 3.8 + 6;
  const attributes = {
    class: `node ${kind}${node.level ? "" : " leaf"}`,
    "data-span": node.span.join("-"),
    transform: `translate(${node.x} ${y})`,
  };
  const frame = svg("rect", { x: -half, y: -10, width: 2 * half, height: 20, rx: 6 });
  return svg("g", attributes, frame, svg("text", { y: 4 }, text));
}

// `marks` maps a node's place to its class and the sign beside it. `trail` has the places on the
// way up from the pronoun. `levels` lines up the words of trees that are drawn side by side.
export function treeNode({ shown, label, width }, marks, trail, levels) {
  const rise = clamp(HEIGHT / Math.max(levels, 1), 29, 46);
  const y = ({ level }) => PADDING + (levels - level) * rise;
  const base = PADDING + levels * rise;
  const edge = (parent, node) => {
    const [top, turn] = [y(parent) + 9, y(parent) + rise - 9];
    const d = `M${parent.x} ${top}C${parent.x} ${turn} ${node.x} ${top} ${node.x} ${turn}V${y(node) - 9}`;
    return svg("path", { class: trail.includes(node.place) ? "edge trail" : "edge", d });
  };
  const fold = ({ x, width: across, ...node }) => {
    const d = `M${x} ${y(node) + 9}L${x + across / 2 - 9} ${base + 8}H${x - across / 2 + 9}Z`;
    return svg("path", { class: "fold", d });
  };
  const lit = shown.filter(({ place }) => /current|pronoun/.test(marks.get(place)?.kind));
  const word = ({ span: [start, end], x, word: text }) => {
    const isLit = lit.some(({ span }) => span[0] <= start && end <= span[1]);
    return svg("text", { class: isLit ? "word lit" : "word", x, y: base + 30 }, text);
  };
  return svg(
    "svg",
    {
      class: "tree",
      viewBox: `0 0 ${width} ${base + 46}`,
      "--width": width,
      role: "img",
      "aria-label": label,
    },
    shown.map((parent) => parent.children.map((node) => edge(parent, node))),
    shown.filter(({ isFolded }) => isFolded).map(fold),
    shown.map((node) => labelNode(node, y(node), marks.get(node.place))),
    shown.filter((node) => node.word).map(word),
  );
}
