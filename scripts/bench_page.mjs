#!/usr/bin/env node
// Measures a page: writing it, opening it, and panning and zooming it in headless Chromium.
// The arguments are those of `draw`, and by default `klotski`. Run `npm ci` in tests/page first.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import {
  LAUNCH_OPTIONS,
  chromium,
  dataOf,
  overlaps,
  settled,
  stategraph,
} from "../tests/page/browser.js";

/** @typedef {import("../tests/page/browser.js").Page} Page */

const RUNS = Number(process.env.RUNS ?? 5);
const GESTURE_MILLISECONDS = 2500;
const VIEWPORT = { width: 1280, height: 800 };

/** @param {() => Promise<number> | number} measure */
async function median(measure) {
  const results = [];
  for (let run = 0; run < RUNS; run++) results.push(await measure());
  return results.sort((a, b) => a - b)[Math.floor(RUNS / 2)];
}

/** Runs in the page. The time from the start of loading to the first frame with the whole map. */
async function timeOfOpening() {
  const isDrawn = () =>
    document.querySelector(".stategraph")?.shadowRoot?.querySelector("#map[aria-busy=false]");
  while (!isDrawn()) await new Promise(requestAnimationFrame);
  return performance.now();
}

/**
 * Runs in the page. Sends the map an event before every frame, and gives the frames' lengths.
 * @param {{isZoom: boolean, milliseconds: number}} gesture
 */
async function frameLengths({ isZoom, milliseconds }) {
  const map = document.querySelector(".stategraph")?.shadowRoot?.querySelector("#map");
  if (!map) throw new Error("the page has no map");
  const began = await new Promise(requestAnimationFrame);
  const lengths = [];
  for (let last = began; last < began + milliseconds;) {
    const turn = (2 * Math.PI * (last - began)) / milliseconds;
    const [clientX, clientY] = [450 + 400 * Math.sin(turn), 420 + 280 * Math.sin(2 * turn)];
    map.dispatchEvent(
      isZoom
        ? new WheelEvent("wheel", { clientX: 350, clientY: 420, deltaY: turn < Math.PI ? -20 : 20 })
        : new PointerEvent("pointermove", { clientX, clientY, pointerId: 1 }),
    );
    const now = await new Promise(requestAnimationFrame);
    lengths.push(now - last);
    last = now;
  }
  return lengths;
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {boolean} isZoom
 */
async function reportFrames(page, name, isZoom) {
  const picture = () => page.locator("#map").screenshot();
  await settled(page);
  const before = await picture();
  await page.mouse.move(450, 420);
  if (!isZoom) await page.mouse.down();
  const lengths = await page.evaluate(frameLengths, { isZoom, milliseconds: GESTURE_MILLISECONDS });
  if (before.equals(await picture())) throw new Error(`${name}: the map did not move`);
  await page.mouse.up();
  const rate = (1000 * lengths.length) / lengths.reduce((sum, length) => sum + length);
  const longest = Math.max(...lengths);
  console.log(`${name}: ${rate.toFixed(0)} frames a second, the longest ${longest.toFixed(0)} ms`);
}

const words = process.argv.length > 2 ? process.argv.slice(2) : ["klotski"];
const folder = mkdtempSync(join(tmpdir(), "stategraph-"));
const path = join(folder, "page.html");
const writing = await median(() => {
  const began = performance.now();
  stategraph("draw", ...words, "-o", path);
  return performance.now() - began;
});
const file = readFileSync(path);
const data = dataOf(file.toString());
console.log(`${data.states.labels.length} states, ${data.moves.leaps.length} moves`);
console.log(`written in ${(writing / 1000).toFixed(2)} s, ${(file.length / 1e6).toFixed(2)} MB`);
console.log(`cards that overlap: ${overlaps(data, "structure") + overlaps(data, "depth")}`);

const browser = await chromium.launch(LAUNCH_OPTIONS);
async function opened() {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.goto(pathToFileURL(path).href, { waitUntil: "commit" });
  return { page, time: await page.evaluate(timeOfOpening) };
}
const opening = await median(async () => {
  const { page, time } = await opened();
  await page.close();
  return time;
});
console.log(`open and drawn whole in ${(opening / 1000).toFixed(2)} s`);

const { page } = await opened();
await reportFrames(page, "panning the whole map", false);
await reportFrames(page, "zooming in and out", true);
await page.keyboard.press("f");
await settled(page);
await page.mouse.move(350, 420);
for (const [name, shows] of [
  ["dots", ""],
  ["boards", "cards"],
]) {
  for (let turn = 0; turn < 4; turn++) await page.mouse.wheel(0, -160);
  await settled(page);
  while (shows && (await page.locator("#map").getAttribute("data-shows")) !== shows) {
    await page.mouse.wheel(0, -60);
    await settled(page);
  }
  await reportFrames(page, `panning among ${name}`, false);
}
await browser.close();
rmSync(folder, { recursive: true });
