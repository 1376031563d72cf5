// Paints the scene's floor, slabs and words on a canvas, from far to near.

import { el } from "../drawing/dom.js";
import { colourOf } from "../drawing/reading.js";

const BORDER = 44;

export class Painter {
  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
    this.colours = new Map();
    this.faces = [];
  }

  // A canvas knows nothing of the theme, so the style sheet is asked for each colour.
  colour(value, hue = "") {
    if (!this.colours.has(value + hue)) {
      const probe = this.canvas.appendChild(el("span", { class: hue }));
      probe.style.color = value;
      this.colours.set(value + hue, getComputedStyle(probe).color);
      probe.remove();
    }
    return this.colours.get(value + hue);
  }

  tint(percent, hue) {
    return this.colour(`color-mix(in srgb, var(--hue) ${percent}%, var(--card))`, hue);
  }

  font(size, family) {
    return `${size} ${getComputedStyle(this.canvas).getPropertyValue(family)}`;
  }

  measurer() {
    this.context.font = this.font("20px", "--serif");
    return (text) => this.context.measureText(text).width;
  }

  // `stateOf` says of a box whether it is "chosen", "lit" or "dim".
  paint(floor, project, stateOf) {
    const { canvas, context } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    Object.assign(this, { project, faces: [] });
    this.fonts = { word: this.font("20px", "--serif"), tag: this.font("700 11px", "--sans") };
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineJoin = "round";
    const depthOf = (x, y) => project(x, y, 0)?.[2] ?? 0;
    const isInSight = ({ y }) =>
      [0, 0.25, 0.5, 0.75, 1].some((share) => {
        const [left, top, depth] = project(floor.width * share, y, 0) ?? [];
        return (
          depth < 6000 &&
          left > -width / 2 &&
          left < width * 1.5 &&
          top > -120 &&
          top < height + 160
        );
      });
    const rows = floor.rows.filter(isInSight).sort((a, b) => depthOf(0, b.y) - depthOf(0, a.y));
    const ground = rows.flatMap(({ y }) => {
      const [back, front] = [y - (y ? 32 : BORDER), y + (y < floor.depth ? 32 : BORDER)];
      return this.corners(-BORDER, floor.width + BORDER, back, front, 0) ?? [];
    });
    for (let at = 0; at < ground.length; at += 4)
      this.polygon(ground.slice(at, at + 4), this.colour("var(--card)"));
    for (const { words } of rows) for (const word of words) if (!word.level) this.word(word);
    for (const { slabs, words } of rows) {
      const order = (a, b) => a.level - b.level || depthOf(b.left, b.y) - depthOf(a.left, a.y);
      for (const slab of slabs.toSorted(order)) {
        this.slab(slab, stateOf(slab.box));
        const isOn = ({ level, x }) => level === slab.level + 1 && slab.left <= x && x < slab.right;
        for (const word of words.filter(isOn)) this.word(word);
      }
    }
  }

  corners(left, right, back, front, z) {
    const points = [
      [left, back],
      [right, back],
      [right, front],
      [left, front],
    ].map(([x, y]) => this.project(x, y, z));
    return points.every(Boolean) ? points : null;
  }

  polygon(points, fill, stroke, weight = 1) {
    const path = new Path2D(`M${points.map(([x, y]) => `${x} ${y}`).join("L")}Z`);
    Object.assign(this.context, {
      fillStyle: fill,
      strokeStyle: stroke ?? fill,
      lineWidth: weight,
    });
    this.context.fill(path);
    this.context.stroke(path);
    return path;
  }

  slab({ box, level, left, right, y, ...heights }, state) {
    const half = Math.max(19 - 2.5 * level, 12);
    const [base, top] = [heights.base, heights.top].map((z) =>
      this.corners(left, right, y - half, y + half, z),
    );
    if (!base || !top) return;
    const hue = state === "dim" ? "grey" : colourOf(box.entity);
    const isGrey = hue === "grey";
    const edge = this.tint(isGrey ? 45 : 100, hue);
    for (const [at, next] of [
      [0, 1],
      [1, 2],
      [2, 3],
      [3, 0],
    ]) {
      // Only a side that faces the camera runs from right to left on the screen.
      if (top[next][0] >= top[at][0]) continue;
      this.polygon(
        [top[at], top[next], base[next], base[at]],
        this.tint(isGrey ? 24 : at % 2 ? 80 : 62, hue),
        edge,
      );
    }
    const fill = this.tint(isGrey ? 8 : state ? 40 : 20, hue);
    const isChosen = state === "chosen";
    const face = this.polygon(
      top,
      fill,
      isChosen ? this.colour("var(--ink)") : edge,
      isChosen ? 3 : 1.2,
    );
    this.faces.push({ face, box });
    const tag = box.entity === null ? box.nonReferring && "∅" : `${box.entity + 1}`;
    if (tag)
      this.word({ text: tag, x: right - 9 - 3 * tag.length, y: y + 2, z: heights.top }, "tag");
  }

  // A word is small enough for the perspective to be taken as even across it.
  word({ text, x, y, z, size = 10 }, font = "word") {
    const [origin, along, down] = [
      [x, y],
      [x + size, y],
      [x, y + 1],
    ].map((at) => this.project(...at, z));
    if (!origin || !along || !down) return;
    const { context } = this;
    const step = (point, length) => [0, 1].map((axis) => (point[axis] - origin[axis]) / length);
    context.save();
    context.transform(...step(along, size || 1), ...step(down, 1), origin[0], origin[1]);
    Object.assign(context, { font: this.fonts[font], fillStyle: this.colour("var(--ink)") });
    context.fillText(text, 0, 6);
    context.restore();
  }

  boxAt(x, y) {
    const [left, top] = [x * devicePixelRatio, y * devicePixelRatio];
    return this.faces.findLast(({ face }) => this.context.isPointInPath(face, left, top))?.box;
  }
}
