// The map: keeps its camera, terrain, markers and legend in step with the game.

import { Backdrop } from "./backdrop.js";
import { Camera, framing, onMap } from "./camera.js";
import { Chart } from "./chart.js";
import { blank, find, make } from "./dom.js";
import { followGestures } from "./gestures.js";
import { NONE } from "./graph.js";
import { Inset } from "./inset.js";
import { legendOf } from "./legend.js";
import { Markers } from "./markers.js";
import { Paint } from "./paint.js";
import { drawRuler } from "./ruler.js";
import { drawTerrain } from "./terrain.js";
import { facts, prospect } from "./words.js";

/** @typedef {import("./data.js").Pair} Pair */

/** How long a frame may spend on the terrain while the camera moves, and while it rests. */
const MOVING_MILLISECONDS = 7;
const RESTING_MILLISECONDS = 40;

export class MapView {
  /**
   * @param {ShadowRoot} root
   * @param {import("./game.js").Game} game
   * @param {import("./card.js").Deck} deck
   * @param {() => boolean} takesWheel
   */
  constructor(root, game, deck, takesWheel) {
    this.game = game;
    this.deck = deck;
    this.canvas = find(root, "map", HTMLCanvasElement);
    this.legend = find(root, "legend", HTMLElement);
    this.tip = find(root, "tip", HTMLElement);
    this.camera = new Camera(() => this.#redraw());
    this.chart = new Chart(game.graph, deck, game.layout);
    this.paint = new Paint(game, deck.theme);
    this.markers = new Markers(game, this.chart);
    /** @type {import("./backdrop.js").Drawer} */
    const drawer = (context, sight) => drawTerrain(context, sight, this.chart, this.paint);
    this.backdrop = new Backdrop(drawer);
    this.inset = new Inset(find(root, "inset", HTMLCanvasElement), this.camera, drawer);
    this.shown = this.#showing();
    this.pointed = NONE;
    this.lastSight = this.camera.sight;
    this.isFrameDue = false;

    followGestures(this.canvas, this.camera, {
      tap: (pixel, isTouch) => this.#choose(this.#stateAt(pixel, isTouch ? 16 : 6)),
      hover: (pixel) => this.#hover(pixel),
      takesWheel,
    });
    game.watch(() => this.#update());
    this.#reframe();
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
  }

  /** Shows all that the reader may see. */
  fit() {
    this.camera.fly(this.#framing(this.paint.seen ?? this.game.graph.ids.keys()));
  }

  /** Goes close enough to the current state to see it drawn. */
  locate() {
    const [{ plot }, { state }] = [this.chart, this.game];
    const { aim } = this.camera;
    const withNeighbours = Math.min(1, Math.min(aim.width, aim.height) / (4 * plot.moveLength));
    const scale = Math.max(aim.scale, withNeighbours, this.deck.hasPictures ? 0.45 : 0.7);
    this.camera.fly({ x: plot.x[state], y: plot.y[state], scale });
  }

  /**
   * Zooms about the current state if it is in sight, and otherwise about the middle.
   * @param {number} factor
   */
  zoom(factor) {
    const pixel = this.chart.pixelOf(this.camera.aim, this.game.state);
    this.camera.fly(this.camera.zoomed(factor, this.#isInSight(pixel, 0) ? pixel : undefined));
  }

  /** @param {number} state Gets a ring round it, unless it is `NONE`. */
  pointAt(state) {
    this.pointed = state;
    this.#redraw();
  }

  #showing() {
    const { state, layout, hidesAnswers, colour, visited } = this.game;
    const paint = [hidesAnswers ? visited.size : colour, this.deck.theme.isDark].join();
    return { state, layout, hidesAnswers, paint };
  }

  #update() {
    const [{ game, deck, camera }, was, now] = [this, this.shown, this.#showing()];
    this.shown = now;
    if (now.layout !== was.layout) this.chart = new Chart(game.graph, deck, game.layout);
    if (now.paint !== was.paint) this.paint = new Paint(game, deck.theme);
    if (now.paint !== was.paint || now.layout !== was.layout) {
      [this.backdrop, this.inset.backdrop].forEach((backdrop) => backdrop.discard());
    }
    this.markers = new Markers(game, this.chart);
    this.legend.replaceChildren(...legendOf(game, this.paint));
    if (now.layout !== was.layout || now.hidesAnswers !== was.hidesAnswers) {
      this.backdrop.shown = null;
      this.#reframe();
    } else if (now.state !== was.state) {
      const pixel = this.chart.pixelOf(camera.aim, game.state);
      const { x, y } = this.chart.plot;
      if (game.hidesAnswers) camera.fly(this.#framingOfPlay());
      else if (!this.#isInSight(pixel, 20)) camera.fly({ x: x[game.state], y: y[game.state] });
    }
    this.#hover(null);
  }

  #resize() {
    const { camera, canvas } = this;
    const { aim, whole } = camera;
    const isUntouched = aim.scale === whole.scale && aim.x === whole.x && aim.y === whole.y;
    if (isUntouched || this.game.hidesAnswers) return this.#reframe();
    camera.whole = this.#framing(this.game.graph.ids.keys());
    camera.jump({ ...aim, width: canvas.clientWidth, height: canvas.clientHeight });
  }

  #reframe() {
    this.camera.whole = this.#framing(this.game.graph.ids.keys());
    this.camera.jump(this.game.hidesAnswers ? this.#framingOfPlay() : this.camera.whole);
  }

  /** All that has been seen, or the states nearby if that would shrink the cards too far. */
  #framingOfPlay() {
    const { graph, state } = this.game;
    const all = this.#framing(this.paint.seen ?? [state]);
    const least = Math.max(0.45, this.deck.leastScale);
    if (all.scale >= least) return all;
    const near = this.#framing([state, ...graph.movesFrom(state).map((it) => graph.targets[it])]);
    return { ...near, scale: Math.min(near.scale, least) };
  }

  /**
   * Leaves room for the controls. If the legend would hide a state, it gets room below or beside.
   * @param {Iterable<number>} states
   */
  #framing([...states]) {
    const { canvas, legend, chart } = this;
    const box = chart.boxOf(states);
    /** @type {Pair} */
    const size = [canvas.clientWidth, canvas.clientHeight];
    if (getComputedStyle(legend).position !== "absolute")
      return framing(box, size, [20, 34, 62, 14]);
    const [right, top] = [legend.offsetWidth + 20, legend.offsetHeight + 28];
    const full = framing(box, size, [28, 84, 58, 20]);
    const [x, y] = onMap(full, [right, size[1] - top]);
    const [width, height] = this.deck.cards.size;
    const isHidden = (/** @type {number} */ state) =>
      chart.plot.x[state] - width / 2 < x && chart.plot.y[state] + height / 2 > y;
    if (!states.some(isHidden)) return full;
    const below = framing(box, size, [28, 84, 58, top]);
    const beside = framing(box, size, [right, 84, 58, 20]);
    return 1.15 * below.scale >= beside.scale ? below : beside;
  }

  /**
   * @param {Pair} pixel
   * @param {number} margin
   */
  #isInSight([x, y], margin) {
    const { width, height, scale } = this.camera.aim;
    const [across, down] = this.chart.halfSize(scale);
    return Math.min(x - across, y - down, width - x - across, height - y - down) > margin;
  }

  /**
   * @param {Pair} pixel
   * @param {number} slack
   */
  #stateAt(pixel, slack) {
    const states = this.paint.seen ?? this.game.graph.ids.keys();
    return this.chart.stateAt(this.camera.sight, pixel, slack, states);
  }

  /**
   * A state that one move reaches is played, and any other is picked.
   * @param {number} state
   */
  #choose(state) {
    const { game } = this;
    const move = game.graph.moveBetween(game.state, state);
    if (move !== undefined) game.play([move]);
    else if (state !== NONE) game.pick(state);
  }

