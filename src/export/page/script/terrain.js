// Draws every line and state that is in sight. It yields often, so that no frame need wait for it.

import { NONE } from "./graph.js";
import { traceDot } from "./paint.js";

/** @typedef {import("./camera.js").Sight} Sight */
/** @typedef {import("./chart.js").Chart} Chart */
/** @typedef {import("./paint.js").Paint} Paint */

/** A longer path takes more than its share of time to fill or stroke. */
const SHAPES_A_PATH = 128;
/** Past so many lines in sight, arrows and names would be a thicket. */
const MOST_WITH_ARROWS = 3000;
const MOST_NAMED = 200;
const LEAST_SCALE_NAMED = 0.75;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Sight} sight
 * @param {Chart} chart
 * @param {Paint} paint
 */
export function* drawTerrain(context, sight, chart, paint) {
  const inSight = yield* drawLines(context, sight, chart, paint);
  const moves = inSight.flatMap((pen) => pen.moves);
  if (moves.length <= MOST_WITH_ARROWS) yield* drawArrows(context, sight, chart, inSight);
  if (moves.length <= MOST_NAMED && sight.scale >= LEAST_SCALE_NAMED) {
    nameLines(context, sight, chart, moves, within(sight, chart, paint.states.flat()));
  }
  // From afar, lines that have their states' colours show more than specks would.
  if (paint.scale && chart.dotRadius(sight.scale) < 0.9) return;
  // The first looks matter most, so they go on top.
  const dabs = [...paint.dabs.keys()];
  for (const dab of paint.scale ? dabs : dabs.reverse()) {
    const draw = chart.showsCards(sight.scale) ? drawCards : drawDots;
    yield* draw(context, sight, chart, paint.dabs[dab], within(sight, chart, paint.states[dab]));
  }
}

/**
 * @param {Sight} sight
 * @param {Chart} chart
 * @param {number[]} states
 */
function within({ x, y, scale, width, height }, { plot, deck }, states) {
  const across = width / 2 / scale + deck.cards.size[0];
  const down = height / 2 / scale + deck.cards.size[1];
  return states.filter(
    (it) => Math.abs(plot.x[it] - x) < across && Math.abs(plot.y[it] - y) < down,
  );
}

/**
 * Returns the pens, with only the moves that they drew.
 * @param {CanvasRenderingContext2D} context
 * @param {Sight} sight
 * @param {Chart} chart
 * @param {Paint} paint
 */
function* drawLines(context, sight, chart, paint) {
  const lines = paint.pens.reduce((sum, pen) => sum + pen.moves.length, 0);
  const area = chart.plot.size[0] * chart.plot.size[1] * sight.scale ** 2;
  // Lines fade as they crowd, so that a thicket shows its depth. A rare colour fades less.
  const crowding = (lines * chart.plot.moveLength * sight.scale) / area;
  const thinness = Math.max(0.12, Math.min(1, 0.3 / crowding ** 0.6));
  const weight = chart.showsCards(sight.scale) && lines < 500 ? 1.5 : 1;
  const drawn = [];
  for (const pen of paint.pens) {
    const moves = [];
    const rarity = 8 / Math.sqrt(pen.moves.length);
    Object.assign(context, { strokeStyle: pen.colour, lineWidth: pen.width * weight });
    context.globalAlpha = pen.width > 1 ? 1 : Math.min(0.85, Math.max(0.85 * thinness, rarity));
    context.beginPath();
    for (const move of pen.moves) {
      if (chart.traceMove(context, sight, move) && moves.push(move) % SHAPES_A_PATH === 0) {
        context.stroke();
        context.beginPath();
        yield;
      }
    }
    context.stroke();
    drawn.push({ ...pen, moves });
  }
  context.globalAlpha = 1;
  return drawn;
}

/**
 * Only the moves that have no reverse get one.
 * @param {CanvasRenderingContext2D} context
 * @param {Sight} sight
 * @param {Chart} chart
 * @param {import("./paint.js").Pen[]} pens
 */
function* drawArrows(context, sight, chart, pens) {
  const { lines } = chart.graph.data.moves;
  const arrow = Math.min(10, (chart.plot.moveLength * sight.scale) / 5);
  if (arrow < 4 || chart.dotRadius(sight.scale) < 2.5) return;
  for (const { colour, width, moves } of pens) {
    for (const move of moves) {
      context.fillStyle = colour;
      context.beginPath();
      if (lines[move] % 2 === 1) chart.traceArrow(context, sight, move, arrow + width);
      context.fill();
      if (move % 32 === 0) yield;
    }
  }
}

