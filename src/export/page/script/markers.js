// What lies over the terrain: the moves so far, the way on, the start, a goal and the current state.

import { NONE, START } from "./graph.js";

/** @typedef {import("./camera.js").Sight} Sight */

/** A long way is drawn only this far from the current state, so that a frame stays quick. */
const MOST_MOVES_MARKED = 5000;

export class Markers {
  /**
   * @param {import("./game.js").Game} game
   * @param {import("./chart.js").Chart} chart
   */
  constructor(game, chart) {
    const { graph } = game;
    this.chart = chart;
    this.theme = chart.deck.theme;
    this.state = game.state;
    this.trail = game.trail().slice(-MOST_MOVES_MARKED);
    const hint = game.hint();
    this.way = game.way || hint === undefined ? game.wayOn().slice(0, MOST_MOVES_MARKED) : [hint];
    const lastMove = graph.wayOn(game.way ? game.state : START, game.way ?? "shortest").at(-1);
    this.goal = lastMove === undefined || game.hidesAnswers ? NONE : graph.targets[lastMove];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Sight} sight
   * @param {number} pointed The state that is pointed at, or `NONE`.
   */
  draw(context, sight, pointed) {
    Object.assign(context, { lineCap: "round", lineJoin: "round" });
    this.#drawMoves(context, sight, this.trail, this.theme.here);
    this.#drawMoves(context, sight, this.way, this.theme.way);
    if (this.state !== START) this.#drawFlag(context, sight, START, "Start", this.theme.ink);
    if (this.goal !== NONE && this.goal !== this.state) {
      this.#drawFlag(context, sight, this.goal, "Goal", this.theme.ink);
    }
    if (pointed !== NONE) this.#drawRing(context, sight, pointed, this.theme.ink, 2);
    this.#drawRing(context, sight, this.state, this.theme.here, 3);
    this.#drawFlag(
      context,
      sight,
      this.state,
      this.state === START ? "Start" : "Here",
      this.theme.here,
    );
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Sight} sight
   * @param {number[]} moves
   * @param {string} colour
   */
  #drawMoves(context, sight, moves, colour) {
    const { chart } = this;
    const [width, height] = chart.halfSize(sight.scale);
    const arrow = Math.min(13, (chart.plot.moveLength * sight.scale) / 5);
    const isClose = arrow > 5 && width > 3;
    context.save();
    context.beginPath();
    const inSight = moves.filter((move) => chart.traceMove(context, sight, move));
    if (isClose) {
      // The lines stop at the edges of the states that they join.
      const { sources, targets } = chart.graph;
      const outside = new Path2D();
      outside.rect(0, 0, sight.width, sight.height);
      for (const state of new Set(inSight.flatMap((move) => [sources[move], targets[move]]))) {
        const [x, y] = chart.pixelOf(sight, state);
        outside.rect(x - width - 1, y - height - 1, 2 * width + 2, 2 * height + 2);
      }
      context.clip(outside, "evenodd");
    }
    Object.assign(context, { strokeStyle: this.theme.ground, lineWidth: 6 }).stroke();
    Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: 3.5 }).stroke();
    context.beginPath();
    if (isClose) inSight.forEach((move) => chart.traceArrow(context, sight, move, arrow + 2));
    context.fill();
    context.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Sight} sight
   * @param {number} state
   * @param {string} colour
   * @param {number} pen
   */
  #drawRing(context, sight, state, colour, pen) {
    const [x, y] = this.chart.pixelOf(sight, state);
    const [width, height] = this.chart.halfSize(sight.scale).map((half) => half + 5);
    const corner = this.chart.showsCards(sight.scale) ? 8 * sight.scale + 5 : width;
    context.beginPath();
    context.roundRect(x - width, y - height, 2 * width, 2 * height, corner);
    Object.assign(context, { strokeStyle: this.theme.ground, lineWidth: pen + 2 }).stroke();
    Object.assign(context, { strokeStyle: colour, lineWidth: pen }).stroke();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Sight} sight
   * @param {number} state
   * @param {string} text
   * @param {string} colour
   */
  #drawFlag(context, sight, state, text, colour) {
    const [x, middle] = this.chart.pixelOf(sight, state);
    const tip = middle - this.chart.halfSize(sight.scale)[1] - (state === this.state ? 6 : 1);
    this.theme.setFont(context, 11, 700);
    const width = context.measureText(text).width + 14;
    context.beginPath();
    context.roundRect(x - width / 2, tip - 23, width, 18, 9);
    context.moveTo(x - 5, tip - 6);
    context.lineTo(x + 5, tip - 6);
    context.lineTo(x, tip);
    context.fillStyle = colour;
    context.fill();
    context.fillStyle = this.theme.paper;
    context.fillText(text, x, tip - 13.5);
  }
}
