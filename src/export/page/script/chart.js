// Where states and moves lie on the map, and how large they are at a scale.

import { onMap, onScreen } from "./camera.js";
import { NONE } from "./graph.js";

/** @typedef {import("./camera.js").Sight} Sight */
/** @typedef {import("./data.js").Pair} Pair */

export class Chart {
  /**
   * @param {import("./graph.js").Graph} graph
   * @param {import("./card.js").Deck} deck
   * @param {"structure" | "depth"} layout
   */
  constructor(graph, deck, layout) {
    this.graph = graph;
    this.deck = deck;
    this.layout = layout;
    this.plot = graph.data.plots[layout];
    const { depths } = graph.states;
    /** By depth, the first state of each rank. */
    this.ranks =
      layout === "depth" ? [...depths.keys()].filter((it) => depths[it] !== depths[it - 1]) : [];
  }

  /**
   * @param {Sight} sight
   * @param {number} state
   */
  pixelOf(sight, state) {
    return onScreen(sight, this.plot.x[state], this.plot.y[state]);
  }

  /** @param {number} scale */
  showsCards(scale) {
    return scale >= this.deck.leastScale;
  }

  /** @param {number} scale */
  dotRadius(scale) {
    const { size } = this.deck.cards;
    const least = this.graph.count < 2000 ? 1.7 : 0;
    return Math.max(least, Math.min(6.5, scale * Math.sqrt(size[0] * size[1]) * 0.42));
  }

  /**
   * Half the width and half the height of a state, in pixels.
   * @param {number} scale
   * @returns {Pair}
   */
  halfSize(scale) {
    const [width, height] = this.deck.cards.size;
    const radius = this.dotRadius(scale);
    return this.showsCards(scale) ? [(width * scale) / 2, (height * scale) / 2] : [radius, radius];
  }

  /**
   * The box round some states' cards.
   * @param {Iterable<number>} states
   * @returns {import("./camera.js").Box}
   */
  boxOf(states) {
    const [{ x, y }, [width, height]] = [this.plot, this.deck.cards.size];
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const state of states) {
      left = Math.min(left, x[state]);
      top = Math.min(top, y[state]);
      right = Math.max(right, x[state]);
      bottom = Math.max(bottom, y[state]);
    }
    return [left - width / 2, top - height / 2, right + width / 2, bottom + height / 2];
  }

  /**
   * The nearest state that is under a pixel, or within `slack` pixels of it.
   * @param {Sight} sight
   * @param {Pair} pixel
   * @param {number} slack
   * @param {Iterable<number>} states
   */
  stateAt(sight, pixel, slack, states) {
    const [x, y] = onMap(sight, pixel);
    const [width, height] = this.halfSize(sight.scale).map((half) => (half + slack) / sight.scale);
    let [nearest, least] = [NONE, Infinity];
    for (const state of states) {
      const right = Math.abs(this.plot.x[state] - x) / width;
      const down = Math.abs(this.plot.y[state] - y) / height;
      const distance = right > down ? right : down;
      if (distance <= 1 && distance < least) [nearest, least] = [state, distance];
    }
    return nearest;
  }

  /**
   * How far a move bows to its left, as a share of its length. By depth, a straight line within a
   * rank or across several would pass under other states.
   * @param {number} move
   */
  bow(move) {
    if (this.layout !== "depth") return 0;
    const [from, to] = [this.graph.sources[move], this.graph.targets[move]];
    const { depths } = this.graph.states;
    const ranks = Math.abs(depths[from] - depths[to]);
    return ranks === 1 ? 0 : (from < to ? 1 : -1) * (ranks === 0 ? 0.22 : 0.12);
  }

  /**
   * The pixel that lies a share of the way along a move.
   * @param {Sight} sight
   * @param {number} move
   * @param {number} share
   * @returns {Pair}
   */
  along(sight, move, share) {
    const [x, y] = this.pixelOf(sight, this.graph.sources[move]);
    const [endX, endY] = this.pixelOf(sight, this.graph.targets[move]);
    const [right, down, aside] = [endX - x, endY - y, 2 * share * (1 - share) * this.bow(move)];
    return [x + right * share + down * aside, y + down * share - right * aside];
  }

  /**
   * About the share of a move that lies under each of its ends.
   * @param {Sight} sight
   * @param {number} move
   */
  covered(sight, move) {
    const [width, height] = this.halfSize(sight.scale);
    const [x, y] = this.along(sight, move, 1);
    let [inside, outside] = [0, 0.5];
    for (let halving = 0; halving < 12; halving++) {
      const share = (inside + outside) / 2;
      const [atX, atY] = this.along(sight, move, 1 - share);
      if (Math.abs(atX - x) < width + 2 && Math.abs(atY - y) < height + 2) inside = share;
      else outside = share;
    }
    return outside;
  }

  /**
   * Adds a move to the path, and says whether it did. It does not if the move is out of sight.
   * @param {CanvasRenderingContext2D} context
   * @param {Sight} sight
   * @param {number} move
   */
  traceMove(context, sight, move) {
    const { plot, graph } = this;
    const { scale, width, height } = sight;
    // From the middle of the sight. This runs for every line, so it makes no arrays.
    const x = (plot.x[graph.sources[move]] - sight.x) * scale;
    const y = (plot.y[graph.sources[move]] - sight.y) * scale;
    const right = (plot.x[graph.targets[move]] - sight.x) * scale - x;
    const down = (plot.y[graph.targets[move]] - sight.y) * scale - y;
    const bow = this.bow(move);
    const isBeside = Math.abs(2 * x + right) - Math.abs(right) - Math.abs(down * bow) > width;
    const isAbove = Math.abs(2 * y + down) - Math.abs(down) - Math.abs(right * bow) > height;
    if (isBeside || isAbove) return false;
    // A line that only passes by, from far away to far away, says nothing and hides the rest.
    const far = 1.5 * (width + height);
    const isFarAtFirst = Math.abs(x) + Math.abs(y) > far;
    if (isFarAtFirst && Math.abs(x + right) + Math.abs(y + down) > far) return false;
    const left = x + width / 2;
    const top = y + height / 2;
    context.moveTo(left, top);
    if (bow === 0) {
      context.lineTo(left + right, top + down);
    } else {
      const pullX = left + right / 2 + down * bow;
      context.quadraticCurveTo(pullX, top + down / 2 - right * bow, left + right, top + down);
    }
    return true;
  }

  /**
   * Adds the head of a move's arrow to the path.
   * @param {CanvasRenderingContext2D} context
   * @param {Sight} sight
   * @param {number} move
   * @param {number} length
   */
  traceArrow(context, sight, move, length) {
    const share = 1 - this.covered(sight, move);
    const [[x, y], before] = [
      this.along(sight, move, share),
      this.along(sight, move, share - 0.01),
    ];
    const angle = Math.atan2(before[1] - y, before[0] - x);
    context.moveTo(x, y);
    for (const turn of [-0.4, 0.4]) {
      context.lineTo(x + length * Math.cos(angle + turn), y + length * Math.sin(angle + turn));
    }
    context.closePath();
  }
}
