// How the tests and the benchmark start the system's Chromium and run the command.

import { execFileSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";

export { chromium } from "@playwright/test";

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
 * @param {import("@playwright/test").Page | import("@playwright/test").FrameLocator} page
 */
export async function settled(page) {
  await page.locator("#map[aria-busy=false]").waitFor();
}
