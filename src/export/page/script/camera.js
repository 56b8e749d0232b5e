// Which part of the map is in sight.

import { eased } from "./dom.js";

/**
 * The point of the map that is in the middle, the pixels to a unit of the map, and a size in pixels.
 * @typedef {{x: number, y: number, scale: number, width: number, height: number}} Sight
 */

/** @typedef {import("./data.js").Pair} Pair */
/** @typedef {[number, number, number, number]} Box Left, top, right and bottom. */

const FLIGHT_MILLISECONDS = 380;
const FULL_ZOOM = 2;

/**
 * @param {Sight} sight
 * @param {number} x
 * @param {number} y
 * @returns {Pair}
 */
export function onScreen(sight, x, y) {
  const { scale, width, height } = sight;
  return [(x - sight.x) * scale + width / 2, (y - sight.y) * scale + height / 2];
}

/**
 * @param {Sight} sight
 * @param {Pair} pixel
 * @returns {Pair}
 */
export function onMap({ x, y, scale, width, height }, pixel) {
  return [x + (pixel[0] - width / 2) / scale, y + (pixel[1] - height / 2) / scale];
}

/**
 * The sight of a size that holds a box, with margins in pixels.
 * @param {Box} box
 * @param {Pair} size
 * @param {Box} margins
 * @returns {Sight}
 */
export function framing([left, top, right, bottom], [width, height], margins) {
  const across = Math.max(width - margins[0] - margins[2], width / 2, 1) / (right - left);
  const down = Math.max(height - margins[1] - margins[3], height / 2, 1) / (bottom - top);
  const scale = Math.min(across, down, 1.1);
  const x = (left + right + (margins[2] - margins[0]) / scale) / 2;
  const y = (top + bottom + (margins[3] - margins[1]) / scale) / 2;
  return { x, y, scale, width, height };
}

export class Camera {
  /** @param {() => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
    /** @type {Sight} */
    this.sight = { x: 0, y: 0, scale: 1, width: 1, height: 1 };
    /** The sight of the whole map. */
    this.whole = this.sight;
    /** @type {{from: Sight, to: Sight, began: number} | null} */
    this.flight = null;
  }

  /** Where the camera is, or will be when it lands. */
  get aim() {
    return this.flight?.to ?? this.sight;
  }

  /** @param {Partial<Sight>} changes */
  jump(changes) {
    this.sight = this.#bounded({ ...this.sight, ...changes });
    this.flight = null;
    this.onMove();
  }

  /** @param {Partial<Sight>} changes */
  fly(changes) {
    const to = this.#bounded({ ...this.aim, ...changes });
    this.flight = { from: this.sight, to, began: performance.now() };
    this.onMove();
  }

  /** Takes a flight one frame further. */
  advance() {
    if (!this.flight) return;
    const { from, to, began } = this.flight;
    const share = eased(began, FLIGHT_MILLISECONDS);
    const scale = from.scale * (to.scale / from.scale) ** share;
    // Moving in step with the width of the sight keeps one point still, as a pinch does.
    const widening = 1 / to.scale - 1 / from.scale;
    const isZoom = Math.abs(widening * scale) > 0.01;
    const along = isZoom ? (1 / scale - 1 / from.scale) / widening : share;
    const [x, y] = [from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along];
    this.sight = share < 1 ? { ...to, x, y, scale } : to;
    if (share === 1) this.flight = null;
  }

  /** @param {Pair} pixels */
  pan([right, down]) {
    const { x, y, scale } = this.sight;
    this.jump({ x: x - right / scale, y: y - down / scale });
  }

  /**
   * The sight that zooming would give, if one pixel stays where it is.
   * @param {number} factor
   * @param {Pair} [pixel] The middle by default.
   */
  zoomed(factor, pixel = [this.aim.width / 2, this.aim.height / 2]) {
    const { scale } = this.#bounded({ ...this.aim, scale: this.aim.scale * factor });
    const [x, y] = onMap(this.aim, pixel);
    const share = this.aim.scale / scale;
    return { x: x + (this.aim.x - x) * share, y: y + (this.aim.y - y) * share, scale };
  }

  /**
   * Keeps the map from being lost off the screen.
   * @param {Sight} sight
   */
  #bounded(sight) {
    const clamp = (/** @type {number} */ value, /** @type {Pair} */ [least, most]) =>
      Math.max(least, Math.min(most, value));
    const [left, top] = onMap(this.whole, [0, 0]);
    const [right, bottom] = onMap(this.whole, [this.whole.width, this.whole.height]);
    const scale = clamp(sight.scale, [this.whole.scale / 2, FULL_ZOOM]);
    return { ...sight, x: clamp(sight.x, [left, right]), y: clamp(sight.y, [top, bottom]), scale };
  }
}
