// What the tests and the scripts share: the system's Chromium, the command, and reading a page.

import { execFileSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { inflateSync } from "node:zlib";

export { chromium } from "@playwright/test";

/** @typedef {import("@playwright/test").Page} Page */

export const LAUNCH_OPTIONS = {
  executablePath:
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
};

/**
 * Runs the command that `STATEGRAPH` names. A failure throws.
 * @param {string[]} words
 */
export function stategraph(...words) {
  const command = resolve(process.env.STATEGRAPH ?? "target/release/stategraph");
  const { status, error, stdout, stderr } = spawnSync(command, words, { encoding: "utf8" });
  if (status !== 0) throw error ?? new Error(`stategraph ${words.join(" ")} failed:\n${stderr}`);
  return { stdout, stderr };
}

/**
 * Waits until the map has landed and is drawn whole.
 * @param {Page | import("@playwright/test").FrameLocator} page
 */
export async function settled(page) {
  await page.locator("#map[aria-busy=false]").waitFor();
}

/**
 * The data in a page.
 * @param {string} html
 * @returns {import("../../src/export/page/script/data.js").PageData}
 */
export function dataOf(html) {
  const packed = /<script type="text\/plain">([^<]*)/.exec(html)?.[1] ?? "";
  return JSON.parse(inflateSync(Buffer.from(packed, "base64")).toString());
}

/**
 * How many pairs of cards overlap in a layout, with their frames, or reach outside it.
 * @param {import("../../src/export/page/script/data.js").PageData} data
 * @param {"structure" | "depth"} layout
 */
export function overlaps({ plots, cards }, layout) {
  const FRAMES = 12;
  const [{ x, y, size }, [width, height]] = [plots[layout], cards.size.map((it) => it + FRAMES)];
  /** @type {Map<string, number[]>} */
  const cells = new Map();
  let count = 0;
  x.forEach((_, state) => {
    const [column, row] = [Math.floor(x[state] / width), Math.floor(y[state] / height)];
    const near = [-1, 0, 1].flatMap((right) =>
      [-1, 0, 1].flatMap((down) => cells.get(`${column + right},${row + down}`) ?? []),
    );
    count += near.filter(
      (it) => Math.abs(x[it] - x[state]) < width && Math.abs(y[it] - y[state]) < height,
    ).length;
    count += Number(x[state] > size[0] || y[state] > size[1]);
    cells.set(`${column},${row}`, [...(cells.get(`${column},${row}`) ?? []), state]);
  });
  return count;
}
