// A camera that orbits a point on the floor. The floor has x to the right and y down the page,
// and z is up.

import { clamp } from "../drawing/dom.js";

const HOME = { yaw: -0.16, pitch: 0.8, zoom: 1 };
const DISTANCE = 1000;
const NEAR = 120;

export class Camera {
  constructor() {
    this.target = [0, 0];
    this.reset();
  }

  reset() {
    Object.assign(this, HOME);
  }

  orbit(yaw, pitch) {
    this.yaw += yaw;
    this.pitch = clamp(this.pitch + pitch, 0.15, Math.PI / 2);
  }

  zoomBy(factor) {
    this.zoom = clamp(this.zoom * factor, 0.25, 3);
  }

  // A function from a point to [x, y, depth] on the screen, or to null if it is behind the camera.
  // `reach` is the width of floor that fills the view.
  lens(width, height, reach) {
    const [sinYaw, cosYaw] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    const [sinPitch, cosPitch] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    const focus = Math.min(width / reach, 1.25) * DISTANCE;
    return (worldX, worldY, z) => {
      const [x, y] = [worldX - this.target[0], worldY - this.target[1]];
      const [right, near] = [x * cosYaw - y * sinYaw, x * sinYaw + y * cosYaw];
      const depth = DISTANCE / this.zoom - near * cosPitch - z * sinPitch;
      if (depth < NEAR) return null;
      const down = near * sinPitch - z * cosPitch;
      return [width / 2 + (right * focus) / depth, height * 0.56 + (down * focus) / depth, depth];
    };
  }
}

// Drags and arrow keys orbit. Pinches, plus and minus zoom, as the wheel does once `node` has the
// focus, so that it does not trap a scroll down the page.
export function steer(node, camera, { onMove, onClick }) {
  const pointers = new Map();
  let travel = 0;
  const spread = () => {
    const [one, two] = pointers.values();
    return Math.hypot(one.x - two.x, one.y - two.y) || 1;
  };
  node.addEventListener("pointerdown", (event) => {
    node.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    travel = 0;
  });
  node.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const before = pointers.size > 1 && spread();
    pointers.set(event.pointerId, event);
    travel += Math.hypot(event.x - last.x, event.y - last.y);
    if (before) camera.zoomBy(spread() / before);
    else camera.orbit((last.x - event.x) / 220, (event.y - last.y) / 220);
    onMove();
  });
  node.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  node.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travel < 5) onClick(event);
  });
  const onWheel = (event) => {
    if (document.activeElement !== node && !event.ctrlKey) return;
    event.preventDefault();
    camera.zoomBy(Math.exp(-event.deltaY / 600));
    onMove();
  };
  node.addEventListener("wheel", onWheel, { passive: false });
  node.addEventListener("keydown", (event) => {
    const turn = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
      event.key
    ];
    const zoom = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 }[event.key];
    if ((!turn && !zoom) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (turn) camera.orbit(turn[0] * 0.1, turn[1] * 0.1);
    else camera.zoomBy(zoom);
    onMove();
  });
}
