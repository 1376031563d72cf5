// The arcs from a mention to its candidates. The flat text and the 3D scene give them their paths.

import { clamp, figure, svg } from "./dom.js";
import { colourOf, keyOf } from "./reading.js";

const LABELLED = 6;
const CROWD = 14;

// A score as a share of full brightness. Logits are halved, so that the likely ones still differ.
export function strengthOf(score, scale) {
  if (score === null) return 0.6;
  return scale === "logit" ? 1 / (1 + Math.exp(-score / 2)) : clamp(score, 0, 1);
}

// One arc for each legal candidate, and one for any other link that holds the mention. The
// weakest come first, to be drawn underneath.
export function arcsOf(reading, chosen, decision) {
  if (!chosen) return [];
  const arc = (span, rest) => ({ span, colour: colourOf(reading.box(span)?.entity), ...rest });
  const linked = reading.antecedentOf(chosen);
  const isCorrected = reading.box(chosen)?.corrected;
  const arcs = (decision?.candidates ?? [])
    .filter((candidate) => !candidate.ruledOut)
    .map(({ span, score, won }) => {
      const label = score === null ? "by rule" : figure(score, 2);
      const strength = strengthOf(score, decision.scale);
      return arc(span, { score, won: won && !isCorrected, label, strength });
    });
  const holder = linked ?? reading.dependantsOf(chosen)[0]?.span;
  if (holder && !arcs.some((each) => each.won && keyOf(each.span) === keyOf(holder))) {
    for (const each of arcs) each.won = false;
    const listed = arcs.find((each) => keyOf(each.span) === keyOf(holder));
    const label = linked ? "linked" : "links back";
    if (listed) listed.won = true;
    else arcs.push(arc(holder, { score: null, won: true, label, strength: 0.6 }));
  }
  arcs.sort((one, other) => !!one.won - !!other.won || one.strength - other.strength);
  // In a crowd the weaker arcs are fainter still, or together they would outshine the best.
  const fade = Math.max(Math.sqrt(Math.min(CROWD / arcs.length, 1)), 0.2);
  for (const each of arcs.slice(0, -LABELLED)) Object.assign(each, { label: null, fade });
  return arcs;
}

// `route` has the path `d`, its end `tip`, and the `angle` at which it arrives there.
export function arcNode(arc, route) {
  const attributes = {
    class: `arc ${arc.colour}${arc.won ? " won" : ""}`,
    "data-span": keyOf(arc.span),
    "data-score": arc.score,
    "--strength": arc.strength,
    "--fade": arc.fade ?? 1,
  };
  const [x, y] = route.tip;
  const place = `translate(${x} ${y}) rotate(${route.angle})`;
  return svg(
    "g",
    attributes,
    arc.won && svg("path", { class: "halo", d: route.d }),
    svg("path", { class: "line", d: route.d }),
    arc.won
      ? svg("path", { class: "tip", d: "M5 0L-10 8L-7 0L-10 -8Z", transform: place })
      : svg("circle", { class: "tip", r: 2 + 2 * arc.strength, cx: x, cy: y }),
  );
}

// The scores, each at its place `at`. The stronger are set first, and the others make way.
export function labelNodes(placed, width) {
  const taken = [];
  return placed.toReversed().flatMap(({ arc, at: [wanted, y] }) => {
    if (!arc.label) return [];
    const text = arc.won ? `★ ${arc.label}` : arc.label;
    const half = 3.3 * text.length + (arc.won ? 9 : 6);
    const isFree = (x) =>
      taken.every(
        (other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > 17,
      );
    const x = [0, 24, -24, 48, -48]
      .map((shift) => clamp(wanted + shift, half + 2, width - half - 2))
      .find(isFree);
    if (x === undefined) return [];
    taken.push({ x, y, half });
    return svg(
      "g",
      { class: `score ${arc.colour}${arc.won ? " won" : ""}`, transform: `translate(${x} ${y})` },
      svg("rect", { x: -half, y: -8.5, width: 2 * half, height: 17, rx: 8.5 }),
      svg("text", { y: 3.8 }, text),
    );
  });
}
