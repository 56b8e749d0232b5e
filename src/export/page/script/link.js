// Keeps the state and the choices in the address, as in `#state=12&color=depth&answers=hidden`.

import { START } from "./graph.js";

/** @typedef {import("./game.js").Game} Game */

/**
 * The part of a link after the `#`. It names only what differs from how the page opens.
 * @param {Game} game
 */
export function fragmentOf({ graph, state, colour, layout, hidesAnswers }) {
  const fields = new URLSearchParams();
  if (state !== START) fields.set("state", `${graph.ids[state]}`);
  if (colour !== graph.data.inks.first) fields.set("color", colour.replace("_", "-"));
  if (layout !== graph.data.plots.first) fields.set("layout", layout);
  if (hidesAnswers !== graph.data.hidesAnswers) {
    fields.set("answers", hidesAnswers ? "hidden" : "shown");
  }
  return fields.toString();
}

/**
 * Does what an address says, and says whether it names a state that the page has.
 * @param {Game} game
 * @param {string} address
 */
export function followLink(game, address) {
  const fields = new URLSearchParams(new URL(address).hash.slice(1));
  const { inks, plots, hidesAnswers } = game.graph.data;
  const [id, layout, answers] = ["state", "layout", "answers"].map((name) => fields.get(name));
  const colours = ["status", ...inks.scales.map((scale) => scale.key)];
  game.change({
    colour: colours.find((key) => key === fields.get("color")?.replace("-", "_")) ?? inks.first,
    layout: layout === "depth" || layout === "structure" ? layout : plots.first,
    hidesAnswers: answers ? answers === "hidden" : hidesAnswers,
    way: null,
  });
  const state = game.graph.ids.indexOf(Number(id));
  if (state >= 0) game.pick(state);
  else game.change({ remark: { text: `This page has no state ${id}.`, tone: "bad" } });
  return id !== null && state >= 0;
}

/** @param {Game} game */
export function keepAddress(game) {
  let timer = 0;
  const write = () => {
    const address = Object.assign(new URL(location.href), { hash: fragmentOf(game) });
    try {
      history.replaceState(null, "", address);
    } catch {
      // A sandboxed frame may not change its address, and nothing depends on that.
    }
  };
  // Browsers refuse an address that changes as fast as a held key.
  game.watch(() => {
    window.clearTimeout(timer);
    timer = window.setTimeout(write, 120);
  });
}

/** @param {Game} game */
export async function copyLink(game) {
  const { href } = Object.assign(new URL(location.href), { hash: fragmentOf(game) });
  let text = "A link to this state has been copied.";
  try {
    await navigator.clipboard.writeText(href);
  } catch {
    text = `Copy this link: ${href}`;
  }
  game.change({ remark: { text, tone: "plain" } });
}
