// The boxes and arcs in three dimensions: the text lies on a floor, and the arcs rise over it.

import { arcNode, arcsOf, labelNodes } from "../drawing/arcs.js";
import { button, clamp, el, fill, svg } from "../drawing/dom.js";
import { keyOf } from "../drawing/reading.js";
import { Camera, steer } from "./camera.js";
import { layFloor } from "./floor.js";
import { Painter } from "./painter.js";

const SEGMENTS = 32;
const HELP = "The text in 3D. Arrow keys orbit, and plus and minus zoom.";

// A parabola between two points, or null if none of it is before the camera.
function flight(from, to, project) {
  const rise = Math.min(40 + Math.hypot(to[0] - from[0], to[1] - from[1]) * 0.22, 150);
  const points = Array.from({ length: SEGMENTS + 1 }, (_, index) => {
    const share = (1 - Math.cos((Math.PI * index) / SEGMENTS)) / 2;
    const [x, y, z] = from.map((value, axis) => value + (to[axis] - value) * share);
    return project(x, y, z + 3 + 4 * rise * share * (1 - share))?.slice(0, 2);
  }).filter(Boolean);
  if (points.length < 4) return null;
  const [before, tip] = [points.at(-4), points.at(-1)];
  const angle = (Math.atan2(tip[1] - before[1], tip[0] - before[0]) * 180) / Math.PI;
  return { d: `M${points.join("L")}`, tip, angle, at: points[Math.floor(points.length * 0.7)] };
}

export class Scene {
  constructor(node, onChoose) {
    const canvas = el("canvas", { tabindex: 0, role: "application", "aria-label": HELP });
    this.camera = new Camera();
    this.painter = new Painter(canvas);
    this.overlay = svg("svg", { class: "overlay", "aria-hidden": "true" });
    const control = (label, name, move) => {
      const onclick = () => {
        move();
        this.schedule();
      };
      return button(label, onclick, { "aria-label": name });
    };
    const controls = el(
      "div",
      { class: "row" },
      el("span", { class: "note" }, "Drag to orbit"),
      control("−", "Zoom out", () => this.camera.zoomBy(1 / 1.25)),
      control("+", "Zoom in", () => this.camera.zoomBy(1.25)),
      control("Reset", "Reset the view", () => this.camera.reset()),
    );
    node.append(el("div", { class: "scene" }, canvas, this.overlay, controls));
    steer(canvas, this.camera, {
      onMove: () => this.schedule(),
      onClick: ({ offsetX, offsetY }) => {
        const box = this.painter.boxAt(offsetX, offsetY);
        if (box) onChoose(box.span);
      },
    });
    new ResizeObserver(() => this.schedule()).observe(canvas);
  }

  show(reading, chosen, decision) {
    const isNew = reading.text !== this.reading?.text;
    const width = clamp(this.painter.canvas.clientWidth * 0.8, 380, 760);
    if (reading !== this.reading || width !== this.floor.width) {
      this.floor = layFloor(reading, width, this.painter.measurer());
    }
    Object.assign(this, { reading, chosen, arcs: arcsOf(reading, chosen, decision) });
    const { depth, anchorOf } = this.floor;
    const margin = Math.min(depth / 2, 150);
    this.goal = clamp(chosen ? anchorOf(chosen)[1] - 90 : 0, margin, depth - margin);
    const jumps = isNew || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.camera.target = [width / 2, jumps ? this.goal : this.camera.target[1]];
    this.draw();
  }

  light(entity) {
    this.lit = entity;
    this.schedule();
  }

  repaint() {
    this.painter.colours.clear();
    this.schedule();
  }

  schedule() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  stateOf(box) {
    if (keyOf(box.span) === keyOf(this.chosen)) return "chosen";
    if (this.lit !== null) return box.entity === this.lit ? "lit" : "dim";
    return keyOf(box.span) === keyOf(this.arcs.findLast(({ won }) => won)?.span) ? "lit" : null;
  }

  draw() {
    const { clientWidth, clientHeight } = this.painter.canvas;
    if (!this.floor || !clientWidth) return;
    const { target } = this.camera;
    const isGliding = Math.abs(this.goal - target[1]) > 2;
    target[1] = isGliding ? target[1] + (this.goal - target[1]) * 0.3 : this.goal;
    if (isGliding) this.schedule();
    const project = this.camera.lens(
      clientWidth,
      clientHeight,
      this.floor.width * (this.floor.depth > 400 ? 1.5 : 1.24),
    );
    this.painter.paint(this.floor, project, (box) => this.stateOf(box));
    const placed = this.arcs.flatMap((arc) => {
      const route = flight(
        this.floor.anchorOf(this.chosen),
        this.floor.anchorOf(arc.span),
        project,
      );
      return route ? [{ arc, ...route }] : [];
    });
    fill(
      this.overlay,
      placed.map((each) => arcNode(each.arc, each)),
      labelNodes(placed, clientWidth),
    );
  }
}
