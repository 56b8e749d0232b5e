// What the page says of a state, a move and the game so far.

import { NONE, START } from "./graph.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Remark} Remark */
/** @typedef {import("./graph.js").Graph} Graph */

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * As in `5 moves` or `5 moves, costing 17`.
 * @param {Graph} graph
 * @param {number[]} moves
 */
export function measured(graph, moves) {
  const length = counted(moves.length, "move");
  if (!graph.hasCosts || moves.length === 0) return length;
  const SURE_DIGITS = 12;
  const costs = moves.map((move) => graph.moveCost(move));
  const sum = costs.reduce((total, cost) => total + Number(cost), 0);
  const isRounded =
    Math.abs(sum) >= 10 ** SURE_DIGITS || costs.some((it) => it.length > SURE_DIGITS);
  const total = sum.toLocaleString("en", { maximumSignificantDigits: SURE_DIGITS });
  return `${length}, costing ${isRounded ? "about " : ""}${total}`;
}

/**
 * Short facts about a state.
 * @param {Game} game
 * @param {number} state
 */
export function facts({ graph, hidesAnswers, colour }, state) {
  const { depths, classSizes } = graph.states;
  const said = [`${graph.data.isFolded ? "Class" : "State"} ${graph.ids[state]}`];
  if (classSizes[state] > 1) said.push(`stands for ${counted(classSizes[state], "state")}`);
  if (hidesAnswers) return said;
  said.push(state === START ? "the start" : `${counted(depths[state], "move")} from the start`);
  const shares = graph.data.inks.scales.find((scale) => scale.key === "solutions");
  if (shares && colour === shares.key) said.push(shares.phrases[shares.words[state]]);
  return said;
}

/**
 * A few words on how a state stands, and their tone.
 * @param {Graph} graph
 * @param {number} state
 * @returns {Remark}
 */
export function prospect(graph, state) {
  const left = graph.states.toGoal[state];
  if (left === 0) return { text: "goal", tone: "good" };
  if (graph.isLost(state)) return { text: "no way to a goal", tone: "bad" };
  if (left !== NONE) return { text: `${grouped(left)} to go`, tone: "plain" };
  return { text: graph.data.hasGoal ? "not known" : "", tone: "plain" };
}

/**
 * Where the game stands. With the answers hidden, it says only what a player could see.
 * @param {Game} game
 * @returns {Remark}
 */
export function verdict(game) {
  const { graph, state, step } = game;
  if (game.remark) return game.remark;
  if (graph.isGoal(state)) return { text: praise(game), tone: "good" };
  if (graph.status(state) === "stuck") {
    const { hasGoal } = graph.data;
    const text = `Stuck: no move is left.${hasGoal && step.before ? " Undo, and try another." : ""}`;
    return { text, tone: hasGoal ? "bad" : "plain" };
  }
  if (game.hidesAnswers && !game.wantsHint) {
    return { text: step.before ? "Choose your next move." : "Choose a move.", tone: "plain" };
  }
  if (graph.isLost(state)) return { text: loss(game), tone: "bad" };
  const hint = game.hint();
  if (hint !== undefined) return { text: `Hint: ${graph.moveTitle(hint)}.`, tone: "good" };
  return { text: outlook(game), tone: "plain" };
}

/** @param {Game} game */
function praise(game) {
  const { graph, step } = game;
  if (!step.before) return game.state === START ? "The start is a goal." : "This is a goal.";
  if (!step.isPlayed) return "This is a goal.";
  const [trail, fewest] = [game.trail(), graph.states.toGoal[START]];
  const solved = `Solved in ${measured(graph, trail)}.`;
  const { cheapest, leastCost } = graph.data;
  if (game.hidesAnswers) return solved;
  if (cheapest) return `${solved} The least that it can cost is ${leastCost}.`;
  if (fewest === NONE) return solved;
  if (trail.length === fewest) return `${solved} No solution is shorter.`;
  return `${solved} It can be done in ${grouped(fewest)}.`;
}

/** @param {Game} game */
function loss({ graph, step }) {
  let undos = 0;
  for (let at = step; at.before && graph.isLost(at.state); at = at.before) undos++;
  if (graph.isLost(START)) return "This puzzle has no solution.";
  if (!step.isPlayed) return "No goal can be reached from here.";
  if (undos === 1) return "That move loses: no goal can be reached now. Undo it, and try another.";
  return `No goal can be reached from here. The puzzle was lost ${counted(undos, "move")} ago.`;
}

/** @param {Game} game */
function outlook({ graph, state, wantsHint }) {
  const left = graph.states.toGoal[state];
  if (!graph.data.hasGoal) return "No goal is set, so wander as you like.";
  if (left === NONE) return "The graph is partial, so the shortest way from here is not known.";
  const distance = `${counted(left, "move")} to a goal`;
  if (wantsHint) return `${distance}, by a way that leaves this page.`;
  if (graph.status(state) !== "dead_end") return `${distance}.`;
  return `A dead end, which no solution passes. ${distance}.`;
}
