// Paths between two boxes of flowing text. A box is {x, width, top, bottom}, with x at its middle.

import { clamp } from "./dom.js";

function route(from, first, second, tip) {
  const angle = (Math.atan2(tip[1] - second[1], tip[0] - second[0]) * 180) / Math.PI;
  return { d: `M${from}C${first} ${second} ${tip}`, tip, angle };
}

function shareLine(one, other) {
  return one.top < other.bottom && other.top < one.bottom;
}

// To a candidate: an arch that comes down on it, or else straight to its near side where it stands
// nearly above or below. The label goes on its other side.
export function arcRoute(from, to) {
  const across = to.x - from.x;
  const isBeside = Math.abs(across) > to.width / 2 + Math.max(from.top - to.top, 0) * 0.9 + 20;
  if (isBeside || shareLine(from, to)) {
    // Within a line it stays under the line above.
    const most = (from.bottom - from.top) * (shareLine(from, to) ? 0.8 : 1.7);
    const lift = Math.min(20 + Math.abs(across) * 0.09, most);
    const top = Math.min(from.top, to.top);
    const first = [from.x + across * 0.1, (from.top + top) / 2 - lift];
    const path = route(
      [from.x, from.top],
      first,
      [to.x - clamp(across * 0.12, -lift, lift), top - lift],
      [to.x, to.top - 4],
    );
    return { ...path, at: [to.x, to.bottom + 9] };
  }
  const up = to.top < from.top;
  const [start, end] = up ? [from.top, to.bottom + 4] : [from.bottom, to.top - 4];
  const middle = (start + end) / 2;
  const second = [to.x - across * 0.2, middle];
  const path = route([from.x, start], [from.x, middle], second, [to.x, end]);
  return { ...path, at: [to.x, up ? to.top - 9 : to.bottom + 9] };
}

// A relation hangs under the text, out of the arcs' way.
export function relationRoute(from, to) {
  const sag = Math.min(14 + Math.abs(to.x - from.x) * 0.04, 30);
  const tip = [to.x - 8, to.bottom + 5];
  const start = [from.x - 4, from.bottom];
  return route(start, [start[0], start[1] + sag], [tip[0], tip[1] + sag], tip);
}
