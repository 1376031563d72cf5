// Draws a parse tree, with its words along the bottom.

import { clamp, svg } from "../drawing/dom.js";

const [PADDING, LETTER, HEIGHT] = [22, 8.2, 250];

function laidOut(nodes, reading) {
  const placed = nodes.map((node) => ({ ...node, children: [] }));
  for (const node of placed) placed[node.parent]?.children.push(node);
  let width = PADDING;
  for (const leaf of placed.filter(({ children }) => !children.length)) {
    leaf.word = reading.quote(leaf.span, 24);
    const own = Math.max(leaf.word.length * LETTER + 12, leaf.label.length * LETTER + 12, 42);
    leaf.x = width + own / 2;
    width += own;
  }
  for (const node of placed.toReversed()) {
    const { children } = node;
    node.level = 1 + Math.max(-1, ...children.map(({ level }) => level));
    node.x ??= (children[0].x + children.at(-1).x) / 2;
  }
  return { placed, width: width + PADDING };
}

// `marks` maps a node's place to its class and the sign beside it. `trail` has the places of the
// nodes on the way up from the pronoun. `levels` lines up the words of trees drawn side by side.
export function treeNode(nodes, reading, marks, trail, levels) {
  const { placed, width } = laidOut(nodes, reading);
  const rise = clamp(HEIGHT / Math.max(levels, 1), 27, 46);
  const y = ({ level }) => PADDING + (levels - level) * rise;
  const base = PADDING + levels * rise;
  const edges = placed.flatMap((node, place) => {
    const parent = placed[node.parent];
    if (!parent) return [];
    const [top, bend] = [y(parent) + 9, y(parent) + rise * 0.75];
    const d = `M${parent.x} ${top}C${parent.x} ${bend} ${node.x} ${top} ${node.x} ${y(parent) + rise - 9}V${y(node) - 9}`;
    return svg("path", { class: trail.has(place) && trail.has(node.parent) ? "edge trail" : "edge", d });
  });
  const lit = [...marks].filter(([, { kind }]) => /current|pronoun/.test(kind));
  const isLit = ({ span }) => lit.some(([at]) => nodes[at].span[0] <= span[0] && span[1] <= nodes[at].span[1]);
  const labels = placed.map((node, place) => {
    const { kind = "", sign } = marks.get(place) ?? {};
    const text = sign ? `${node.label} ${sign}` : node.label;
    const half = text.length * 3.8 + 6;
    const attributes = {
      class: `node ${kind}${node.word ? " leaf" : ""}`,
      "data-span": node.span.join("-"),
      transform: `translate(${node.x} ${y(node)})`,
    };
    return [
      svg("g", attributes, svg("rect", { x: -half, y: -10, width: 2 * half, height: 20, rx: 6 }), svg("text", { y: 4 }, text)),
      node.word && svg("text", { class: isLit(node) ? "word lit" : "word", x: node.x, y: base + 30 }, node.word),
    ];
  });
  const label = `The tree of: ${reading.slice(nodes[0].span)}`;
  return svg("svg", { class: "tree", width, height: base + 46, role: "img", "aria-label": label }, edges, labels);
}

export function levelsOf(nodes) {
  const depths = [];
  for (const { parent } of nodes) depths.push(parent === null ? 0 : depths[parent] + 1);
  return Math.max(...depths);
}
