// The page on a phone, in the dark, and inside other pages.

import { pathToFileURL } from "node:url";

import { settled } from "./browser.js";
import {
  COLOURS,
  ROADS,
  expect,
  moveButton,
  patchOf,
  seatAt,
  squareAt,
  swipe,
  test,
} from "./fixtures.js";

test.describe("on a phone", () => {
  test.use({
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
    deviceScaleFactor: 3,
  });

  test("nothing is wider than the screen, and a river is rowed by touch", async ({
    page,
    open,
  }) => {
    const { data } = await open("monks-and-monsters");
    for (const control of await page.locator("button:visible, select, input, #map, #stage").all()) {
      const { x, width } = await control.boundingBox();
      expect([x >= 0, x + width <= 360, width >= 30]).toEqual([true, true, true]);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await page.touchscreen.tap(...(await seatAt(page, data, 0, "X", 0)));
    await page.touchscreen.tap(...(await seatAt(page, data, 0, "X", 2)));
    await page.touchscreen.tap(...(await seatAt(page, data, 1)));
    await expect(page.locator("#label")).toHaveText("MMM X | XX [boat]");
    await moveButton(page, "monster to left").tap();
    await expect(page.locator("#label")).toHaveText("MMM XX [boat] | X");
  });

  test("a finger slides a tile", async ({ page, open }) => {
    const { data } = await open("sliding-tiles", "--set", "cols=2");
    await swipe(page, [await squareAt(page, data, 1, 0), await squareAt(page, data, 0, 0)]);
    await expect(page.locator("#trail-title")).toHaveText("So far: 1 move");
  });

  test("the map is dragged, pinched and tapped", async ({ page, open, write }) => {
    await open(write("roads.csv", ROADS), "--from", "home", "--to", "town");
    const first = await patchOf(page, COLOURS.goal);
    const box = await page.locator("#map").boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    await swipe(page, [
      [first.x, first.y],
      [x, y],
    ]);
    const dragged = await patchOf(page, COLOURS.goal);
    expect(Math.hypot(dragged.x - x, dragged.y - y)).toBeLessThan(8);
    await swipe(
      page,
      [
        [x - 30, y],
        [x - 60, y],
      ],
      [
        [x + 30, y],
        [x + 60, y],
      ],
    );
    const pinched = await patchOf(page, COLOURS.goal);
    expect(pinched.width).toBeGreaterThan(1.6 * first.width);
    await expect(page.locator("#label")).toHaveText("home");
    await page.touchscreen.tap(pinched.x, pinched.y);
    await expect(page.locator("#label")).toHaveText("town");
  });
});

test("it follows the system into the dark, and the button back", async ({ page, open }) => {
  await open("hanoi");
  const WHITE = [255, 255, 255];
  const background = () =>
    page.locator("#app").evaluate((it) => getComputedStyle(it).backgroundColor);
  expect(await patchOf(page, WHITE)).not.toBeNull();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(background).toBe("rgb(24, 30, 37)");
  expect(await patchOf(page, WHITE)).toBeNull();
  await page.getByRole("button", { name: "Light or dark" }).click();
  await expect.poll(background).toBe("rgb(255, 255, 255)");
  expect(await patchOf(page, WHITE)).not.toBeNull();
});

const framed = ({ html }) => {
  const escaped = html.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  return `<iframe sandbox="allow-scripts" width="900" height="640" srcdoc="${escaped}"></iframe>`;
};

test("sandboxed frames of a notebook each keep their own game", async ({ page, draw, write }) => {
  const cells = [draw("hanoi"), draw("monks-and-monsters"), draw("hanoi")].map(framed);
  await page.goto(
    pathToFileURL(write("notebook.html", `<input autofocus>${cells.join("<p>")}`)).href,
  );
  const frames = [0, 1, 2].map((at) => page.locator("iframe").nth(at).contentFrame());
  await settled(frames[0]);
  await expect(page.locator("input")).toBeFocused();

  // The wheel scrolls the notebook until the map has been clicked.
  await page.mouse.move(300, 400);
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(100);

  await frames[1].locator("#moves button").first().click();
  await page.keyboard.press("s");
  await expect(frames[1].locator("#way-title")).toContainText("12 moves");
  await expect(frames[1].getByRole("button", { name: "Copy a link" })).toBeHidden();
  await moveButton(frames[2], "disc 0 to peg 2").click();
  await expect(frames[2].getByRole("status")).toHaveText("6 moves to a goal.");
  await expect(frames[0].getByRole("status")).toHaveText("7 moves to a goal.");
});

test("pages pasted into one document leave it and each other alone", async ({
  page,
  draw,
  write,
}) => {
  const pages = [draw("hanoi"), draw("water-jugs")].map((it) => `<section>${it.html}</section>`);
  const host = `<!doctype html><style>button { display: none }</style><h1>Notes</h1>${pages.join("")}`;
  const url = pathToFileURL(write("host.html", host)).href;
  await page.goto(url);
  const [first, second] = [0, 1].map((at) => page.locator(".stategraph").nth(at));
  await second.getByText("fill jug 1").click();
  await page.keyboard.press("h");
  await expect(second.getByRole("status")).toHaveText("Hint: pour jug 1 into jug 0.");
  await expect(first.getByRole("status")).toHaveText("7 moves to a goal.");
  await expect(page.getByText("Notes")).toHaveCSS("font-size", "32px");
  expect(page.url()).toBe(url);
});

test("users' text stays text", async ({ page, open, write }) => {
  const odd = `</script></title><!--<img src=x onerror=alert(1)>&amp;"\\ \${x}\u2028狼`;
  const text = JSON.stringify(odd);
  const nodes = [{ id: odd }, { id: "__proto__" }];
  const edges = [{ source: odd, target: "__proto__", move: odd }];
  const graph = write("odd.json", JSON.stringify({ directed: true, nodes, edges }));
  await open(graph, "--from", odd, "--to", "__proto__");
  await expect(page.locator("#label")).toHaveText(odd);
  await moveButton(page, odd).click();
  await expect(page.locator("#label")).toHaveText("__proto__");
  await page.getByRole("combobox", { name: "Find a state" }).fill("</script>");
  await expect(page.locator("#found b")).toHaveText(odd);
  await expect(page.locator("img")).toHaveCount(0);

  const puzzle = `name = ${text}\ndescription = ${text}\ngoal = "n == 1"
    [state]\nn = { max = 2, start = 0 }\n[[move]]\nname = "to {k}"\nfor = { k = "[1, 2]" }\ndo = "n = k"
    [forbid]\n"<b>two</b>" = "n == 2"`;
  await open(write("odd.toml", puzzle), "--forbidden", "--font", odd);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(odd);
  await expect(page.locator("#about")).toHaveText(odd);
  await expect(page.getByText("<b>two</b>")).toBeVisible();
  expect(await page.title()).toContain("</script></title><!--<img");
  await expect(page.locator("img")).toHaveCount(0);
});
