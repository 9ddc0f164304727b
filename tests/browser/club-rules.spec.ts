// Renju and swap2 in a real page. The rules themselves are tested in Rust.

import { type Cell, expect, test } from "./app";

test("Renju marks a forbidden cell, says why, and has a pass", async ({ app, page }) => {
  await app.newGame("Renju");
  const black: Cell[] = [
    [5, 7],
    [6, 7],
    [7, 5],
    [7, 6],
  ];
  await app.click(15, ...black.flatMap((cell, index): Cell[] => [cell, [0, 2 * index]]));
  const red = await page.evaluate(() => getComputedStyle(document.body).getPropertyValue("--forbidden"));
  await expect.poll(() => app.painted(15, [red])).toEqual(["7 7"]);
  await app.click(15, [7, 7]);
  await expect(page.locator(".notice")).toContainText("two open threes");
  await page.getByRole("button", { name: "Pass", exact: true }).click();
  await expect(app.steps.last()).toContainText("passes");
});

test("in swap2 the second player can take Black", async ({ app, page }) => {
  await app.newGame("Standard with swap2");
  await app.click(15, [7, 7], [8, 7], [9, 9]);
  await page.getByRole("button", { name: "Take Black" }).click();
  await app.reload();
  await expect(page.locator(".sentence")).toHaveText("Player 1 to move");
  await expect(app.steps.last()).toContainText("Player 2 takes Black");
});

test("a file of many games offers each by its players", async ({ app, page }) => {
  await app.openFile("club.sgf", "(;GM[4]SZ[15]PB[Ada]PW[Bea];B[hh])(;GM[4]SZ[15]RU[Renju]PB[Cy]PW[Di];B[aa])");
  await page.getByLabel("Game in the file").selectOption({ label: "2. Cy – Di" });
  await expect(page.getByRole("banner")).toContainText("Renju");
  await expect(app.steps.last()).toContainText("Cy");
});
