// Every built-in puzzle, and graphs of every kind and size.

import { readdirSync } from "node:fs";

import { overlaps, settled, stategraph } from "./browser.js";
import { COLOURS, ROADS, expect, moveButton, patchOf, test } from "./fixtures.js";

const BUILT_IN = readdirSync(new URL("../../src/puzzle/builtin", import.meta.url));
/** The whole of this one takes minutes and gigabytes. */
const BOUNDS = { "peg-solitaire": ["--max-depth", "6"] };

for (const name of BUILT_IN.map((file) => file.replace(".toml", ""))) {
  test(`${name} has every state, none under another, and plays`, async ({ page, open }) => {
    const puzzle = [name, ...(BOUNDS[name] ?? [])];
    const { data } = await open(...puzzle);
    const summary = JSON.parse(stategraph("analyze", ...puzzle, "--json", "--no-count").stdout);
    expect([data.states.labels.length, data.moves.leaps.length]).toEqual([
      summary.states,
      summary.moves,
    ]);
    expect([overlaps(data, "structure"), overlaps(data, "depth")]).toEqual([0, 0]);
    expect(await patchOf(page, COLOURS.here)).not.toBeNull();

    await page.keyboard.type("sg");
    await expect(page.locator("#way-moves button")).toHaveCount(summary.shortest_length ?? 0);
    await expect(page.locator("#map")).toHaveAttribute("data-shows", "cards");
    await page.keyboard.press("1");
    await expect(page.locator("#facts")).toContainText("1 move from the start");
    await settled(page);
  });
}

test("a page is the same on every run, with any number of threads", ({ draw }) => {
  expect(
    draw("rush-hour", "--threads", "1").html === draw("rush-hour", "--threads", "3").html,
  ).toBe(true);
});

test("a partial graph claims nothing of what lies beyond", async ({ page, open }) => {
  await open("hanoi", "--max-depth", "1");
  await expect(page.getByRole("note")).toContainText("explored only to depth 1");
  await page.keyboard.type("1hs");
  await expect(page.getByRole("status")).toContainText("is not known");
  await expect(page.locator("#way-title")).toContainText("none is known");
  await expect(page.locator("#missing")).toContainText("not explored");
  await expect(page.locator("#legend")).toContainText("open");
  await expect(page.locator("#colour option[value=solutions]")).toHaveJSProperty("disabled", true);
});

test("a folded graph speaks of classes", async ({ page, open }) => {
  await open("tic-tac-toe", "--fold");
  await expect(page.getByRole("note")).toContainText("folded");
  await expect(page.locator("#moves button")).toHaveCount(3);
  await page.keyboard.press("1");
  await expect(page.locator("#facts")).toContainText("Class 1 · stands for 4 states");
  await expect(page.locator("#colour option:disabled")).toHaveText(/Share of solutions.*folded/);
});

test("a view says which moves it leaves out, and keeps the ids", async ({ page, open }) => {
  const { url, notes } = await open("hanoi", "--view", "solution", "--layout", "dot");
  expect(notes).toContain("Showing 8 of 27 states");
  await expect(page.getByRole("note")).toContainText("Showing 8 of 27 states");
  await expect(page.locator("#missing")).toHaveText("1 more move from here is not in this page.");
  await expect(page.getByRole("button", { name: "By depth" })).toHaveAttribute(
    "aria-pressed",
    "true",
  );
  const { ids } = JSON.parse(stategraph("solve", "hanoi", "--json").stdout);
  await page.goto(`${url}#state=${ids.at(-1)}`);
  await expect(page.getByRole("status")).toHaveText("This is a goal.");

  await open("hanoi", "--first", "2");
  await page.keyboard.press("h");
  await expect(page.getByRole("status")).toHaveText(
    "7 moves to a goal, by a way that leaves this page.",
  );
});

test("a graph with no goal offers no answers", async ({ page, open, write }) => {
  await open(write("roads.csv", ROADS), "--from", "home");
  await expect(page.getByRole("status")).toContainText("No goal is set");
  await expect(page.getByRole("button", { name: /Hint|Shortest way/ })).toHaveCount(0);
  await expect(page.locator("#colour option:disabled")).toHaveCount(2);
  await moveButton(page, "wade").click();
  await expect(page.getByRole("status")).not.toContainText("loses");
});

test("one state is a page too", async ({ page, open, write }) => {
  const roads = write("roads.csv", ROADS);
  await open(roads, "--from", "pit", "--to", "pit");
  await expect(page.getByRole("status")).toHaveText("The start is a goal.");
  expect(await patchOf(page, COLOURS.start)).not.toBeNull();
  await open("monks-and-monsters", "--set", "seats=1");
  await expect(page.getByRole("status")).toHaveText("This puzzle has no solution.");
});

test("free moves in a circle do not trap the cheapest way", async ({ page, open, write }) => {
  const edges = "source,target,cost\na,b,0\nb,a,0\nb,c,0\nc,b,0\nc,z,1\na,z,5\n";
  await open(write("free.csv", edges), "--from", "a", "--to", "z");
  await page.keyboard.press("c");
  await expect(page.locator("#way-moves li")).toHaveText(["to b", "to c", "to z"]);
});

test("a hub's moves are listed a few at a time", async ({ page, open, write }) => {
  const spokes = Array.from({ length: 5000 }, (_, at) => `hub,n${at}\n`);
  await open(
    write("star.csv", `source,target\n${spokes.join("")}`),
    "--from",
    "hub",
    "--to",
    "n200",
  );
  await expect(page.locator("#moves-title")).toHaveText("5,000 legal moves");
  await page.getByRole("button", { name: "Show more" }).click();
  await moveButton(page, "to n200").click();
  await expect(page.getByRole("status")).toContainText("Solved in 1 move.");
});

const counter = (last) => `name = "Counter"\ngoal = "n == ${last}"
  [state]\nn = { max = ${last}, start = 0 }\n[[move]]\nname = "up"\nwhen = "n < ${last}"\ndo = "n += 1"`;

test("a chain of 150,000 states is whole, and wound to fit", async ({ page, open, write }) => {
  const { url, data, notes } = await open(write("counter.toml", counter(149_999)));
  expect(notes).toBe("");
  const [width, height] = data.plots.structure.size;
  expect([width < 3 * height, overlaps(data, "structure")]).toEqual([true, 0]);
  await page.keyboard.press("s");
  await expect(page.locator("#way-title")).toContainText("149,999 moves");
  await page.goto(`${url}#state=149998`);
  await expect(page.getByRole("status")).toHaveText("1 move to a goal.");
});

test("past its limit it shows a part, with a solution, and says so", async ({ page, open }) => {
  const { notes } = await open("hanoi", "--set", "discs=12");
  expect(notes).toContain("Showing 200,000 of 531,441 states");
  await expect(page.getByRole("note")).toContainText("Left out: those farthest from the start");
  await page.keyboard.press("s");
  await expect(page.locator("#way-title")).toContainText("4,095 moves");
});
