// Says what the map's colours and shapes mean.

import { blank, make } from "./dom.js";
import { LOOK, traceDot } from "./paint.js";
import { css } from "./theme.js";

/** @typedef {import("./paint.js").Paint} Paint */

const WHILE_HIDDEN = new Map([
  [LOOK.bold, "visited"],
  [LOOK.live, "not visited yet"],
]);

/**
 * @param {import("./game.js").Game} game
 * @param {Paint} paint
 */
export function legendOf(game, paint) {
  const { scale, theme, dabs, states, pens } = paint;
  const { looks, shades } = game.graph.data.inks;
  const entries = looks.flatMap(({ meaning }, look) => {
    const text = (game.hidesAnswers && WHILE_HIDDEN.get(look)) || meaning;
    return states[look].length > 0 ? [entry(stateSample(dabs[look]), text)] : [];
  });
  if (scale?.noValue) entries.push(entry(stateSample(dabs[looks.length]), scale.noValue));
  const inked = pens.filter((pen) => pen.colour === theme.ink).reverse();
  inked.forEach(({ width }, at) => {
    entries.push(entry(lineSample(theme.ink, width), looks[LOOK.bold + at].meaning));
  });
  if (game.step.before) entries.push(entry(lineSample(theme.here), "moves so far"));
  if (game.way) entries.push(entry(lineSample(theme.way), `${game.way} way on`));
  const list = make("ul", {}, ...entries);
  if (!scale) return [list];

  const ramp = make("div", { class: "ramp" });
  ramp.style.background = `linear-gradient(to right, ${shades.map(css).join()})`;
  const ticks = scale.ticks.map(([level, text]) => {
    const tick = make("span", {}, text);
    Object.assign(tick.style, { left: `${100 * level}%`, translate: `${-100 * level}%` });
    return tick;
  });
  const caveat = scale.caveat ? [make("p", {}, scale.caveat)] : [];
  const title = make("strong", {}, scale.title);
  return [title, ramp, make("div", { class: "ticks" }, ...ticks), list, ...caveat];
}

/**
 * @param {HTMLElement[]} sample
 * @param {string} text
 */
function entry(sample, text) {
  return make("li", {}, ...sample, text);
}

/**
 * As a dot and as a card. The style shows whichever the map does.
 * @param {import("./paint.js").Dab} dab
 */
function stateSample({ colour, tint, shape, outline, size, pen }) {
  const canvas = make("canvas", { "aria-hidden": "true" });
  const context = blank(canvas, 16, 16);
  context.fillStyle = colour;
  traceDot(context, shape, 8, 8, size > 1 ? 5 : 4);
  context.fill();
  const card = make("b");
  const isDouble = shape === "doublecircle";
  Object.assign(card.style, {
    background: tint,
    borderColor: colour,
    borderStyle: isDouble ? "double" : (/dashed|dotted/.exec(outline)?.[0] ?? "solid"),
    borderWidth: `${isDouble ? 4 : 1.5 * pen}px`,
    borderRadius: outline.includes("rounded") ? "4px" : "0",
  });
  return [canvas, card];
}

/**
 * @param {string} colour
 * @param {number} width
 */
function lineSample(colour, width = 3) {
  const sample = make("i");
  Object.assign(sample.style, { background: colour, height: `${width}px` });
  return [sample];
}
