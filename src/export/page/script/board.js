// Draws a board, whose top left corner is at the origin.

import { css, mixed } from "./theme.js";

/** @typedef {import("./data.js").Cards} Cards */
/** @typedef {import("./data.js").Pair} Pair */
/** @typedef {import("./data.js").Tile} Tile */
/** @typedef {import("./theme.js").Theme} Theme */
/** @typedef {{column: number, row: number, tile: number}} Cell */
/** @typedef {Cell[]} Piece Its first cell is the first in reading order. */

/** @type {Pair} */
export const NO_SHIFT = [0, 0];
const BESIDE = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
];

/**
 * The pieces. A square that is no part of a joined piece counts as one of its own.
 * @param {Cards} cards
 * @param {number[][]} rows
 */
export function piecesOf(cards, rows) {
  const taken = rows.map((tiles) => tiles.map((tile) => !cards.tiles[tile].fill));
  /** @type {Piece[]} */
  const pieces = [];
  rows.forEach((tiles, row) =>
    tiles.forEach((tile, column) => {
      if (taken[row][column]) return;
      taken[row][column] = true;
      const piece = [{ column, row, tile }];
      for (const cell of piece) {
        BESIDE.forEach(([right, down], side) => {
          const [x, y] = [cell.column + right, cell.row + down];
          if (cards.tiles[cell.tile].sides[side] || taken[y]?.[x] !== false) return;
          taken[y][x] = true;
          piece.push({ column: x, row: y, tile: rows[y][x] });
        });
      }
      pieces.push(piece);
    }),
  );
  return pieces;
}

/** @param {Piece} piece */
export function placeOf([first]) {
  return `${first.column},${first.row}`;
}

/**
 * The joined pieces that stand elsewhere on the second board: by the place of each on the first,
 * how many squares it goes across and down.
 * @param {Cards} cards
 * @param {number[][]} from
 * @param {number[][]} to
 */
export function slidesBetween(cards, from, to) {
  const moved = (/** @type {number[][]} */ rows, /** @type {number[][]} */ other) =>
    piecesOf(cards, rows)
      .filter((piece) => cards.tiles[piece[0].tile].isPiece)
      .filter((piece) => piece.some(({ row, column, tile }) => other[row]?.[column] !== tile));
  const shape = (/** @type {Piece} */ piece) => piece.map((cell) => cell.tile).join();
  const arrivals = new Map(moved(to, from).map((piece) => [shape(piece), piece[0]]));
  /** @type {Map<string, Pair>} */
  const slides = new Map();
  for (const piece of moved(from, to)) {
    const [old, now] = [piece[0], arrivals.get(shape(piece))];
    if (now) slides.set(placeOf(piece), [now.column - old.column, now.row - old.row]);
  }
  return slides;
}

/**
 * Makes a piece's shape the path.
 * @param {CanvasRenderingContext2D} context
 * @param {Cards} cards
 * @param {Piece} piece
 * @param {number} inset
 * @param {Pair} shift In squares.
 */
function tracePiece(context, cards, piece, inset, shift) {
  const [width, height] = cards.square;
  context.beginPath();
  for (const { column, row, tile } of piece) {
    const { sides, isPiece } = cards.tiles[tile];
    const [left, top, right, bottom] = sides.map((isEdge) => (isEdge ? inset : 0));
    const radius = (isPiece ? 5 : 2.5) - inset;
    const radii = [0, 1, 2, 3].map((side) => (sides[side] && sides[(side + 1) % 4] ? radius : 0));
    const [x, y] = [(column + shift[0]) * width + left, (row + shift[1]) * height + top];
    context.roundRect(x, y, width - left - right, height - top - bottom, radii);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Cards} cards
 * @param {number[][]} rows
 * @param {Theme} theme
 * @param {boolean} isFine Whether outlines and captions would be large enough to see.
 * @param {Map<string, Pair>} [shifts] Pieces to draw away from their places.
 */
export function drawBoard(context, cards, rows, theme, isFine, shifts) {
  const pieces = piecesOf(cards, rows);
  const isShifted = (/** @type {Piece} */ piece) => Number(shifts?.has(placeOf(piece)));
  if (shifts) pieces.sort((a, b) => isShifted(a) - isShifted(b));
  if (isFine) theme.setFont(context, 13, 600);
  for (const piece of pieces) {
    const tile = cards.tiles[piece[0].tile];
    const shift = shifts?.get(placeOf(piece)) ?? NO_SHIFT;
    const fill = tile.fill ?? [0, 0, 0];
    const isBare = !tile.isPiece && fill.every((part) => part === 255);
    const hasRim = isFine && !isBare;
    if (hasRim) {
      const isLostInDark = theme.isDark && Math.max(...fill) < 80;
      context.fillStyle = isLostInDark ? theme.faint : css(mixed(fill, tile.pen, 0.4));
      tracePiece(context, cards, piece, tile.isPiece ? 0.8 : 0.4, shift);
      context.fill();
    }
    context.fillStyle = isBare ? theme.square : css(fill);
    tracePiece(context, cards, piece, tile.isPiece ? 1.4 : hasRim ? 0.9 : 0.6, shift);
    context.fill();
    if (isFine && tile.caption && !(isBare && tile.caption === ".")) {
      const [column, row] = middleOf(piece);
      const [width, height] = cards.square;
      const [x, y] = [(column + shift[0] + 0.5) * width, (row + shift[1] + 0.5) * height];
      context.fillStyle = isBare ? theme.ink : tile.isDark ? "#fff" : "#1c232b";
      context.fillText(tile.caption, x, y + 0.7, width - 4);
    }
  }
}

/**
 * Shades the place that a piece would slide to, and points there.
 * @param {CanvasRenderingContext2D} context
 * @param {Cards} cards
 * @param {Piece} piece
 * @param {Pair} shift
 * @param {Theme} theme
 */
export function markSlide(context, cards, piece, shift, theme) {
  context.save();
  tracePiece(context, cards, piece, 0.8, shift);
  Object.assign(context, { fillStyle: theme.accent, globalAlpha: 0.3 }).fill();
  const [x, y] = middleOf(piece).map((at, axis) => (at + 0.5) * cards.square[axis]);
  const [right, down] = shift.map((by, axis) => by * cards.square[axis]);
  const length = Math.hypot(right, down);
  if (length > 0) {
    context.translate(x, y);
    context.rotate(Math.atan2(down, right));
    const arrow = new Path2D(`M7 0H${length}m-4.5-4.5l4.5 4.5-4.5 4.5`);
    Object.assign(context, { globalAlpha: 1, lineCap: "round", lineJoin: "round" });
    Object.assign(context, { strokeStyle: theme.paper, lineWidth: 3.6 }).stroke(arrow);
    Object.assign(context, { strokeStyle: theme.accent, lineWidth: 2 }).stroke(arrow);
  }
  context.restore();
}

/**
 * The middle of a rectangle, or the first square of any other shape.
 * @param {Piece} piece
 */
function middleOf(piece) {
  const [first] = piece;
  const right = piece.reduce((most, cell) => Math.max(most, cell.column), 0);
  const bottom = piece.reduce((most, cell) => Math.max(most, cell.row), 0);
  const isRectangle = (right - first.column + 1) * (bottom - first.row + 1) === piece.length;
  if (!isRectangle) return [first.column, first.row];
  return [(first.column + right) / 2, (first.row + bottom) / 2];
}
