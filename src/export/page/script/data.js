// What the Rust side writes into the page. `data.rs` and the files beside it say what each field means.

/** @typedef {[number, number]} Pair */
/** @typedef {[number, number, number]} Rgb */

/**
 * @typedef {object} Tile
 * @property {string} caption
 * @property {Rgb | null} fill
 * @property {Rgb} pen
 * @property {boolean[]} sides
 * @property {boolean} isPiece
 * @property {boolean} isDark
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} traveller
 * @property {number} kind
 * @property {number} rank
 * @property {boolean} isShared
 * @property {number} x
 * @property {number} y
 * @property {number} width
 */

/** @typedef {{counts: number[], boat: boolean}} Bank */

/**
 * @typedef {object} Cards
 * @property {({tiles: number[]} | Bank | {text: string})[]} strips
 * @property {Tile[]} tiles
 * @property {number[]} counts
 * @property {number[]} items
 * @property {Seat[]} seats
 * @property {string[]} places
 * @property {Pair} size
 * @property {Pair} square
 * @property {Pair} bank
 * @property {number} water
 * @property {number} seatHeight
 * @property {number} lineHeight
 */

/**
 * @typedef {object} StateTable
 * @property {number[]} idSteps
 * @property {string[]} labels
 * @property {number[]} statuses
 * @property {number[]} looks
 * @property {number[]} depths
 * @property {number[]} toGoal
 * @property {number[]} moveCounts
 * @property {number[]} movesMissing
 * @property {number[]} classSizes
 */

/**
 * @typedef {object} Scale
 * @property {string} key
 * @property {string} title
 * @property {string | null} caveat
 * @property {string | null} noValue
 * @property {[number, string][]} ticks
 * @property {number[]} levels
 * @property {number[]} widths
 * @property {string[]} phrases
 * @property {number[]} words
 */

/**
 * @typedef {object} Inks
 * @property {{meaning: string, fill: string, pen: string, outline: string, shape: string}[]} looks
 * @property {Rgb[]} shades
 * @property {Rgb} noValue
 * @property {Scale[]} scales
 * @property {[string, string][]} absent
 * @property {string} first
 */

/** @typedef {{x: number[], y: number[], size: Pair, moveLength: number, runsAcross: boolean}} Plot */
/** @typedef {{from: number, name: string, rule: string, card: number}} Breach */

/**
 * @typedef {object} PageData
 * @property {string} title
 * @property {string[]} subtitles
 * @property {string} figures
 * @property {string[]} leftOut
 * @property {[string, string][]} symbols
 * @property {boolean} hasGoal
 * @property {boolean} isFolded
 * @property {number | null} onlyGoal
 * @property {string | null} leastCost
 * @property {boolean} hidesAnswers
 * @property {boolean} opensForbidden
 * @property {string | null} font
 * @property {string[]} statuses
 * @property {StateTable} states
 * @property {{leaps: number[], lines: number[], kinds: number[], names: string[], costs: string[]}} moves
 * @property {Breach[]} forbidden
 * @property {number[]} shortest
 * @property {number[] | null} cheapest
 * @property {Cards} cards
 * @property {Inks} inks
 * @property {{structure: Plot, depth: Plot, first: "structure" | "depth"}} plots
 */

/**
 * @param {string} packed JSON, deflated, in base 64
 * @returns {Promise<PageData>}
 */
export function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const inflater = new DecompressionStream("deflate");
  return new Response(new Response(bytes).body?.pipeThrough(inflater)).json();
}

/**
 * Zero, and then the sum up to and including each number.
 * @param {number[]} numbers
 */
export function runningSums(numbers) {
  const sums = new Uint32Array(numbers.length + 1);
  numbers.forEach((number, at) => (sums[at + 1] = sums[at] + number));
  return sums;
}
