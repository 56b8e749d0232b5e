// The states and moves. Both are known by their positions in the page's tables.

import { runningSums } from "./data.js";

export const START = 0;
export const NONE = -1;

/** @typedef {"shortest" | "cheapest"} Measure */

export class Graph {
  /** @param {import("./data.js").PageData} data */
  constructor(data) {
    this.data = data;
    this.states = data.states;
    this.count = data.states.labels.length;
    /** The id that the other commands give each state. */
    this.ids = runningSums(data.states.idSteps).subarray(1);
    /** @type {Uint32Array} */
    this.firstMoves = runningSums(data.states.moveCounts);
    this.sources = new Uint32Array(data.moves.leaps.length);
    this.targets = new Uint32Array(data.moves.leaps.length);
    /** For each state, the last move of a shortest way to it from the start. */
    this.arrivals = new Int32Array(this.count).fill(NONE);
    for (let state = 0; state < this.count; state++) {
      for (let move = this.firstMoves[state]; move < this.firstMoves[state + 1]; move++) {
        const target = state + data.moves.leaps[move];
        this.sources[move] = state;
        this.targets[move] = target;
        const isDeeper = data.states.depths[target] > data.states.depths[state];
        if (isDeeper && this.arrivals[target] === NONE) this.arrivals[target] = move;
      }
    }
    this.hasCosts = data.moves.costs.length > 0;
  }

  /** @param {number} state */
  movesFrom(state) {
    const first = this.firstMoves[state];
    return Array.from({ length: this.states.moveCounts[state] }, (_, at) => first + at);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  moveBetween(from, to) {
    return this.movesFrom(from).find((move) => this.targets[move] === to);
  }

  /** @param {number} state */
  breachesFrom(state) {
    return this.data.forbidden.filter((breach) => breach.from === state);
  }

  /** @param {number} state */
  status(state) {
    return this.data.statuses[this.states.statuses[state]];
  }

  /** @param {number} state */
  isGoal(state) {
    return this.status(state) === "goal";
  }

  /**
   * Whether it is certain that no goal can be reached.
   * @param {number} state
   */
  isLost(state) {
    return this.data.hasGoal && ["dead", "stuck"].includes(this.status(state));
  }

  /**
   * Empty if the move has no name.
   * @param {number} move
   */
  moveName(move) {
    return this.data.moves.names[this.data.moves.kinds[move]];
  }

  /** @param {number} move */
  moveTitle(move) {
    return this.moveName(move) || `to ${this.states.labels[this.targets[move]]}`;
  }

  /** @param {number} move */
  moveCost(move) {
    return this.hasCosts ? this.data.moves.costs[this.data.moves.kinds[move]] : "1";
  }

  /**
   * The moves of a best way to a goal. There are none if it leaves the page.
   * @param {number} state
   * @param {Measure} measure
   */
  wayOn(state, measure) {
    const first = this.data[measure] ?? [];
    const moves = [];
    for (let at = state; first[at] > 0;) {
      const move = this.firstMoves[at] + first[at] - 1;
      moves.push(move);
      at = this.targets[move];
    }
    return moves;
  }

  /**
   * The moves of a shortest way from the start, or as many of the last as are in the page.
   * @param {number} state
   */
  wayTo(state) {
    const moves = [];
    for (let move = this.arrivals[state]; move !== NONE; move = this.arrivals[this.sources[move]]) {
      moves.push(move);
    }
    return moves.reverse();
  }
}
