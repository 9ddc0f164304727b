import { expect, test } from "./app";

test("the second click of a double click on Take back places no stone", async ({ app }) => {
  await app.newGame("Endless");
  for (const x of [1, 2, 3, 4]) await app.ask(`i 1 ${1e9 + x} ${1e9}`);
  await app.ask(`i 2 ${1e9} ${1e9 + 1}`);
  await app.board.click();
  await app.button("Take back").dblclick({ delay: 50 });
  expect([await app.ask("l 1"), await app.ask("l 2")].flat()).toHaveLength(5);
});

test.describe("on a phone, zoomed in", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  test.beforeEach(async ({ app }) => {
    for (let step = 0; step < 3; step++) await app.button("Zoom in").tap();
  });

  test("a tap on the status places no stone", async ({ app, page }) => {
    await app.status.tap();
    await app.board.tap();
    await app.button("Moves").last().tap();
    await expect(app.steps).toHaveCount(2);
    await expect(page.locator("[aria-current=step]")).toContainText("(7, 7)");
  });

  test("a tap on the board that closes the menu places no stone", async ({ app, page }) => {
    await page.locator(".page-menu summary").tap();
    await app.board.tap();
    await expect(page.getByRole("link", { name: "Hex" })).toBeHidden();
    await expect(app.status).toContainText("Player 1 to move");
    await app.board.tap();
    await expect(app.status).toContainText("Player 2 to move");
  });
});
