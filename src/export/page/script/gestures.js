// Drags, pinches, wheels and taps on the map.

/** @typedef {import("./data.js").Pair} Pair */

/**
 * @typedef {object} Listener
 * @property {(pixel: Pair, isTouch: boolean) => void} tap
 * @property {(pixel: Pair | null) => void} hover
 * @property {() => boolean} takesWheel Inside another page, the wheel may be meant to scroll that.
 */

const MOST_TAP_DRIFT = 6;

/**
 * @param {HTMLElement} surface
 * @param {import("./camera.js").Camera} camera
 * @param {Listener} listener
 */
export function followGestures(surface, camera, listener) {
  /** @type {Map<number, Pair>} */
  const pointers = new Map();
  let drift = 0;

  /** @type {(event: MouseEvent) => Pair} */
  const pixelOf = (event) => {
    const { left, top } = surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  /** @returns {{middle: Pair, spread: number}} */
  const grip = () => {
    const [a, b = a] = pointers.values();
    const spread = Math.hypot(a[0] - b[0], a[1] - b[1]);
    return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread };
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    drift = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, pixelOf(event));
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return listener.hover(pixelOf(event));
    const before = grip();
    pointers.set(event.pointerId, pixelOf(event));
    const { middle, spread } = grip();
    const [right, down] = [middle[0] - before.middle[0], middle[1] - before.middle[1]];
    drift += Math.hypot(right, down);
    if (drift <= MOST_TAP_DRIFT) return;
    listener.hover(null);
    camera.pan([right, down]);
    if (spread > 0 && before.spread > 0) camera.jump(camera.zoomed(spread / before.spread, middle));
  });
  surface.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && drift <= MOST_TAP_DRIFT) {
      listener.tap(pixelOf(event), event.pointerType === "touch");
    }
  });
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  surface.addEventListener("pointerleave", () => listener.hover(null));
  surface.addEventListener("dblclick", (event) => camera.fly(camera.zoomed(3, pixelOf(event))));

  /** @param {WheelEvent} event */
  const turnWheel = (event) => {
    if (!event.ctrlKey && !listener.takesWheel()) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
    const power = Math.max(-0.5, Math.min(0.5, -pixels / (event.ctrlKey ? 100 : 320)));
    listener.hover(null);
    camera.jump(camera.zoomed(Math.exp(power), pixelOf(event)));
  };
  surface.addEventListener("wheel", turnWheel, { passive: false });
}
