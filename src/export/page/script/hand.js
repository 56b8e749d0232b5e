// Turns taps and drags on the large drawing into moves. It knows no puzzle's rules, and goes by
// what each move changes in the drawing.

import { piecesOf, placeOf, slidesBetween } from "./board.js";
import { boatPlace, seated, shoreOf } from "./river.js";

/** @typedef {import("./data.js").Pair} Pair */
/** @typedef {import("./board.js").Piece} Piece */

/**
 * A move that may be tried, whether it is legal or forbidden.
 * @typedef {{scene: import("./card.js").Scene, make: () => void}} Attempt
 */

/** Points are measured from the top left corner of the board. */
export class BoardHand {
  /**
   * @param {import("./data.js").Cards} cards
   * @param {import("./card.js").Scene} scene
   * @param {Attempt[]} attempts
   */
  constructor(cards, scene, attempts) {
    this.cards = cards;
    this.rows = scene.rows;
    this.attempts = attempts;
    /** @type {Piece} */
    this.held = [];
    /** @type {{shift: Pair, make: () => void}[]} Where the piece that is held can go. */
    this.reach = [];
    this.prompt = "Tap or drag on the board, or choose a move below.";
  }

  /** @param {Pair} point */
  tap(point) {
    const [column, row] = this.#squareAt(point);
    const isOn = (/** @type {Piece} */ piece, [right, down] = [0, 0]) =>
      piece.some((cell) => cell.column + right === column && cell.row + down === row);
    const wasHeld = isOn(this.held);
    const landings = wasHeld ? [] : this.reach.filter(({ shift }) => isOn(this.held, shift));
    landings.sort((a, b) => Math.hypot(...a.shift) - Math.hypot(...b.shift));
    if (landings.length > 0) return landings[0].make();
    this.#hold(wasHeld ? undefined : point);
    if (this.reach.length === 1) this.reach[0].make();
  }

  /**
   * @param {Pair} from
   * @param {Pair} to
   */
  drag(from, to) {
    const [right, down] = [0, 1].map((axis) => (to[axis] - from[axis]) / this.cards.square[axis]);
    this.#hold(from);
    const miss = (/** @type {{shift: Pair}} */ { shift }) =>
      Math.hypot(shift[0] - right, shift[1] - down);
    const isThatWay = (/** @type {{shift: Pair}} */ { shift }) =>
      shift[0] * right + shift[1] * down > 0.5 * Math.hypot(...shift) * Math.hypot(right, down);
    this.reach
      .filter(isThatWay)
      .sort((a, b) => miss(a) - miss(b))
      .at(0)
      ?.make();
  }

  /** @param {Pair} point */
  #squareAt(point) {
    return [0, 1].map((axis) => Math.floor(point[axis] / this.cards.square[axis]));
  }

  /** @param {Pair} [point] */
  #hold(point) {
    const [column, row] = point ? this.#squareAt(point) : [-1, -1];
    const isThere = (/** @type {import("./board.js").Cell} */ cell) =>
      cell.column === column && cell.row === row;
    const piece = piecesOf(this.cards, this.rows).find((it) => it.some(isThere)) ?? [];
    const reachBy = (/** @type {(rows: number[][]) => Pair | undefined} */ shiftTo) =>
      this.attempts.flatMap(({ scene, make }) => {
        const shift = piece.length > 0 ? shiftTo(scene.rows) : undefined;
        return shift ? [{ shift, make }] : [];
      });
    this.reach = reachBy((rows) => slidesBetween(this.cards, this.rows, rows).get(placeOf(piece)));
    if (this.reach.length === 0 && piece.length === 1) {
      this.reach = reachBy((rows) => this.#farthestChange(piece[0], rows));
    }
    this.held = this.reach.length > 0 ? piece : [];
  }

  /**
   * If a move changes a square, the way from that to the farthest that it changes.
   * @param {import("./board.js").Cell} cell
   * @param {number[][]} rows
   */
  #farthestChange(cell, rows) {
    if (rows[cell.row]?.[cell.column] === cell.tile) return undefined;
    /** @type {Pair} */
    let farthest = [0, 0];
    this.rows.forEach((tiles, row) =>
      tiles.forEach((tile, column) => {
        const [right, down] = [column - cell.column, row - cell.row];
        const isFarther = Math.hypot(right, down) > Math.hypot(...farthest);
        if (isFarther && rows[row]?.[column] !== tile) farthest = [right, down];
      }),
    );
    return farthest;
  }
}

/** Points are measured from the top left corner of the river. */
export class RiverHand {
  /**
   * @param {import("./data.js").Cards} cards
   * @param {import("./card.js").Scene} scene
   * @param {Attempt[]} attempts
   * @param {(why: string) => void} refuse
   */
  constructor(cards, scene, attempts, refuse) {
    this.cards = cards;
    this.banks = scene.banks;
    this.boat = boatPlace(scene.banks);
    this.attempts = attempts;
    this.refuse = refuse;
    /** @type {Map<import("./data.js").Seat, number>} */
    this.load = new Map();
    this.prompt = "Tap who crosses, then where to.";
  }

  /** @param {Pair} point */
  tap(point) {
    const seat = this.#seatAt(point);
    if (!seat) return this.#cross(point);
    const choices = seated(this.banks[this.boat], seat) + 1;
    this.load.set(seat, ((this.load.get(seat) ?? 0) + 1) % choices);
  }

  /**
   * @param {Pair} from
   * @param {Pair} to
   */
  drag(from, to) {
    const seat = this.#seatAt(from);
    if (seat) this.load.set(seat, this.load.get(seat) || 1);
    this.#cross(to);
  }

  /** @param {Pair} point */
  #seatAt([x, y]) {
    const across = x - shoreOf(this.cards, this.boat);
    return this.cards.seats.find(
      (seat) =>
        seated(this.banks[this.boat], seat) > 0 &&
        Math.abs(across - seat.x - seat.width / 2) <= seat.width / 2 + 1 &&
        Math.abs(y - seat.y - this.cards.seatHeight / 2) <= this.cards.seatHeight / 2 + 1,
    );
  }

  /**
   * A point on the water means the bank beyond it.
   * @param {Pair} point
   */
  #cross([x]) {
    const before = Math.floor(x / shoreOf(this.cards, 1));
    const isOnWater = x - shoreOf(this.cards, before) > this.cards.bank[0];
    const beyond = isOnWater && before >= this.boat ? before + 1 : before;
    const place = Math.max(0, Math.min(beyond, this.banks.length - 1));
    if (place === this.boat) return;
    const counts = this.cards.seats.map(
      ({ traveller }) => this.banks[place].counts[traveller] ?? 0,
    );
    this.cards.seats.forEach(({ traveller }, at) => {
      for (const [seat, chosen] of this.load)
        counts[at] += seat.traveller === traveller ? chosen : 0;
    });
    const attempt = this.attempts.find(({ scene: { banks } }) => {
      const there = this.cards.seats.map(({ traveller }) => banks[place]?.counts[traveller] ?? 0);
      return boatPlace(banks) === place && there.join() === counts.join();
    });
    const isEmpty = [...this.load.values()].every((chosen) => chosen === 0);
    this.load.clear();
    if (attempt) attempt.make();
    else if (isEmpty) this.refuse("First tap who is to cross, on the bank where the boat is.");
    else this.refuse("That crossing is not among the moves.");
  }
}