/**
 * Writes each move's name and cost along its line, unless a card or another name is in the way.
 * @param {CanvasRenderingContext2D} context
 * @param {Sight} sight
 * @param {Chart} chart
 * @param {number[]} moves The last have the first choice.
 * @param {number[]} states
 */
function nameLines(context, sight, chart, moves, states) {
  const { graph, deck } = chart;
  /** @type {import("./data.js").Pair[]} */
  const taken = [];
  deck.theme.setFont(context, 11.5);
  Object.assign(context, { strokeStyle: deck.theme.ground, lineWidth: 4, lineJoin: "round" });
  context.fillStyle = deck.theme.faint;
  for (const move of moves.filter((it) => graph.data.moves.lines[it] > 0).reverse()) {
    const [from, to] = [0, 1].map((share) => chart.along(sight, move, share));
    const [right, down] = [to[0] - from[0], to[1] - from[1]];
    const name = graph.moveName(move) + (graph.hasCosts ? ` (${graph.moveCost(move)})` : "");
    // The name is of one direction only, which a line with no arrow does not show.
    const hasArrow = graph.data.moves.lines[move] % 2 === 1;
    const text = hasArrow ? name : right < 0 ? `← ${name}` : `${name} →`;
    const reach = (context.measureText(text).width / 2 + 4) / Math.hypot(right, down);
    const spots = [-1, -0.5, 0, 0.5, 1].map((at) => chart.along(sight, move, 0.5 + at * reach));
    const isFree = (/** @type {import("./data.js").Pair} */ spot) =>
      chart.stateAt(sight, spot, 4, states) === NONE &&
      taken.every(([x, y]) => Math.hypot(x - spot[0], y - spot[1]) > 22);
    if (!name || reach > 0.5 || !spots.every(isFree)) continue;
    taken.push(...spots);
    context.save();
    context.translate(...spots[2]);
    context.rotate(Math.atan(down / right));
    context.strokeText(text, 0, -10);
    context.fillText(text, 0, -10);
    context.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Sight} sight
 * @param {Chart} chart
 * @param {import("./paint.js").Dab} dab
 * @param {number[]} states
 */
function* drawDots(context, sight, chart, dab, states) {
  const radius = Math.max(chart.dotRadius(sight.scale) * dab.size, dab.size > 1 ? 1 : 0.45);
  context.fillStyle = dab.colour;
  for (let first = 0; first < states.length; first += SHAPES_A_PATH) {
    for (const state of states.slice(first, first + SHAPES_A_PATH)) {
      const [x, y] = chart.pixelOf(sight, state);
      if (radius < 1.6) {
        context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      } else {
        context.beginPath();
        traceDot(context, dab.shape, x, y, radius);
        context.fill();
      }
    }
    yield;
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Sight} sight
 * @param {Chart} chart
 * @param {import("./paint.js").Dab} dab
 * @param {number[]} states
 */
function* drawCards(context, sight, chart, dab, states) {
  const [width, height] = chart.halfSize(sight.scale);
  const pen = Math.max(1, Math.min(2.2 * sight.scale, 2.5)) * dab.pen;
  const corner = dab.outline.includes("rounded") ? 8 * sight.scale : 0;
  const dash = dab.outline.includes("dashed") ? 3 : dab.outline.includes("dotted") ? 1 : 0;
  for (const [done, state] of states.entries()) {
    const [x, y] = chart.pixelOf(sight, state);
    Object.assign(context, { fillStyle: dab.tint, strokeStyle: dab.colour, lineWidth: pen });
    context.setLineDash(dash > 0 ? [dash * pen, 2 * pen] : []);
    context.beginPath();
    context.roundRect(x - width, y - height, 2 * width, 2 * height, corner);
    context.fill();
    if (dab.shape === "doublecircle") {
      const out = 1.7 * pen;
      context.lineWidth = pen * 0.7;
      context.roundRect(
        x - width - out,
        y - height - out,
        2 * (width + out),
        2 * (height + out),
        corner + out,
      );
    }
    context.stroke();
    context.setLineDash([]);
    chart.deck.draw(context, state, [x, y], sight.scale);
    if (done % 8 === 7) yield;
  }
}
