// Draws a river, whose top left corner is at the origin.

/** @typedef {import("./data.js").Bank} Bank */
/** @typedef {import("./data.js").Cards} Cards */
/** @typedef {import("./data.js").Seat} Seat */

/**
 * @typedef {object} Crossing
 * @property {Bank[]} [from] The banks before the move that is under way.
 * @property {number} [left] The share of that move that is still to go.
 * @property {Map<Seat, number>} [load] Who has been chosen to cross.
 */

const KIND_COLOURS = [
  "#2f6fb7",
  "#c9503c",
  "#b9770e",
  "#2e8555",
  "#8256b5",
  "#b5487f",
  "#177e89",
  "#6b7280",
];

/**
 * @param {Cards} cards
 * @param {number} place
 */
export function shoreOf(cards, place) {
  return place * (cards.bank[0] + cards.water);
}

/** @param {Bank[]} banks */
export function boatPlace(banks) {
  return banks.findIndex((bank) => bank.boat);
}

/**
 * How many sit in a seat.
 * @param {Bank} bank
 * @param {Seat} seat
 */
export function seated(bank, seat) {
  const count = bank.counts[seat.traveller] ?? 0;
  return seat.isShared ? count : Number(count > seat.rank);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Cards} cards
 * @param {Bank[]} banks
 * @param {import("./theme.js").Theme} theme
 * @param {boolean} isFine Whether names would be large enough to read.
 * @param {Crossing} crossing
 */
export function drawRiver(context, cards, banks, theme, isFine, crossing) {
  const { from = banks, left = 0, load } = crossing;
  const [width, height] = cards.bank;
  context.fillStyle = theme.land;
  context.beginPath();
  context.roundRect(0, 0, shoreOf(cards, banks.length - 1) + width, height, 5);
  context.fill();
  context.fillStyle = theme.water;
  for (let place = 1; place < banks.length; place++) {
    context.fillRect(shoreOf(cards, place) - cards.water, 0, cards.water, height);
  }
  const [was, now] = [boatPlace(from), boatPlace(banks)];
  const mooring = (/** @type {number} */ place) =>
    place === 0 ? width + 17 : shoreOf(cards, place) - 17;
  drawBoat(context, mooring(now) + (mooring(was) - mooring(now)) * left, height / 2);

  if (isFine) theme.setFont(context, 13, 600);
  banks.forEach((bank, place) => {
    for (const seat of cards.seats.filter((it) => seated(bank, it) > 0)) {
      const isArriving = place === now && seated(from[place], seat) === 0;
      const x = shoreOf(cards, isArriving ? place + (was - place) * left : place) + seat.x;
      const chosen = place === now ? (load?.get(seat) ?? 0) : 0;
      context.beginPath();
      context.roundRect(x + 1, seat.y + 1, seat.width - 2, cards.seatHeight - 2, cards.seatHeight);
      if (chosen > 0) {
        Object.assign(context, { strokeStyle: theme.ink, lineWidth: 4.5 }).stroke();
        Object.assign(context, { strokeStyle: theme.paper, lineWidth: 2 }).stroke();
      }
      context.fillStyle = KIND_COLOURS[seat.kind % KIND_COLOURS.length];
      context.fill();
      if (!isFine) continue;
      const number = chosen > 0 ? ` ${chosen}/${seated(bank, seat)}` : ` ×${seated(bank, seat)}`;
      const text = seat.name + (seat.isShared ? number : "");
      context.fillStyle = "#fff";
      context.fillText(
        text,
        x + seat.width / 2,
        seat.y + cards.seatHeight / 2 + 0.5,
        seat.width - 8,
      );
    }
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 */
function drawBoat(context, x, y) {
  context.save();
  context.translate(x, y);
  context.fillStyle = "#7a4a24";
  context.fill(new Path2D("M-15 4H15Q12 13 7 13H-7Q-12 13-15 4ZM-2-14H0V4H-2Z"));
  context.fillStyle = "#fff";
  context.fill(new Path2D("M1-14Q9-7 12 2H1ZM-3-9V2H-11Z"));
  context.restore();
}
