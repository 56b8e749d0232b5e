// A student plays a river, a board and an imported graph.

import { stategraph } from "./browser.js";
import {
  COLOURS,
  ROADS,
  drag,
  expect,
  moveButton,
  patchOf,
  seatAt,
  squareAt,
  test,
} from "./fixtures.js";

test("rows a river by clicking, and is told which rule a crossing breaks", async ({
  page,
  open,
}) => {
  const { data } = await open("farmer-fox-chicken-grain");
  const cross = async (from, ...names) => {
    for (const name of names) await page.mouse.click(...(await seatAt(page, data, from, name)));
    await page.mouse.click(...(await seatAt(page, data, 1 - from)));
  };
  await cross(0, "farmer", "grain");
  await expect(page.getByRole("status")).toHaveText("Not allowed: the fox eats the chicken.");
  await cross(0, "fox");
  await expect(page.getByRole("status")).toHaveText("That crossing is not among the moves.");
  await expect(page.locator("#facts")).toContainText("the start");

  const passengers = [["chicken"], [], ["fox"], ["chicken"], ["grain"], [], ["chicken"]];
  for (const [turn, names] of passengers.entries()) await cross(turn % 2, "farmer", ...names);
  await expect(page.getByRole("status")).toHaveText("Solved in 7 moves. No solution is shorter.");
});

test("takes travellers of one kind to an island", async ({ page, open }) => {
  const { data } = await open("jealous-couples-island", "--set", "couples=2");
  await page.mouse.click(...(await seatAt(page, data, 0, "wife_0")));
  await drag(page, await seatAt(page, data, 0, "wife_1"), await seatAt(page, data, 1));
  await expect(page.locator("#label")).toHaveText(/\| wife_0 wife_1 \[boat\] \|/);
});

test("solves a river by its hints and the keyboard alone, and verify agrees", async ({
  page,
  open,
  write,
}) => {
  await open("monks-and-monsters", "--hide-answers");
  for (let move = 0; move < 11; move++) {
    await page.keyboard.press("h");
    await expect(page.getByRole("status")).toContainText("Hint: ");
    await page.keyboard.press(await page.locator("#moves .hinted kbd").textContent());
  }
  await expect(page.getByRole("status")).toHaveText("Solved in 11 moves.");
  const moves = await page.locator("#trail-moves li").allTextContents();
  const claim = write("claim.txt", moves.join("\n"));
  expect(stategraph("verify", "monks-and-monsters", claim).stdout).toMatch(/11 moves/);
});

test("keeps the keyboard's place when a move's button is pressed", async ({ page, open }) => {
  await open("hanoi");
  await page.locator("#moves button").first().focus();
  await page.keyboard.press("Enter");
  await expect(page.locator("#moves button").first()).toBeFocused();
  await page.keyboard.press("Control+z");
  await expect(page.locator("#facts")).toContainText("the start");
  await page.keyboard.press("y");
  await expect(page.locator("#trail-title")).toHaveText("So far: 1 move");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.keyboard.press("r");
  await expect(page.locator("#facts")).toContainText("the start");
});

test("slides Klotski's blocks by tapping and by dragging", async ({ page, open }) => {
  const { data } = await open("klotski");
  const label = page.locator("#label");
  await page.mouse.click(...(await squareAt(page, data, 0, 0)));
  await expect(label).toHaveText("BAAC/BAAC/DEEF/DGHF/I..J");
  await page.mouse.click(...(await squareAt(page, data, 0, 4)));
  await expect(label).toHaveText(/\/\.\w\.\w$/);
  // This block can now go either way, so a tap only takes hold of it.
  await page.mouse.click(...(await squareAt(page, data, 1, 4)));
  await expect(page.locator("#trail-title")).toHaveText("So far: 1 move");
  await page.mouse.click(...(await squareAt(page, data, 2, 4)));
  await expect(label).toHaveText(/\/\.\.\w\w$/);
  await drag(page, await squareAt(page, data, 0, 2), await squareAt(page, data, 0, 3));
  await expect(label).toHaveText(/^\w{4}\/\w{4}\/\.\w{3}\/\w{4}\/\w\.\w\w$/);
});

test("drags a disc to a far peg, and marks a square", async ({ page, open }) => {
  let { data } = await open("hanoi");
  const last = data.cards.strips[0].tiles.length - 3;
  await drag(page, await squareAt(page, data, 2, 0), await squareAt(page, data, last, 1));
  await expect(page.locator("#trail-moves")).toHaveText("disc 0 to peg 2");
  ({ data } = await open("tic-tac-toe"));
  await page.mouse.click(...(await squareAt(page, data, 1, 1)));
  await expect(page.locator("#trail-moves")).toHaveText("X at b2");
});

test("is told when a move loses, and undoes it", async ({ page, open, write }) => {
  await open(write("roads.csv", ROADS), "--from", "home", "--to", "town");
  await expect(moveButton(page, "wade")).toContainText("loses");
  await moveButton(page, "wade").click();
  await expect(page.getByRole("status")).toContainText("That move loses");
  await moveButton(page, "sink").click();
  await expect(page.getByRole("status")).toContainText("Stuck");
  await page.getByRole("button", { name: "Undo" }).click({ clickCount: 2 });
  await expect(page.locator("#label")).toHaveText("home");
  await moveButton(page, "drive").click();
  await moveButton(page, "pay the toll").click();
  await expect(page.getByRole("status")).toHaveText(
    "Solved in 2 moves, costing 20. The least that it can cost is 4.5.",
  );
});

test("sees no answers while they are hidden", async ({ page, open, write }) => {
  await open(write("roads.csv", ROADS), "--from", "home", "--to", "town");
  const spoilers = /to go|loses|shortest|cheapest|dead|no way|to a goal/i;
  await expect(page.locator(".frame")).toContainText(spoilers, { useInnerText: true });
  expect(await patchOf(page, COLOURS.goal)).not.toBeNull();

  await page.getByRole("switch", { name: "Hide answers" }).click();
  await page.keyboard.press("s");
  await moveButton(page, "wade").click();
  await expect(page.locator(".frame")).not.toContainText(spoilers, { useInnerText: true });
  expect(await patchOf(page, COLOURS.goal)).toBeNull();
  await page.getByRole("combobox", { name: "Find a state" }).fill("ford");
  await expect(page.locator("#tally")).toHaveText("0 states found among those seen so far");

  await page.getByRole("button", { name: "Hint" }).click();
  await expect(page.getByRole("status")).toContainText("That move loses");
});

test("watches the shortest way on from where she went astray", async ({ page, open }) => {
  await open("hanoi", "--set", "discs=2");
  await moveButton(page, "disc 0 to peg 2").click();
  expect(await patchOf(page, COLOURS.way)).toBeNull();
  await page.getByRole("button", { name: "Shortest way" }).click();
  await expect(page.locator("#way-title")).toHaveText("The shortest way on: 3 moves");
  expect(await patchOf(page, COLOURS.way)).not.toBeNull();
  await page.getByRole("button", { name: "Play it" }).click();
  await expect(page.getByRole("status")).toHaveText("Solved in 4 moves. It can be done in 3.");
});

test("goes back to a state that she saw, by her own moves", async ({ page, open, write }) => {
  const edges = "source,target\na,b\na,c\nb,d\nd,c\nc,e\nc,z\n";
  await open(write("maze.csv", edges), "--from", "a", "--to", "z", "--hide-answers");
  for (const next of ["b", "d", "c", "e"]) await moveButton(page, `to ${next}`).click();
  await page.getByRole("combobox", { name: "Find a state" }).fill("z");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status")).toHaveText("Solved in 4 moves.");
});
