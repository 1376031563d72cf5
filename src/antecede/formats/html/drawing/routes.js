// Paths between two boxes of flowing text. A box is {x, width, top, bottom}, with x at its middle.

import { clamp } from "./dom.js";

function route(from, first, second, tip) {
  const angle = (Math.atan2(tip[1] - second[1], tip[0] - second[0]) * 180) / Math.PI;
  return { d: `M${from}C${first} ${second} ${tip}`, tip, angle };
}

function shareLine(one, other) {
  return one.top < other.bottom && other.top < one.bottom;
}

// Over the text, and down on the candidate. Within a line it stays under the line above.
function arch(from, to) {
  const across = to.x - from.x;
  const most = (from.bottom - from.top) * (shareLine(from, to) ? 0.8 : 1.7);
  const lift = Math.min(20 + Math.abs(across) * 0.09, most);
  const top = Math.min(from.top, to.top);
  const first = [from.x + across * 0.1, (from.top + top) / 2 - lift];
  const second = [to.x - clamp(across * 0.12, -lift, lift), top - lift];
  return route([from.x, from.top], first, second, [to.x, to.top - 4]);
}

// To the near side of a box on another line.
function direct(from, to) {
  const [start, end] = to.top < from.top ? [from.top, to.bottom + 4] : [from.bottom, to.top - 4];
  const middle = (start + end) / 2;
  const second = [to.x - (to.x - from.x) * 0.2, middle];
  return route([from.x, start], [from.x, middle], second, [to.x, end]);
}

// The label's place, `at`, keeps it off the winner's arrowhead and off the arcs of the line below.
export function arcRoute(from, to, won) {
  const [above, below] = [to.top - 9, to.bottom + 9].map((y) => [to.x, y]);
  if (shareLine(from, to)) return { ...arch(from, to), at: below };
  const isBeside = Math.abs(to.x - from.x) > to.width / 2 + Math.abs(from.top - to.top) * 0.9 + 20;
  if (isBeside) return { ...arch(from, to), at: won ? below : above };
  return { ...direct(from, to), at: to.top < from.top ? above : below };
}

// A relation hangs under its line, out of the arcs' way.
export function relationRoute(from, to) {
  if (!shareLine(from, to)) return direct({ ...from, x: from.x - 4 }, { ...to, x: to.x - 8 });
  const sag = Math.min(14 + Math.abs(to.x - from.x) * 0.04, 26);
  const tip = [to.x - 8, to.bottom + 5];
  const start = [from.x - 4, from.bottom];
  return route(start, [start[0], start[1] + sag], [tip[0], tip[1] + sag], tip);
}
