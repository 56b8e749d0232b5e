// A designer looks over a river, a board and an imported graph.

import { settled, stategraph } from "./browser.js";
import { COLOURS, ROADS, drag, expect, patchOf, test } from "./fixtures.js";

const search = (page) => page.getByRole("combobox", { name: "Find a state" });
const picture = async (page) => {
  await settled(page);
  return page.locator("#map").evaluate((canvas) => canvas.toDataURL());
};

test("pans and zooms by mouse and by keys, and picks a state", async ({ page, open, write }) => {
  await open(write("roads.csv", ROADS), "--from", "home", "--to", "town");
  const first = await patchOf(page, COLOURS.goal);
  await drag(page, [400, 300], [360, 330]);
  const dragged = await patchOf(page, COLOURS.goal);
  expect(Math.hypot(dragged.x - first.x + 40, dragged.y - first.y - 30)).toBeLessThan(2);
  await expect(page.locator("#label")).toHaveText("home");

  await page.mouse.move(dragged.x, dragged.y);
  await expect(page.getByRole("tooltip")).toContainText("town");
  await page.mouse.wheel(0, -120);
  await expect
    .poll(async () => (await patchOf(page, COLOURS.goal)).width)
    .toBeGreaterThan(1.3 * first.width);
  const zoomed = await patchOf(page, COLOURS.goal);
  expect(Math.hypot(zoomed.x - dragged.x, zoomed.y - dragged.y)).toBeLessThan(3);

  await page.keyboard.press("f");
  await page.keyboard.press("ArrowRight");
  const panned = await patchOf(page, COLOURS.goal);
  expect(Math.abs(panned.x - first.x + 120)).toBeLessThan(2);
  await page.mouse.click(panned.x, panned.y);
  await expect(page.locator("#label")).toHaveText("town");
  await expect(page.getByRole("status")).toHaveText("This is a goal.");
  await expect(page.locator("#trail-title")).toHaveText("One way here: 2 moves, costing 20");
});

test("zooms into Klotski until its dots are boards", async ({ page, open }) => {
  const { html, data } = await open("klotski");
  expect(html.length).toBeLessThan(3_000_000);
  const bigBlock = data.cards.tiles.find(
    (tile) => tile.isPiece && !tile.sides[2] && !tile.sides[3],
  );
  await expect(page.locator("#map")).toHaveAttribute("data-shows", "dots");
  expect(await patchOf(page, bigBlock.fill)).toBeNull();
  for (let press = 0; press < 8; press++)
    await page.getByRole("button", { name: "Zoom in" }).click();
  await expect(page.locator("#map")).toHaveAttribute("data-shows", "cards");
  expect((await patchOf(page, bigBlock.fill)).width).toBeGreaterThan(30);
  await expect(page.locator("#inset")).toBeVisible();

  await page.keyboard.press("s");
  const { ids } = JSON.parse(stategraph("solve", "klotski", "--json").stdout);
  await expect(page.locator("#way-moves button")).toHaveCount(ids.length - 1);
  await page.locator("#way-moves button").nth(99).click();
  await expect(page.locator("#facts")).toContainText(`State ${ids[100]} `);
});

test("changes the colours and the layout, and the legend follows", async ({ page, open }) => {
  await open("monks-and-monsters");
  const pictures = new Set([await picture(page)]);
  await expect(page.locator("#legend")).toContainText("dead end");
  for (const [label, title] of [
    ["Depth", "Moves from the start"],
    ["Distance to a goal", "Moves to a goal"],
    ["Share of solutions", "Share of all solutions"],
  ]) {
    await page.getByLabel("Colour").selectOption({ label });
    await expect(page.locator("#legend")).toContainText(title);
    pictures.add(await picture(page));
  }
  await page.getByRole("button", { name: "By depth" }).click();
  expect(pictures.add(await picture(page)).size).toBe(5);
});

