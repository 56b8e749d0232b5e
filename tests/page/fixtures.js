// Makes pages, and reads and touches their canvases. Any error or request in a page fails its test.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { test as base, expect } from "@playwright/test";

import { dataOf, settled, stategraph } from "./browser.js";

export { expect };

export const COLOURS = {
  start: [0, 112, 74],
  goal: [138, 101, 0],
  here: [214, 36, 110],
  way: [232, 113, 10],
};

export const test = base.extend({
  context: async ({ context }, use) => {
    const faults = [];
    context.on("weberror", (it) => faults.push(it.error().stack));
    context.on("console", (it) => it.type() === "error" && faults.push(it.text()));
    context.on("dialog", (it) => faults.push(it.message()) && it.dismiss());
    context.on("request", (it) => it.url().startsWith("file:") || faults.push(it.url()));
    await use(context);
    expect(faults).toEqual([]);
  },

  /** Writes a file for this test, and gives its path. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
  write: async ({}, use, about) => {
    await use((name, text) => {
      writeFileSync(about.outputPath(name), text);
      return about.outputPath(name);
    });
  },

  draw: async ({ write }, use) => {
    let pages = 0;
    await use((...words) => {
      const path = write(`page-${pages++}.html`, "");
      const notes = stategraph("draw", ...words, "-o", path).stderr;
      const html = readFileSync(path, "utf8");
      return { url: pathToFileURL(path).href, html, data: dataOf(html), notes };
    });
  },

  open: async ({ draw, page }, use) => {
    await use(async (...words) => {
      const drawn = draw(...words);
      await page.goto(drawn.url);
      await settled(page);
      return drawn;
    });
  },
});

/** A small road map with costs. `swamp` and `pit` cannot reach `town`. */
export const ROADS = `source,target,move,cost
home,bridge,drive,10
home,lane,walk,1
home,swamp,wade,1
lane,home,walk back,1
lane,ford,stroll,1.5
ford,town,paddle,2
bridge,town,pay the toll,10
swamp,pit,sink,1
`;

export function moveButton(page, name) {
  return page.locator("#moves button").filter({ has: page.getByText(name, { exact: true }) });
}

/** The box round the pixels of one colour on the map, in the page's own pixels, or `null`. */
export async function patchOf(page, colour) {
  await settled(page);
  return page.locator("#map").evaluate((canvas, [red, green, blue]) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const [xs, ys, box] = [new Set(), new Set(), canvas.getBoundingClientRect()];
    const ratio = canvas.width / box.width;
    for (let at = 0; at < data.length; at += 4) {
      const miss = Math.hypot(data[at] - red, data[at + 1] - green, data[at + 2] - blue);
      if (miss > 6 || data[at + 3] < 200) continue;
      xs.add(box.left + ((at / 4) % canvas.width) / ratio);
      ys.add(box.top + Math.floor(at / 4 / canvas.width) / ratio);
    }
    if (xs.size === 0) return null;
    const [left, right, top, bottom] = [xs, ys].flatMap((it) => [Math.min(...it), Math.max(...it)]);
    return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left };
  }, colour);
}

/** The pixel of the large drawing that is so many points from its middle. */
async function onStage(page, { size }, right, down) {
  const box = await page.locator("#stage").boundingBox();
  const scale = Math.min(3.2, box.width / size[0], box.height / size[1]);
  return [box.x + box.width / 2 + right * scale, box.y + box.height / 2 + down * scale];
}

export function squareAt(page, { cards }, column, row) {
  const [across, down] = [cards.strips[0].tiles.length, cards.counts[0]];
  const [width, height] = cards.square;
  return onStage(page, cards, (column + 0.5 - across / 2) * width, (row + 0.5 - down / 2) * height);
}

/** Where a traveller sits at a place, or with no name the middle of that place. */
export function seatAt(page, { cards }, place, name, rank = 0) {
  const seat = cards.seats.find((it) => it.name === name && it.rank === rank);
  const [width, height] = cards.bank;
  const left = (place - (cards.places.length - 1) / 2) * (width + cards.water) - width / 2;
  if (!name) return onStage(page, cards, left + width / 2, 0);
  const down = seat.y + cards.seatHeight / 2 - height / 2;
  return onStage(page, cards, left + seat.x + seat.width / 2, down);
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

/** Moves one or more fingers, each from its first pixel to its second. */
export async function swipe(page, ...fingers) {
  const session = await page.context().newCDPSession(page);
  for (let step = 0; step <= 8; step++) {
    const touchPoints = fingers.map(([from, to], id) => {
      const [x, y] = from.map((at, axis) => at + ((to[axis] - at) * step) / 8);
      return { x, y, id };
    });
    const type = step === 0 ? "touchStart" : "touchMove";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
