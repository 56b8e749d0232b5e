#!/usr/bin/env node
// Remakes docs/pictures/page-*.png. Run it from the top, after `npm ci` in tests/page.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { LAUNCH_OPTIONS, chromium, settled, stategraph } from "../tests/page/browser.js";

const PICTURES = /** @type {const} */ ([
  { name: "klotski", puzzle: "klotski", colorScheme: "light", keys: "" },
  { name: "river", puzzle: "monks-and-monsters", colorScheme: "dark", keys: "212h" },
]);

const folder = mkdtempSync(join(tmpdir(), "stategraph-"));
const browser = await chromium.launch(LAUNCH_OPTIONS);
for (const { name, puzzle, colorScheme, keys } of PICTURES) {
  const path = join(folder, `${name}.html`);
  stategraph("draw", puzzle, "-o", path);
  const viewport = { width: 1200, height: 780 };
  const page = await browser.newPage({ viewport, colorScheme, reducedMotion: "reduce" });
  await page.goto(pathToFileURL(path).href);
  await settled(page);
  await page.keyboard.type(keys);
  await settled(page);
  await page.screenshot({ path: `docs/pictures/page-${name}.png` });
}
await browser.close();
rmSync(folder, { recursive: true });
