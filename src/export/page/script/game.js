// What the reader has done and chosen. Every change is told to those who watch.

import { NONE, START } from "./graph.js";

/**
 * A state, and how the reader came to it.
 * @typedef {object} Step
 * @property {number} state
 * @property {number} move
 * @property {Step | null} before
 * @property {boolean} isPlayed Whether the reader made every move from the start.
 */

/** @typedef {{text: string, tone: "plain" | "good" | "bad"}} Remark */

const MILLISECONDS_A_MOVE = 450;

export class Game {
  /** @param {import("./graph.js").Graph} graph */
  constructor(graph) {
    this.graph = graph;
    /** @type {Step} */
    this.step = { state: START, move: NONE, before: null, isPlayed: true };
    /** @type {Step[]} */
    this.past = [];
    /** @type {Step[]} */
    this.future = [];
    /** For each state that has been visited, how it was last reached. */
    this.visited = new Map([[START, this.step]]);
    this.hidesAnswers = graph.data.hidesAnswers;
    this.colour = graph.data.inks.first;
    this.layout = graph.data.plots.first;
    /** @type {import("./graph.js").Measure | null} The way on that is shown. */
    this.way = null;
    this.wantsHint = false;
    /** @type {Remark | null} Stands in for the verdict until the next move. */
    this.remark = null;
    /** The timer that plays the way on, or 0. */
    this.player = 0;
    /** @type {(() => void)[]} */
    this.watchers = [];
  }

  get state() {
    return this.step.state;
  }

  /** @param {() => void} watcher */
  watch(watcher) {
    this.watchers.push(watcher);
    watcher();
  }

  /** @param {Partial<Game>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.visited.set(this.state, this.step);
    this.watchers.forEach((watcher) => watcher());
  }

  /** The moves that led here, in order. */
  trail() {
    const moves = [];
    for (let step = this.step; step.before; step = step.before) moves.push(step.move);
    return moves.reverse();
  }

  /** The moves of the way on that is shown. */
  wayOn() {
    return this.way ? this.graph.wayOn(this.state, this.way) : [];
  }

  /** The move that the hint points to, if one was asked for and there is one. */
  hint() {
    return this.wantsHint ? this.graph.wayOn(this.state, this.way ?? "shortest").at(0) : undefined;
  }

  /** The states that a reader may see, or `null` for all. */
  seen() {
    if (!this.hidesAnswers) return null;
    const visited = [...this.visited.keys()];
    const moves = visited.flatMap((state) => this.graph.movesFrom(state));
    return new Set([...visited, ...moves.map((move) => this.graph.targets[move])]);
  }

  /** @param {number[]} moves */
  play(moves) {
    this.#stop();
    this.#advance(this.#extended(this.step, moves));
  }

  /**
   * Goes to any state. With the answers hidden that is by the reader's own moves if it can be.
   * @param {number} state
   */
  pick(state) {
    if (state === this.state) return;
    this.#stop();
    this.#advance((this.hidesAnswers && this.#ownStep(state)) || this.#shortestStep(state));
  }

  /** @param {number} state */
  #ownStep(state) {
    if (this.visited.has(state)) return this.visited.get(state);
    for (const step of this.visited.values()) {
      const move = this.graph.moveBetween(step.state, state);
      if (move !== undefined) return this.#extended(step, [move]);
    }
    return undefined;
  }

  /** @param {number} state */
  #shortestStep(state) {
    const moves = this.graph.wayTo(state);
    const first = moves.length > 0 ? this.graph.sources[moves[0]] : state;
    return this.#extended(
      { state: first, move: NONE, before: null, isPlayed: state === START },
      moves,
    );
  }

  restart() {
    this.#stop();
    if (this.step.before || this.state !== START) {
      this.#advance({ state: START, move: NONE, before: null, isPlayed: true });
    }
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  askForHint() {
    this.change({ wantsHint: true, remark: null });
  }

  /** @param {import("./graph.js").Measure} measure */
  toggleWay(measure) {
    if (this.hidesAnswers || !this.graph.data.hasGoal || !this.graph.data[measure]) return;
    this.#stop();
    this.change({ way: this.way === measure ? null : measure });
  }

  toggleAnswers() {
    this.#stop();
    this.change({ hidesAnswers: !this.hidesAnswers, way: null, wantsHint: false });
  }

  togglePlayer() {
    const wasPlaying = this.player !== 0;
    this.#stop();
    const next = () => {
      const moves = this.wayOn();
      if (moves.length <= 1) this.#stop();
      this.#advance(this.#extended(this.step, moves.slice(0, 1)));
    };
    const plays = !wasPlaying && this.wayOn().length > 0;
    this.change({ player: plays ? window.setInterval(next, MILLISECONDS_A_MOVE) : 0 });
  }

  #stop() {
    window.clearInterval(this.player);
    this.player = 0;
  }

  /**
   * @param {Step} step
   * @param {number[]} moves
   * @returns {Step}
   */
  #extended(step, moves) {
    const { targets } = this.graph;
    return moves.reduce(
      (before, move) => ({ ...before, state: targets[move], move, before }),
      step,
    );
  }

  /** @param {Step} step */
  #advance(step) {
    this.past.push(this.step);
    this.change({ step, future: [], wantsHint: false, remark: null });
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   */
  #travel(from, to) {
    const step = from.pop();
    if (!step) return;
    this.#stop();
    to.push(this.step);
    this.change({ step, wantsHint: false, remark: null });
  }
}
