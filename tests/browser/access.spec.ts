import { expect, sample, test } from "./app";
import { expectAccessible } from "./checks";

test("a game is played by keyboard alone, and heard", async ({ app, page }) => {
  const { heard } = app;
  const press = async (keys: string) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await press("n Tab Enter Enter");
  await expect(app.button("Start")).toBeFocused();
  // The second one is not meant for the board.
  await press("Enter Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(app.steps).toHaveText(["New game"]);
  await press("b");
  await expect(app.board).toBeFocused();
  await press("Enter");
  await expect(heard).toHaveText("Player 1 (7, 7). Player 2 to move.");
  await press("ArrowUp Enter ArrowRight ArrowDown Enter ArrowUp Enter ArrowRight");
  await expect(heard).toHaveText("(9, 8): bad for Player 1");
  await press("ArrowDown");
  await expect(heard).toHaveText("(9, 7): good for Player 1");
  await press("Enter ArrowUp Enter ArrowRight ArrowDown Enter ArrowUp Enter ArrowRight ArrowDown Enter");
  await expect(heard).toHaveText("Player 1 (11, 7). Player 1 wins.");
  await press("u");
  await expect(app.status).toContainText("Player 1 to move");
  await press("?");
  await expect(page.getByRole("dialog")).toContainText("Keyboard");
});

test("on a slow device, a dialog that is on its way takes the keys, and does open", async ({ app, page }) => {
  await page.keyboard.press("b");
  // Yew finds every render long, and what it puts off comes late.
  await page.evaluate(() => {
    const [now, wait] = [Date.now, window.setTimeout];
    let looks = 0;
    Date.now = () => now() + 20 * looks++;
    Object.assign(window, { setTimeout: (task: () => void, delay = 0) => wait(task, delay + 200) });
  });
  for (const key of ["?", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("dialog")).toContainText("Keyboard");
  for (const key of ["Escape", "n"]) await page.keyboard.press(key);
  await expect(page.getByRole("dialog")).toContainText("Friends here");
  await expect(app.steps).toHaveText(["New game"]);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ app, page }) => {
    const check = () => expectAccessible(page);
    await page.emulateMedia({ colorScheme });
    await app.run(`?\n${sample("cases/figure.in")}`);
    await check();
    await app.button("Blocks").click();
    await app.button("Compare").click();
    await check();
    await page.getByRole("dialog").getByRole("textbox").fill("s 1\n0 0");
    await page.getByRole("dialog").getByRole("button", { name: "Compare" }).click();
    await expect(page.locator(".verdict")).toContainText("is extra");
    await check();
    for (const name of ["New game", "Games", "Share", "Help"]) {
      await page.getByRole("banner").getByRole("button", { name }).click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await check();
      await page.keyboard.press("Escape");
    }
  });
}

test.describe("in an Italian browser", () => {
  test.use({ locale: "it-IT" });

  test("the page is Italian until it is switched, and the output is not", async ({ app, page }) => {
    await expect(app.status).toContainText("Tocca a Giocatore 1");
    await app.button("Esempio").click();
    await app.button("Esegui").click();
    await app.button("English").click();
    expect(await app.output()).toBe(sample("cases/example.out"));
    await app.reload();
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
  });
});

for (const viewport of [
  { width: 360, height: 640 },
  { width: 640, height: 360 },
]) {
  test.describe(`on a phone of ${viewport.width} × ${viewport.height}`, () => {
    test.use({ viewport, hasTouch: true, isMobile: true });

    test("small cells take one tap, and a game is played to its end", async ({ app, page }) => {
      const at = await app.layout(15);
      for (let move = 0; move < 9; move++) {
        const { x, y } = at([5 + (move >> 1), 14 - (move % 2)]);
        await expect(app.status).toContainText(`Player ${1 + (move % 2)} to move`);
        await page.touchscreen.tap(x, y);
      }
      await expect(app.status).toContainText("Player 1 wins");
      await app.button("Console").click();
      expect(await app.ask("l 2")).toEqual(["5 13", "6 13", "7 13", "8 13"]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
    });

    test("one finger slides an aim, two pinch, and then one pans", async ({ app, page }) => {
      const [session, at] = [await page.context().newCDPSession(page), await app.layout(15)];
      const { x, y } = at([7, 7]);
      const gesture = async (...frames: number[][]) => {
        for (const [index, offsets] of frames.entries()) {
          const touchPoints = offsets.map((dx, id) => ({ x: x + dx, y, id }));
          await session.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
        }
        await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      };
      await gesture([0], [at([4, 7]).x - x], [at([5, 7]).x - x]);
      await gesture([-20, 20], [-50, 50], [-80, 80]);
      await gesture([0], [4 * (at([6, 7]).x - x)]);
      await page.touchscreen.tap(x, y);
      await app.button("Console").click();
      expect([await app.ask("l 1"), await app.ask("l 2")]).toEqual([["5 7"], ["8 7"]]);
    });
  });
}
