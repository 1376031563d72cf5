// Paths between two boxes of flowing text. A box is {x, top, bottom}, with x at its middle.

function route(from, first, second, tip) {
  const angle = (Math.atan2(tip[1] - second[1], tip[0] - second[0]) * 180) / Math.PI;
  return { d: `M${from}C${first} ${second} ${tip}`, tip, angle };
}

function shareLine(one, other) {
  return one.top < other.bottom && other.top < one.bottom;
}

// To a candidate: over the line, or else up or down to the near side of its own line. The label
// goes on its far side.
export function arcRoute(from, to) {
  const across = to.x - from.x;
  if (shareLine(from, to)) {
    const top = Math.min(from.top, to.top) - Math.min(24 + Math.abs(across) * 0.09, 56);
    const [first, second] = [from.x + across * 0.1, to.x - across * 0.1].map((x) => [x, top]);
    const path = route([from.x, from.top], first, second, [to.x, to.top - 4]);
    return { ...path, at: [to.x, to.bottom + 10] };
  }
  const up = to.top < from.top ? 1 : -1;
  const [start, end] = up > 0 ? [from.top, to.bottom + 4] : [from.bottom, to.top - 4];
  const bend = up * Math.max(Math.abs(end - start) * 0.6, 26);
  const [first, second] = [[from.x, start - bend], [to.x + across * -0.04, end + bend]];
  const path = route([from.x, start], first, second, [to.x, end]);
  return { ...path, at: [to.x, up > 0 ? to.top - 10 : to.bottom + 10] };
}

// A relation hangs under the text, out of the arcs' way.
export function relationRoute(from, to) {
  const sag = Math.min(14 + Math.abs(to.x - from.x) * 0.04, 30);
  const tip = [to.x - 8, to.bottom + 5];
  const start = [from.x - 4, from.bottom];
  return route(start, [start[0], start[1] + sag], [tip[0], tip[1] + sag], tip);
}
