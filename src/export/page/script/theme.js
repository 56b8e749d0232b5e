// The colours of `page.css`, for drawing on a canvas, and arithmetic on colours.

/** @typedef {import("./data.js").Rgb} Rgb */

/** @param {Rgb} colour */
export function css([red, green, blue]) {
  return `rgb(${red} ${green} ${blue})`;
}

/**
 * @param {string} hex As in `#0B62A4`.
 * @returns {Rgb}
 */
export function rgb(hex) {
  const number = parseInt(hex.slice(1), 16);
  return [number >> 16, (number >> 8) & 255, number & 255];
}

/**
 * @param {Rgb} from
 * @param {Rgb} to
 * @param {number} share
 */
export function mixed(from, to, share) {
  return /** @type {Rgb} */ (from.map((part, at) => Math.round(part + (to[at] - part) * share)));
}

export class Theme {
  isDark = false;
  font = "";
  ground = "";
  paper = "";
  square = "";
  ink = "";
  faint = "";
  rule = "";
  accent = "";
  here = "";
  way = "";
  water = "";
  land = "";

  /** @param {HTMLElement} app */
  read(app) {
    const style = getComputedStyle(app);
    this.isDark = style.colorScheme === "dark";
    this.font = style.fontFamily;
    const names = /** @type {const} */ ([
      "ground",
      "paper",
      "square",
      "ink",
      "faint",
      "rule",
      "accent",
      "here",
      "way",
      "water",
      "land",
    ]);
    for (const name of names) this[name] = style.getPropertyValue(`--${name}`).trim();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} size
   * @param {number} weight
   */
  setFont(context, size, weight = 500) {
    context.font = `${weight} ${size}px ${this.font}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
  }
}
