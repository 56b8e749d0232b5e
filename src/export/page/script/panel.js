// The words and buttons beside the map: how the game stands, its moves, and the way on.

import { find, make } from "./dom.js";
import { NONE } from "./graph.js";
import { counted, facts, grouped, measured, prospect, verdict } from "./words.js";

/** A list shows this many items, and as many again each time that more are asked for. */
const ITEMS_AT_ONCE = 150;

export class Panel {
  /**
   * @param {ShadowRoot} root
   * @param {import("./game.js").Game} game
   * @param {import("./card.js").Deck} deck
   * @param {(state: number) => void} pointAt
   */
  constructor(root, game, deck, pointAt) {
    this.root = root;
    this.game = game;
    this.deck = deck;
    this.pointAt = pointAt;
    find(root, "forbidden", HTMLDetailsElement).open = game.graph.data.opensForbidden;
    game.watch(() => this.#update());
  }

  /** @param {string} id */
  #part(id) {
    return find(this.root, id, HTMLElement);
  }

  #update() {
    const { game, deck } = this;
    const focusedList = this.root.activeElement?.closest("#moves, #way-moves");
    const { text, tone } = verdict(game);
    Object.assign(this.#part("verdict"), { textContent: text, className: tone });
    this.#part("label").textContent = game.graph.states.labels[game.state];
    this.#part("facts").textContent = facts(game, game.state).join(" · ");
    const { onlyGoal } = game.graph.data;
    const showsAim = game.hidesAnswers && onlyGoal !== null;
    this.#part("aim").hidden = !showsAim;
    if (showsAim) this.#part("aim").replaceChildren("The goal", deck.thumbnail(onlyGoal, 170, 64));
    this.#listMoves();
    this.#listForbidden();
    this.#listWay();
    this.#listTrail();
    if (focusedList) {
      // The button that was pressed has gone, and would take the keyboard's place with it.
      (focusedList.querySelector("button") ?? this.#part("app")).focus({ preventScroll: true });
    }
  }

  #listMoves() {
    const { graph, state } = this.game;
    const [moves, missing] = [graph.movesFrom(state), graph.states.movesMissing[state]];
    const hint = this.game.hint();
    this.#part("moves-title").textContent =
      counted(moves.length, "legal move") + (missing === 0 ? "" : " in this page");
    fillList(this.#part("moves"), moves, (move, at) => this.#moveButton(move, at, move === hint));
    const more = `${counted(missing, "more move")} from here ${missing === 1 ? "is" : "are"}`;
    this.#part("missing").hidden = missing === 0;
    this.#part("missing").textContent =
      missing < 0 ? "The graph was not explored past this state." : `${more} not in this page.`;
  }

  /**
   * @param {number} move
   * @param {number} position
   * @param {boolean} isHinted
   */
  #moveButton(move, position, isHinted) {
    const { game, deck } = this;
    const { graph } = game;
    const target = graph.targets[move];
    const notes = graph.hasCosts ? [make("span", {}, `costs ${graph.moveCost(move)}`)] : [];
    if (!game.hidesAnswers && graph.data.hasGoal) {
      const { text, tone } = prospect(graph, target);
      const { toGoal } = graph.states;
      const isNearer = toGoal[target] !== NONE && toGoal[target] < toGoal[game.state];
      const loses = graph.isLost(target) && !graph.isLost(game.state);
      notes.push(make("span", { class: isNearer ? "good" : tone }, loses ? "loses" : text));
    }
    if (game.step.before?.state === target) notes.push(make("span", {}, "goes back"));
    const words = [make("b", {}, graph.moveTitle(move)), make("small", {}, ...notes)];
    if (!deck.hasPictures && graph.moveName(move)) {
      words.splice(1, 0, make("small", {}, `to ${graph.states.labels[target]}`));
    }
    const button = this.#playing([move], make("span", {}, ...words));
    if (deck.hasPictures) button.prepend(deck.thumbnail(target, 104, 50));
    if (position < 9) button.append(make("kbd", { "aria-hidden": "true" }, `${position + 1}`));
    button.classList.toggle("hinted", isHinted);
    return button;
  }

  /**
   * A button that makes moves, and marks on the map where they end.
   * @param {number[]} moves
   * @param {Node | string} content
   */
  #playing(moves, content) {
    const button = make("button", {}, content);
    const end = this.game.graph.targets[moves[moves.length - 1]];
    button.onclick = () => this.game.play(moves);
    button.onpointermove = () => this.pointAt(end);
    button.onpointerleave = () => this.pointAt(NONE);
    return button;
  }

  #listForbidden() {
    const breaches = this.game.graph.breachesFrom(this.game.state);
    this.#part("forbidden").hidden = breaches.length === 0;
    this.#part("forbidden-title").textContent = counted(breaches.length, "forbidden move");
    fillList(this.#part("forbidden-moves"), breaches, ({ name, rule, card }) => {
      const words = make("span", {}, make("b", {}, name), make("small", { class: "bad" }, rule));
      const picture = this.deck.hasPictures ? [this.deck.thumbnail(card, 104, 50)] : [];
      return make("div", {}, ...picture, words);
    });
  }

  #listWay() {
    const { graph, way, state } = this.game;
    const moves = this.game.wayOn();
    const isKnown = graph.states.toGoal[state] !== NONE;
    let summary = isKnown ? "it leaves this page" : "none is known";
    if (graph.isLost(state)) summary = "there is none";
    if (graph.isGoal(state)) summary = "this is a goal";
    if (moves.length > 0) summary = measured(graph, moves);
    this.#part("way").hidden = !way;
    this.#part("way-title").textContent = `The ${way} way on: ${summary}`;
    this.#part("player").hidden = moves.length === 0;
    fillList(this.#part("way-moves"), moves, (move, at) =>
      this.#playing(moves.slice(0, at + 1), graph.moveTitle(move)),
    );
  }

  #listTrail() {
    const { graph, step } = this.game;
    const moves = this.game.trail();
    this.#part("trail").hidden = moves.length === 0;
    const lead = step.isPlayed ? "So far" : "One way here";
    this.#part("trail-title").textContent = `${lead}: ${measured(graph, moves)}`;
    fillList(this.#part("trail-moves"), moves, (move) => graph.moveTitle(move));
  }
}

/**
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item, position: number) => Node | string} render
 * @param {number} most
 */
function fillList(list, items, render, most = ITEMS_AT_ONCE) {
  list.replaceChildren(...items.slice(0, most).map((it, at) => make("li", {}, render(it, at))));
  if (items.length <= most) return;
  const more = make("button", {}, `Show more of the other ${grouped(items.length - most)}`);
  more.onclick = () => {
    fillList(list, items, render, 2 * most);
    (
      list.children[most].querySelector("button") ??
      list.closest("details")?.querySelector("summary")
    )?.focus();
  };
  list.append(make("li", { class: "more" }, more));
}
