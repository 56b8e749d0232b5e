// Keeps a picture of the terrain, so that a frame only has to copy it. The next picture is drawn a
// little in each frame, and until it is whole the last one is moved and stretched to stand in.

import { onMap, onScreen } from "./camera.js";
import { blank, make, pixelRatio } from "./dom.js";

/** @typedef {import("./camera.js").Sight} Sight */
/** @typedef {(context: CanvasRenderingContext2D, sight: Sight) => Generator<void, void>} Drawer */

/** While the map is panned, the picture has this many pixels to spare on each side. */
const SPARE_PIXELS = 240;

export class Backdrop {
  /** @param {Drawer} drawer */
  constructor(drawer) {
    this.drawer = drawer;
    this.front = make("canvas");
    this.back = make("canvas");
    /** @type {Sight | null} What the front canvas shows. */
    this.shown = null;
    this.isStale = true;
    /** @type {{sight: Sight, context: CanvasRenderingContext2D, steps: Generator} | null} */
    this.job = null;
  }

  /** The terrain has changed. */
  discard() {
    this.isStale = true;
    this.job = null;
  }

  /**
   * Works towards a picture of a sight for about so long, and says whether more work is left.
   * @param {Sight} sight
   * @param {number} milliseconds
   */
  work(sight, milliseconds) {
    const deadline = performance.now() + milliseconds;
    if (!this.job && this.#serves(sight)) return false;
    const job = (this.job ??= this.#begin(sight));
    for (let isDone = false; !isDone;) {
      if (performance.now() > deadline) return true;
      for (let step = 0; step < 6; step++) isDone = Boolean(job.steps.next().done);
      // A canvas puts off its drawing until it is read, which would hide the time that it takes.
      job.context.getImageData(0, 0, 1, 1);
    }
    [this.front, this.back] = [this.back, this.front];
    Object.assign(this, { shown: job.sight, isStale: false, job: null });
    return !this.#serves(sight);
  }

  /** @param {Sight} sight */
  #serves(sight) {
    const { shown } = this;
    if (this.isStale || shown?.scale !== sight.scale) return false;
    const [x, y] = onScreen(shown, ...onMap(sight, [0, 0]));
    return Math.min(x, y, shown.width - x - sight.width, shown.height - y - sight.height) > -0.5;
  }

  /** @param {Sight} seen */
  #begin(seen) {
    const spare = !this.isStale && this.shown?.scale === seen.scale ? 2 * SPARE_PIXELS : 0;
    const sight = { ...seen, width: seen.width + spare, height: seen.height + spare };
    const context = blank(this.back, sight.width, sight.height, { willReadFrequently: true });
    return { sight, context, steps: this.drawer(context, sight) };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Sight} sight
   */
  copyTo(context, sight) {
    // The first picture is shown as it grows.
    const [canvas, shown] = this.shown ? [this.front, this.shown] : [this.back, this.job?.sight];
    if (!shown) return;
    const [ratio, stretch] = [pixelRatio(), sight.scale / shown.scale];
    const corner = onScreen(sight, ...onMap(shown, [0, 0]));
    // On whole pixels, a copy is quick and sharp.
    const [x, y] = corner.map((at) => Math.round(at * ratio) / ratio);
    const [width, height] = [canvas.width, canvas.height].map((it) => (it * stretch) / ratio);
    context.drawImage(canvas, x, y, width, height);
  }
}
