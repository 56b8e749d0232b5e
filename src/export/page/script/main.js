// Starts each page that is in the document. Each has a shadow root, so several can share one.

import { Deck } from "./card.js";
import { wireButtons, wireKeys } from "./controls.js";
import { unpack } from "./data.js";
import { find, make } from "./dom.js";
import { Game } from "./game.js";
import { Graph } from "./graph.js";
import { followLink, keepAddress } from "./link.js";
import { MapView } from "./map.js";
import { Panel } from "./panel.js";
import { Search } from "./search.js";
import { Stage } from "./stage.js";
import { Theme } from "./theme.js";

/**
 * @param {ShadowRoot} root
 * @param {import("./data.js").PageData} data
 */
function writeHeading(root, data) {
  const write = (/** @type {string} */ id, /** @type {string} */ text) =>
    Object.assign(find(root, id, HTMLElement), { textContent: text, hidden: !text });
  write("title", data.title || "State graph");
  write("about", data.subtitles[0]);
  write("settings", data.subtitles[1]);
  write("figures", data.figures);
  write("left-out", data.leftOut.join(" "));
  write(
    "symbols",
    data.symbols
      .map(([short, full]) => `${short} = ${full}`)
      .join(", ")
      .replace(/.$/, "$&."),
  );
}

/**
 * Follows the system's choice of light or dark, until the reader makes one.
 * @param {ShadowRoot} root
 * @param {Game} game
 */
function wireTheme(root, game) {
  const [app, theme] = [find(root, "app", HTMLElement), new Theme()];
  const system = matchMedia("(prefers-color-scheme: dark)");
  const choose = (/** @type {boolean} */ isDark) => {
    app.classList.toggle("dark", isDark);
    theme.read(app);
    game.change({});
  };
  system.addEventListener("change", () => choose(system.matches));
  find(root, "theme", HTMLElement).onclick = () => choose(!theme.isDark);
  choose(system.matches);
  return theme;
}

/**
 * @param {Element} host
 * @param {ShadowRoot} root
 */
async function start(host, root) {
  const data = await unpack(host.querySelector("script")?.textContent ?? "");
  root.append(host.querySelector("template")?.content.cloneNode(true) ?? "");
  const app = find(root, "app", HTMLElement);
  const isAlone =
    document.querySelectorAll("body > :not(script)").length === 1 &&
    host.parentNode === document.body;
  const isTop = isAlone && window.parent === window;
  const hasAddress = isAlone && location.protocol !== "about:";
  app.classList.toggle("alone", isAlone);
  if (data.font) app.style.fontFamily = `"${CSS.escape(data.font)}", system-ui, sans-serif`;
  writeHeading(root, data);

  const game = new Game(new Graph(data));
  const deck = new Deck(data.cards, wireTheme(root, game));
  const isLinked = hasAddress && followLink(game, location.href);
  const takesWheel = () => isTop || (document.hasFocus() && app.matches(":focus-within"));
  const map = new MapView(root, game, deck, takesWheel);
  const stage = new Stage(root, game, deck);
  new Panel(root, game, deck, (state) => [map, stage].forEach((it) => it.pointAt(state)));
  new Search(root, game, deck, () => {
    map.locate();
    app.focus({ preventScroll: true });
  });
  wireButtons(root, game, map);
  wireKeys(root, game, map);

  find(root, "link", HTMLElement).hidden = !hasAddress;
  if (hasAddress) {
    keepAddress(game);
    window.addEventListener("hashchange", ({ newURL }) => followLink(game, newURL) && map.locate());
  }
  if (isLinked) map.locate();
  if (isTop) app.focus({ preventScroll: true });
}

for (const host of document.querySelectorAll(".stategraph")) {
  if (host.shadowRoot) continue;
  const root = host.attachShadow({ mode: "open" });
  start(host, root).catch((error) => {
    root.replaceChildren(
      make("p", { role: "alert" }, `This browser cannot show the page: ${error}`),
    );
    throw error;
  });
}
