// The current state, drawn large, to play on.

import { NO_SHIFT, markSlide, piecesOf, placeOf, slidesBetween } from "./board.js";
import { blank, eased, find } from "./dom.js";
import { NONE } from "./graph.js";
import { BoardHand, RiverHand } from "./hand.js";
import { seated } from "./river.js";

/** @typedef {import("./data.js").Pair} Pair */

const MOVE_MILLISECONDS = 260;
const LEAST_DRAG = 10;

export class Stage {
  /**
   * @param {ShadowRoot} root
   * @param {import("./game.js").Game} game
   * @param {import("./card.js").Deck} deck
   */
  constructor(root, game, deck) {
    this.game = game;
    this.deck = deck;
    this.canvas = find(root, "stage", HTMLCanvasElement);
    this.prompt = find(root, "prompt", HTMLElement);
    this.step = game.step;
    /** The state that the last move left, and when. */
    this.departure = { state: game.state, time: -Infinity };
    this.hand = this.#newHand();
    this.pointed = NONE;
    const [width, height] = deck.cards.size;
    this.canvas.style.aspectRatio = `${width} / ${height}`;
    this.canvas.classList.toggle("playable", this.hand !== null);
    this.canvas.classList.toggle("worded", !deck.hasPictures);
    this.#listen();
    new ResizeObserver(() => this.#draw()).observe(this.canvas);
    game.watch(() => this.#update());
  }

  /** @param {number} state If one move reaches it, what that would change is marked. */
  pointAt(state) {
    this.pointed = state;
    this.#draw();
  }

  #update() {
    const { step, graph } = this.game;
    if (step !== this.step) {
      const isOneMove = step.before === this.step || this.step.before === step;
      const time = isOneMove && !graph.data.isFolded ? performance.now() : -Infinity;
      this.departure = { state: this.step.state, time };
      this.step = step;
      this.pointed = NONE;
      this.hand = this.#newHand();
    }
    this.canvas.setAttribute("aria-label", graph.states.labels[step.state]);
    this.prompt.textContent = this.hand?.prompt ?? "";
    this.#draw();
  }

  /** In a folded graph a move may lead to a mirror image, which no drag would match. */
  #newHand() {
    const { game, deck } = this;
    if (game.graph.data.isFolded || !deck.hasPictures) return null;
    const refuse = (/** @type {string} */ text) => game.change({ remark: { text, tone: "bad" } });
    const legal = game.graph.movesFrom(game.state).map((move) => ({
      scene: deck.scene(game.graph.targets[move]),
      make: () => game.play([move]),
    }));
    const forbidden = game.graph.breachesFrom(game.state).map(({ card, rule }) => ({
      scene: deck.scene(card),
      make: () => refuse(`Not allowed: ${rule}.`),
    }));
    const [scene, attempts] = [deck.scene(game.state), [...legal, ...forbidden]];
    if (scene.banks.length > 0) return new RiverHand(deck.cards, scene, attempts, refuse);
    return new BoardHand(deck.cards, scene, attempts);
  }

  #listen() {
    /** @type {PointerEvent | null} */
    let press = null;
    this.canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      press = event;
      this.canvas.setPointerCapture(event.pointerId);
    });
    this.canvas.addEventListener("pointerup", (event) => {
      if (!press) return;
      const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (distance < LEAST_DRAG) this.hand?.tap(this.#pointOf(press));
      else this.hand?.drag(this.#pointOf(press), this.#pointOf(event));
      press = null;
      this.#draw();
    });
  }

  #scale() {
    const [width, height] = this.deck.cards.size;
    const most = this.deck.hasPictures ? 3.2 : 2.2;
    return Math.min(most, this.canvas.clientWidth / width, this.canvas.clientHeight / height);
  }

  /**
   * @param {PointerEvent} event
   * @returns {Pair}
   */
  #pointOf({ clientX, clientY }) {
    const [box, scale] = [this.canvas.getBoundingClientRect(), this.#scale()];
    const { left, top } = this.deck.scene(this.game.state);
    const [x, y] = [clientX - box.left - box.width / 2, clientY - box.top - box.height / 2];
    return [x / scale - left, y / scale - top];
  }

  #draw() {
    const { canvas, deck, hand, game } = this;
    const context = blank(canvas, canvas.clientWidth, canvas.clientHeight);
    const left = 1 - eased(this.departure.time, MOVE_MILLISECONDS);
    /** @type {import("./card.js").Motion} */
    const motion = {};
    const next = this.#next();
    if (hand instanceof RiverHand) {
      const [here, there] = [hand.banks[hand.boat], next?.banks[hand.boat]];
      const leaving = (/** @type {import("./data.js").Seat} */ seat) =>
        there ? seated(here, seat) - seated(there, seat) : 0;
      motion.load =
        hand.load.size > 0 ? hand.load : new Map(deck.cards.seats.map((it) => [it, leaving(it)]));
    }
    if (left > 0) {
      const [now, was] = [deck.scene(game.state), deck.scene(this.departure.state)];
      motion.shifts = slidesBetween(deck.cards, now.rows, was.rows);
      motion.shifts.forEach(([x, y], place, shifts) => shifts.set(place, [x * left, y * left]));
      if (was.banks.length === now.banks.length) Object.assign(motion, { from: was.banks, left });
      requestAnimationFrame(() => this.#draw());
    }
    /** @type {Pair} */
    const middle = [canvas.clientWidth / 2, canvas.clientHeight / 2];
    deck.draw(context, game.state, middle, this.#scale(), motion);
    if (hand instanceof BoardHand) this.#markBoard(context, hand, middle, next?.rows);
  }

  /** The scene after the move that is pointed at or hinted. */
  #next() {
    const { graph, state } = this.game;
    const move = graph.moveBetween(state, this.pointed) ?? this.game.hint();
    return move === undefined ? undefined : this.deck.scene(graph.targets[move]);
  }

  /**
   * Marks the piece that is held and where it can go, or else what the next move changes.
   * @param {CanvasRenderingContext2D} context
   * @param {BoardHand} hand
   * @param {Pair} middle
   * @param {number[][] | undefined} next
   */
  #markBoard(context, hand, middle, next) {
    const { cards, theme } = this.deck;
    const { left, top } = this.deck.scene(this.game.state);
    context.save();
    context.translate(...middle);
    context.scale(this.#scale(), this.#scale());
    context.translate(left, top);
    hand.reach.forEach(({ shift }) => markSlide(context, cards, hand.held, shift, theme));
    if (next && hand.held.length === 0) {
      const slides = slidesBetween(cards, hand.rows, next);
      for (const piece of piecesOf(cards, hand.rows)) {
        const [{ row, column, tile }] = piece;
        const changes = slides.size === 0 && next[row]?.[column] !== tile;
        const shift = changes ? NO_SHIFT : slides.get(placeOf(piece));
        if (shift) markSlide(context, cards, piece, shift, theme);
      }
    }
    context.restore();
  }
}