  /** @param {Pair | null} pixel */
  #hover(pixel) {
    const { game, tip, deck, canvas } = this;
    const state = pixel ? this.#stateAt(pixel, 6) : NONE;
    tip.hidden = state === NONE;
    canvas.classList.toggle("pointing", state !== NONE);
    if (pixel && state !== NONE) {
      const said = [
        ...facts(game, state),
        game.hidesAnswers ? "" : prospect(game.graph, state).text,
      ];
      const label = make("b", {}, game.graph.states.labels[state]);
      const picture = deck.hasPictures ? deck.thumbnail(state, 200, 120) : label;
      tip.replaceChildren(picture, ...said.filter(Boolean).map((it) => make("span", {}, it)));
      const place = (/** @type {number} */ at, /** @type {number} */ side, room = 0) =>
        `${Math.max(0, at + 16 + side < room ? at + 16 : at - 16 - side)}px`;
      tip.style.left = place(pixel[0], tip.offsetWidth, canvas.clientWidth);
      tip.style.top = place(pixel[1], tip.offsetHeight, canvas.clientHeight);
    }
    this.pointAt(state);
  }

  #redraw() {
    if (this.isFrameDue) return;
    this.isFrameDue = true;
    this.canvas.ariaBusy = "true";
    requestAnimationFrame(() => this.#drawFrame());
  }

  #drawFrame() {
    const { camera, canvas, backdrop } = this;
    this.isFrameDue = false;
    camera.advance();
    const { sight } = camera;
    const milliseconds = sight === this.lastSight ? RESTING_MILLISECONDS : MOVING_MILLISECONDS;
    this.lastSight = sight;
    const isBusy = backdrop.work(sight, milliseconds);
    const context = blank(canvas, sight.width, sight.height);
    backdrop.copyTo(context, sight);
    if (!this.game.hidesAnswers) drawRuler(context, sight, this.chart);
    this.markers.draw(context, sight, this.pointed);
    const isInsetBusy = this.inset.draw(this.chart, this.game, isBusy ? -1 : milliseconds);
    canvas.dataset.shows = this.chart.showsCards(sight.scale) ? "cards" : "dots";
    if (isBusy || isInsetBusy || camera.flight) this.#redraw();
    else canvas.ariaBusy = "false";
  }
}
