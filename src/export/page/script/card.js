// Draws a state: its board or river, and any lines of text under that.

import { drawBoard } from "./board.js";
import { runningSums } from "./data.js";
import { blank, make } from "./dom.js";
import { drawRiver, shoreOf } from "./river.js";

/**
 * @typedef {object} Scene
 * @property {number[][]} rows
 * @property {import("./data.js").Bank[]} banks
 * @property {string[]} lines
 * @property {number} left Of the board or the river, from the middle of the card.
 * @property {number} top
 */

/** @typedef {import("./river.js").Crossing & {shifts?: Map<string, import("./data.js").Pair>}} Motion */

/** Below this scale, text is a smudge. */
const LEGIBLE = 0.36;

export class Deck {
  /**
   * @param {import("./data.js").Cards} cards
   * @param {import("./theme.js").Theme} theme
   */
  constructor(cards, theme) {
    this.cards = cards;
    this.theme = theme;
    this.firstItems = runningSums(cards.counts);
    this.hasPictures = cards.strips.some((strip) => !("text" in strip));
    const [shorter, longer] = [Math.min(...cards.size), Math.max(...cards.size)];
    /** The least scale at which a card says more than a dot. */
    this.leastScale = this.hasPictures ? Math.max(0.12, 22 / longer, 9 / shorter) : 0.45;
  }

  /** @param {number} card A state, or the card of a forbidden one. */
  scene(card) {
    const { cards } = this;
    /** @type {Scene} */
    const scene = { rows: [], banks: [], lines: [], left: 0, top: 0 };
    for (let item = this.firstItems[card]; item < this.firstItems[card + 1]; item++) {
      const strip = cards.strips[cards.items[item]];
      if ("tiles" in strip) scene.rows.push(strip.tiles);
      else if ("text" in strip) scene.lines.push(strip.text);
      else scene.banks.push(strip);
    }
    const river = scene.banks.length > 0 ? shoreOf(cards, scene.banks.length) - cards.water : 0;
    scene.left = -(river + (scene.rows[0]?.length ?? 0) * cards.square[0]) / 2;
    scene.top = -(this.#pictureHeight(scene) + scene.lines.length * cards.lineHeight) / 2;
    return scene;
  }

  /** @param {Scene} scene */
  #pictureHeight({ rows, banks }) {
    return banks.length > 0 ? this.cards.bank[1] : rows.length * this.cards.square[1];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} card
   * @param {import("./data.js").Pair} middle
   * @param {number} scale
   * @param {Motion} motion
   */
  draw(context, card, [x, y], scale, motion = {}) {
    const { cards, theme } = this;
    const [scene, isFine] = [this.scene(card), scale >= LEGIBLE];
    context.save();
    context.translate(x, y);
    context.scale(scale, scale);
    context.translate(scene.left, scene.top);
    if (scene.banks.length > 0) drawRiver(context, cards, scene.banks, theme, isFine, motion);
    else drawBoard(context, cards, scene.rows, theme, isFine, motion.shifts);
    if (isFine && scene.lines.length > 0) {
      theme.setFont(context, 13.5);
      context.fillStyle = theme.ink;
      scene.lines.forEach((text, line) => {
        const middle = this.#pictureHeight(scene) + (line + 0.55) * cards.lineHeight;
        context.fillText(text, -scene.left, middle, cards.size[0] - 12);
      });
    }
    context.restore();
  }

  /**
   * A small drawing that fits in a box.
   * @param {number} card
   * @param {number} width
   * @param {number} height
   */
  thumbnail(card, width, height) {
    const [across, down] = this.cards.size;
    const scale = Math.min(1, width / across, height / down);
    const size = [Math.ceil(across * scale), Math.ceil(down * scale)];
    const canvas = make("canvas", { "aria-hidden": "true" });
    Object.assign(canvas.style, { width: `${size[0]}px`, height: `${size[1]}px` });
    this.draw(blank(canvas, size[0], size[1]), card, [size[0] / 2, size[1] / 2], scale);
    return canvas;
  }
}