test("reads the shares that count gives", async ({ page, open }) => {
  const { url } = await open("water-jugs", "--color", "solutions");
  const rows = stategraph("count", "water-jugs", "--per-state").stdout.trim().split("\n").slice(1);
  expect(rows).toHaveLength(16);
  for (const [id, label, solutions] of rows.map((row) => row.split(","))) {
    await page.goto(`${url}#state=${id}`);
    await expect(page.locator("#label")).toHaveText(label);
    await expect(page.locator("#facts")).toContainText(`on ${solutions} of 14 solutions`);
  }
});

test("is told when the shares are only of the shortest solutions", async ({ page, open }) => {
  await open("sliding-tiles");
  await page.getByLabel("Colour").selectOption({ label: "Share of solutions" });
  await expect(page.locator("#legend")).toContainText("Share of the shortest solutions");
  await expect(page.locator("#legend")).toContainText("too long to count");
});

test("finds states by label, number and status", async ({ page, open }) => {
  await open("monks-and-monsters");
  await page.keyboard.press("/");
  await page.keyboard.type("mm xx[boat]");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveCount(4);
  await page.keyboard.press("ArrowDown");
  const second = await page.locator("#found b").nth(1).textContent();
  await page.keyboard.press("Enter");
  await expect(page.locator("#label")).toHaveText(second);

  await search(page).fill("dead end");
  await expect(page.locator("#tally")).toHaveText("2 states found");
  await search(page).fill("9");
  await page.getByRole("listbox").getByRole("option").click();
  await expect(page.locator("#facts")).toContainText("State 9 ");
  await page.keyboard.press("u");
  await expect(page.locator("#label")).toHaveText(second);
});

test("sends a link to a state, as she sees it", async ({ page, open, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const { url } = await open("hanoi");
  await page.keyboard.type("12");
  await page.getByLabel("Colour").selectOption({ label: "Distance to a goal" });
  await page.getByRole("button", { name: "By depth" }).click();
  await page.getByRole("button", { name: "Copy a link" }).click();
  await expect(page.getByRole("status")).toContainText("copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(/#state=\d+&color=to-goal&layout=depth$/);
  await expect(page).toHaveURL(link);

  const other = await context.newPage();
  await other.goto(link);
  await expect(other.locator("#label")).toHaveText(await page.locator("#label").textContent());
  const [ring, map] = [
    await patchOf(other, COLOURS.here),
    await other.locator("#map").boundingBox(),
  ];
  expect(ring.width).toBeGreaterThan(map.width / 6);
  await expect(other.locator("#legend")).toContainText("Moves to a goal");
  await expect(other.getByRole("button", { name: "By depth" })).toHaveAttribute(
    "aria-pressed",
    "true",
  );
  await other.goto(`${url}#state=999&color=tartan&answers=hidden`);
  await expect(other.getByRole("status")).toHaveText("This page has no state 999.");
  await expect(other.getByRole("switch")).toBeChecked();
});

test("compares the shortest way with the cheapest", async ({ page, open, write }) => {
  await open(write("roads.csv", ROADS), "--from", "home", "--to", "town");
  await page.getByRole("button", { name: "Shortest way" }).click();
  await expect(page.locator("#way-title")).toContainText("2 moves, costing 20");
  await page.getByRole("button", { name: "Cheapest way" }).click();
  await expect(page.locator("#way-title")).toContainText("3 moves, costing 4.5");
  await expect(page.locator("#way-moves li")).toHaveText(["walk", "stroll", "paddle"]);
  await open("bridge-and-torch");
  await page.keyboard.press("c");
  await expect(page.locator("#way-title")).toContainText("5 moves, costing 17");
});

test("lists the forbidden moves with their rules", async ({ page, open }) => {
  await open("farmer-fox-chicken-grain", "--forbidden");
  await expect(page.locator("#forbidden-moves li")).toHaveCount(3);
  await expect(page.getByText("the chicken eats the grain")).toBeVisible();
});
