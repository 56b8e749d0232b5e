// Finds states by id, by label or by status.

import { find, make } from "./dom.js";
import { counted, facts, grouped } from "./words.js";

const MOST_LISTED = 30;

/** @param {string} text */
function squeezed(text) {
  return text.toLowerCase().replace(/\s+/g, "");
}

export class Search {
  /**
   * @param {ShadowRoot} root
   * @param {import("./game.js").Game} game
   * @param {import("./card.js").Deck} deck
   * @param {() => void} onPick
   */
  constructor(root, game, deck, onPick) {
    this.game = game;
    this.deck = deck;
    this.input = find(root, "search", HTMLInputElement);
    this.popup = find(root, "results", HTMLElement);
    this.list = find(root, "found", HTMLElement);
    this.tally = find(root, "tally", HTMLElement);
    this.onPick = onPick;
    /** @type {string[] | null} */
    this.keys = null;
    /** @type {number[]} */
    this.listed = [];
    this.active = 0;
    this.input.oninput = this.input.onfocus = () => this.#look();
    this.input.onblur = () => this.#setOpen(false);
    this.input.onkeydown = (event) => this.#press(event);
    // The box would lose the focus, and close the list, before a click on it arrived.
    this.popup.onmousedown = (event) => event.preventDefault();
  }

  /**
   * Whole labels come first, then an id, a status, and parts of labels. Case and spaces do not count.
   * @param {string} query
   */
  #matches(query) {
    const { graph, hidesAnswers } = this.game;
    const keys = (this.keys ??= graph.states.labels.map(squeezed));
    const states = [...(this.game.seen() ?? keys.keys())];
    const id = /^(?:#|state|class)?(\d+)$/.exec(query)?.[1];
    const status = graph.data.statuses.findIndex((name) => name.replace("_", "") === query);
    return new Set([
      ...states.filter((state) => keys[state] === query),
      ...states.filter((state) => graph.ids[state] === Number(id)),
      ...states.filter((state) => !hidesAnswers && graph.states.statuses[state] === status),
      ...states.filter((state) => keys[state].includes(query)),
    ]);
  }

  #look() {
    const query = squeezed(this.input.value);
    const found = query ? [...this.#matches(query)] : [];
    this.listed = found.slice(0, MOST_LISTED);
    this.list.replaceChildren(...this.listed.map((state, at) => this.#option(state, at)));
    const among = this.game.hidesAnswers ? " among those seen so far" : "";
    const part = found.length > MOST_LISTED ? `; these are the first ${grouped(MOST_LISTED)}` : "";
    const example = this.game.graph.states.labels[this.game.state];
    this.tally.textContent = query
      ? `${counted(found.length, "state")} found${among}${part}`
      : `Type a state’s number, a status such as “goal”, or part of a label such as ${example}`;
    this.#setOpen(true);
    this.#activate(0);
  }

  /**
   * @param {number} state
   * @param {number} position
   */
  #option(state, position) {
    const { game, deck } = this;
    const label = make("b", {}, game.graph.states.labels[state]);
    const words = make("span", {}, label, make("small", {}, facts(game, state).join(" · ")));
    const option = make("li", { role: "option", id: `found-${position}` }, words);
    if (deck.hasPictures) option.prepend(deck.thumbnail(state, 80, 44));
    option.onclick = () => this.#pick(state);
    return option;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { length } = this.listed;
    if (event.key === "Escape") this.#setOpen(false);
    else if (length === 0 || event.isComposing) return;
    else if (event.key === "Enter") this.#pick(this.listed[this.active]);
    else if (event.key === "ArrowDown") this.#activate((this.active + 1) % length);
    else if (event.key === "ArrowUp") this.#activate((this.active + length - 1) % length);
    else return;
    event.preventDefault();
  }

  /** @param {number} position */
  #activate(position) {
    this.active = position;
    [...this.list.children].forEach((option, at) => (option.ariaSelected = `${at === position}`));
    this.list.children[position]?.scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", `found-${position}`);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.popup.hidden = !isOpen;
    this.input.ariaExpanded = `${isOpen}`;
  }

  /** @param {number} state */
  #pick(state) {
    this.input.value = "";
    this.game.pick(state);
    this.onPick();
  }
}
