// Wires the buttons, the menus and the keys to what they do.

import { find, make } from "./dom.js";
import { copyLink } from "./link.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./map.js").MapView} MapView */

const COLOUR_NAMES = new Map([
  ["status", "Status"],
  ["depth", "Depth"],
  ["to_goal", "Distance to a goal"],
  ["solutions", "Share of solutions"],
]);

const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowRight", [1, 0]],
  ["ArrowDown", [0, 1]],
]);

/**
 * @param {ShadowRoot} root
 * @param {Game} game
 * @param {MapView} map
 */
export function wireButtons(root, game, map) {
  const { data } = game.graph;
  const button = (/** @type {string} */ id) => find(root, id, HTMLButtonElement);
  const help = find(root, "help", HTMLDialogElement);
  const actions = {
    undo: () => game.undo(),
    redo: () => game.redo(),
    restart: () => game.restart(),
    hint: () => game.askForHint(),
    shortest: () => game.toggleWay("shortest"),
    cheapest: () => game.toggleWay("cheapest"),
    player: () => game.togglePlayer(),
    answers: () => game.toggleAnswers(),
    structure: () => game.change({ layout: "structure" }),
    depth: () => game.change({ layout: "depth" }),
    link: () => copyLink(game),
    "zoom-in": () => map.zoom(2),
    "zoom-out": () => map.zoom(1 / 2),
    fit: () => map.fit(),
    locate: () => map.locate(),
    "open-help": () => help.showModal(),
    "close-help": () => help.close(),
  };
  for (const [id, action] of Object.entries(actions)) button(id).onclick = action;

  const menu = find(root, "colour", HTMLSelectElement);
  for (const [key, name] of COLOUR_NAMES) {
    const why = new Map(data.inks.absent).get(key);
    const option = make("option", { value: key }, why ? `${name} (${why})` : name);
    menu.append(Object.assign(option, { disabled: Boolean(why) }));
  }
  menu.onchange = () => game.change({ colour: menu.value });

  game.watch(() => {
    const showsWays = data.hasGoal && !game.hidesAnswers;
    // A button that is disabled outright would drop the focus, and the keys with it.
    button("undo").ariaDisabled = `${game.past.length === 0}`;
    button("redo").ariaDisabled = `${game.future.length === 0}`;
    button("hint").hidden = !data.hasGoal;
    button("shortest").hidden = !showsWays;
    button("cheapest").hidden = !showsWays || !data.cheapest;
    for (const id of ["shortest", "cheapest", "structure", "depth"]) {
      button(id).ariaPressed = `${id === game.way || id === game.layout}`;
    }
    button("answers").ariaChecked = `${game.hidesAnswers}`;
    button("player").textContent = game.player ? "Pause" : "Play it";
    find(root, "figures", HTMLElement).hidden = game.hidesAnswers;
    find(root, "colouring", HTMLElement).hidden = game.hidesAnswers;
    menu.value = game.colour;
    if (root.activeElement?.closest("[hidden]"))
      find(root, "app", HTMLElement).focus({ preventScroll: true });
  });
}

/**
 * A key presses the button whose `aria-keyshortcuts` names it.
 * @param {ShadowRoot} root
 * @param {Game} game
 * @param {MapView} map
 */
export function wireKeys(root, game, map) {
  const app = find(root, "app", HTMLElement);
  const buttons = [...root.querySelectorAll("button")];

  /** @param {KeyboardEvent} event */
  const actionOf = ({ key, ctrlKey, metaKey, altKey, shiftKey, target }) => {
    if (target instanceof Element && target.closest("input, select, dialog")) return undefined;
    if (ctrlKey || metaKey || altKey) {
      if (altKey || key.toLowerCase() !== "z") return undefined;
      return shiftKey ? () => game.redo() : () => game.undo();
    }
    if (key === "/") return () => find(root, "search", HTMLElement).focus();
    const arrow = ARROWS.get(key);
    if (arrow && (target === app || target === map.canvas)) {
      const { x, y, scale } = map.camera.aim;
      return () =>
        map.camera.fly({ x: x + (arrow[0] * 120) / scale, y: y + (arrow[1] * 120) / scale });
    }
    const move = game.graph.movesFrom(game.state)[Number(key) - 1];
    if (move !== undefined) return () => game.play([move]);
    const isNamed = (/** @type {HTMLElement} */ it) =>
      it.ariaKeyShortcuts?.toLowerCase().split(" ").includes(key.toLowerCase());
    const button = buttons.find((it) => isNamed(it) && !it.hidden);
    return button && (() => button.click());
  };

  app.addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    // A notebook has meanings of its own for the same keys.
    event.stopPropagation();
    action();
  });
}
