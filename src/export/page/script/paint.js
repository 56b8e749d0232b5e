// What colour means on the map: a dab for each state and a pen for each line.

import { START } from "./graph.js";
import { css, mixed, rgb } from "./theme.js";

/**
 * How a kind of state looks.
 * @typedef {object} Dab
 * @property {string} colour
 * @property {string} tint The ground of its card.
 * @property {string} shape Of its dot, by Graphviz's name.
 * @property {string} outline
 * @property {number} size Of its dot, against the usual one.
 * @property {number} pen The width of its card's frame, against the usual one.
 */

/** @typedef {{colour: string, width: number, moves: number[]}} Pen */

/** These follow `Look` and `Stroke` in `view/look.rs`. */
export const LOOK = { start: 0, goal: 1, bold: 2, shortest: 3, live: 4 };
const STROKE = { bold: 0, shortest: 1, ordinary: 2, astray: 4 };

export class Paint {
  /**
   * @param {import("./game.js").Game} game
   * @param {import("./theme.js").Theme} theme
   */
  constructor(game, theme) {
    const { inks } = game.graph.data;
    this.graph = game.graph;
    this.theme = theme;
    this.seen = game.seen();
    this.scale = this.seen ? undefined : inks.scales.find((scale) => scale.key === game.colour);
    /** @type {Dab[]} One for each look, and then one for each shade. */
    this.dabs = inks.looks.map(({ pen, fill, shape, outline }, look) => {
      const colour = theme.isDark ? mixed(rgb(pen), [255, 255, 255], 0.25) : rgb(pen);
      const tint = theme.isDark ? this.#tint(colour) : fill;
      const size = [1.7, 1.35, 1.3][look] ?? 1;
      return { colour: css(colour), tint, shape, outline, size, pen: size };
    });
    if (theme.isDark) this.#keepBoldBrightest();
    for (const shade of [theme.isDark ? rgb(theme.rule) : inks.noValue, ...inks.shades]) {
      const tint = this.#tint(shade);
      this.dabs.push({
        colour: css(shade),
        tint,
        shape: "circle",
        outline: "rounded",
        size: 1,
        pen: 1.9,
      });
    }
    /** For each dab, the states that have it. */
    this.states = this.dabs.map(() => /** @type {number[]} */ ([]));
    for (const state of this.seen ?? this.graph.ids.keys()) {
      this.states[this.#dabOf(game, state)].push(state);
    }
    /** In the order of drawing. */
    this.pens = this.seen ? this.#pensOfVisits(game) : this.#pens();
  }

  /** @param {import("./data.js").Rgb} colour */
  #tint(colour) {
    return css(mixed(rgb(this.theme.paper), colour, 0.13));
  }

  /** On a dark ground it is the paler blue that stands out. */
  #keepBoldBrightest() {
    const [bold, other] = [this.dabs[LOOK.bold], this.dabs[LOOK.shortest]];
    [bold.colour, other.colour] = [other.colour, bold.colour];
  }

  /**
   * @param {import("./game.js").Game} game
   * @param {number} state
   */
  #dabOf({ graph, visited }, state) {
    if (this.scale) return this.#dabAt(this.scale.levels[state]);
    if (!this.seen || state === START) return graph.states.looks[state];
    if (!visited.has(state)) return LOOK.live;
    return graph.isGoal(state) ? LOOK.goal : LOOK.bold;
  }

  /** @param {number} level -1 for no value. */
  #dabAt(level) {
    return this.graph.data.inks.looks.length + 1 + level;
  }

  /**
   * Only the moves from where the reader has been.
   * @param {import("./game.js").Game} game
   * @returns {Pen[]}
   */
  #pensOfVisits({ graph, visited }) {
    const moves = [...visited.keys()].flatMap((state) => graph.movesFrom(state));
    return [{ colour: this.dabs[LOOK.live].colour, width: 1, moves }];
  }

  /** @returns {Pen[]} */
  #pens() {
    const { graph, scale, dabs, theme } = this;
    const WIDTHS = 16;
    const ON_TOP = WIDTHS * dabs.length;
    /** @type {Pen[]} By rank, with gaps. */
    const pens = [];
    /** @type {(rank: number, colour: string, width: number, move: number) => void} */
    const add = (rank, colour, width, move) => {
      (pens[rank] ??= { colour, width, moves: [] }).moves.push(move);
    };
    const strokes = Int8Array.from(graph.data.moves.lines).map((line) => (line >> 1) - 1);
    // Over a scale, the shortest solutions are inked only if they would hide little of it.
    const shareOf = (/** @type {number} */ stroke) =>
      strokes.filter((it) => it === stroke).length / strokes.length;
    let lastInked = shareOf(STROKE.shortest) < 0.02 ? STROKE.shortest : STROKE.bold;
    if (shareOf(STROKE.bold) > 0.25) lastInked = -1;
    strokes.forEach((stroke, move) => {
      if (stroke < 0) return;
      const isShortest = stroke <= STROKE.shortest;
      if (!scale && isShortest) {
        const [look, width] = stroke === STROKE.bold ? [LOOK.bold, 2.4] : [LOOK.shortest, 1.6];
        add(ON_TOP - stroke, dabs[look].colour, width, move);
      } else if (!scale) {
        const isAstray = stroke === STROKE.astray;
        add(Number(!isAstray), isAstray ? theme.rule : dabs[LOOK.live].colour, 1, move);
      } else if (stroke <= lastInked && scale.widths.length === 0) {
        add(ON_TOP - stroke, theme.ink, stroke === STROKE.bold ? 2.2 : 1, move);
      } else {
        const ends = [scale.levels[graph.sources[move]], scale.levels[graph.targets[move]]];
        const dab = this.#dabAt(Math.min(...ends));
        const width = scale.widths[move] ?? 0;
        add(width * dabs.length + dab, dabs[dab].colour, 1 + width / 3, move);
      }
    });
    return pens.filter(Boolean);
  }
}

/** The corners of a dot, how far it is turned, and its radius against a circle's. */
const POLYGONS = new Map([
  ["triangle", [3, -0.25, 1.35]],
  ["invtriangle", [3, 0.25, 1.35]],
  ["diamond", [4, 0, 1.25]],
  ["square", [4, 0.125, 1.2]],
  ["pentagon", [5, -0.25, 1.15]],
]);

/**
 * Adds a dot to the path.
 * @param {CanvasRenderingContext2D} context
 * @param {string} shape
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function traceDot(context, shape, x, y, radius) {
  const polygon = POLYGONS.get(shape);
  if (radius < 1.6) {
    context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  } else if (polygon) {
    const [corners, turn, stretch] = polygon;
    for (let corner = 0; corner <= corners; corner++) {
      const angle = 2 * Math.PI * (turn + corner / corners);
      const [right, down] = [Math.cos(angle), Math.sin(angle)].map((it) => it * radius * stretch);
      context[corner === 0 ? "moveTo" : "lineTo"](x + right, y + down);
    }
  } else {
    const rings = shape === "doublecircle" && radius > 3 ? [1.15, 0.85, 0.6] : [1];
    rings.forEach((share, ring) => {
      context.moveTo(x + radius * share, y);
      context.arc(x, y, radius * share, 0, 2 * Math.PI, ring === 1);
    });
  }
}
