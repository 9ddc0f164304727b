import { type Cell, expect, test } from "./app";

const cells = (list: string) => list.split(",").map((cell) => cell.trim().split(" ").map(Number) as Cell);

test("three people play to a win, then on, then again", async ({ app, page }) => {
  await app.newGame(6, 3, 3);
  await page.getByRole("textbox", { name: "Name of player 3" }).fill("<i>Ada</i>");
  // The first only leaves the field.
  await app.click(6, ...cells("5 5, 0 0, 1 5, 2 2, 2 2"));
  await expect(page.locator(".remark")).toHaveText("(2, 2) is occupied by <i>Ada</i>");
  await expect(app.status).toContainText("Player 1 to move");
  await app.click(6, ...cells("0 2, 3 5, 3 2, 0 4, 5 5, 4 2, 5 0"));
  await expect(app.status).toContainText("<i>Ada</i> wins");
  await expect.poll(() => app.painted(6, ["--glow"], [0.5, 0.42])).toEqual(["2 2", "3 2"]);
  expect(await app.ask("l 1")).toEqual(["0 0", "0 2", "0 4"]);

  await app.button("Play on").click();
  await app.click(6, [5, 0]);
  await expect(app.status).toContainText("Player 2 to move");
  await app.button("Undo").click();
  await app.click(6, [0, 1]);
  // Player 1 has a row too, but the game's result stands.
  await expect(app.status).toContainText("<i>Ada</i> wins");
  await app.button("Rematch").click();
  await expect(app.status).toContainText("Player 2 to move");
  expect(await app.ask("l 1")).toEqual([]);
});

test("a full board is a draw", async ({ app }) => {
  await app.newGame("Tic-tac-toe");
  await app.click(3, ...cells("0 0, 1 1, 2 2, 0 1, 2 1, 2 0, 0 2, 1 2, 1 0"));
  await expect(app.status).toContainText("Draw");
});

test("the form says what is wrong with its numbers", async ({ app, page }) => {
  await app.newGame(9, 2, 2);
  await expect(page.getByRole("dialog")).toContainText("h is 2; expected a winning length of 3 or more");
  await page.getByRole("textbox", { name: "Board size n" }).fill("18446744073709551616");
  await expect(page.getByRole("dialog")).toContainText("n: expected a whole number in digits, up to");
});

test("endless gomoku opens at the centre", async ({ app, page }) => {
  await app.newGame("Endless");
  const { x, y } = (await app.box()).middle;
  await page.mouse.click(x, y);
  expect(await app.ask("l 1")).toEqual(["1000000000 1000000000"]);
});

test("with 10^18 players, the turn wraps round and can be given to anyone", async ({ app, page }) => {
  const last = 10n ** 18n;
  await app.newGame(9, last, 3, last);
  await app.click(9, [0, 0]);
  await expect(app.status).toContainText("Player 1 to move");
  await page.getByRole("textbox", { name: "Player’s number" }).fill("123456789012");
  await app.click(9, [1, 1]);
  expect(await app.ask("l 123456789012")).toEqual(["1 1"]);
});

test("edit mode draws and erases strokes, each one step", async ({ app, page }) => {
  const at = await app.layout(15);
  const stroke = async (from: Cell, to: Cell) => {
    await page.mouse.move(at(from).x, at(from).y);
    await page.mouse.down();
    await page.mouse.move(at(to).x, at(to).y, { steps: 3 });
    await page.mouse.up();
  };
  await app.button("Edit").click();
  await app.button("Place stones of Player 2").click();
  await stroke([1, 1], [4, 4]);
  await app.button("Eraser").click();
  await stroke([2, 2], [3, 3]);
  expect(await app.ask("l 2")).toEqual(["1 1", "4 4"]);
  await app.button("Undo").click();
  expect(await app.ask("l 2")).toEqual(["1 1", "2 2", "3 3", "4 4"]);
  await app.button("Play").click();
  await expect(app.status).toContainText("Player 1 to move");
});

test("undo and redo cover moves, a script's run and a new game", async ({ app }) => {
  await app.click(15, [1, 1]);
  await app.run("i 1 2 2\ne 1 1\ni 1 3 3\n");
  await app.run("c 7 1 3\ni 1 6 6\n");
  await app.newGame(17, 4, 4);
  const states = [[], ["1 1"], ["2 2", "3 3"], ["6 6"], []];
  for (const [button, expected] of [
    ["Undo", states.slice(0, -1).reverse()],
    ["Redo", states.slice(1)],
  ] as const) {
    for (const stones of expected) {
      await app.button(button).click();
      await app.saved();
      expect(await app.ask("l 1")).toEqual(stones);
    }
    await expect(app.button(button)).toBeDisabled();
  }
});

test("the move list steps through the game and brings each move into view", async ({ app, page }) => {
  await app.newGame("Endless");
  for (const line of ["i 1 5 5", "i 2 9000 9000", "i 1 70000 3"]) await app.ask(line);
  await page.getByRole("button", { name: "Player 1 (5, 5)" }).click();
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("[aria-current=step]")).toContainText("Player 2 (9000, 9000)");
  await app.board.hover();
  await expect(page.locator(".readout")).toHaveText("9000, 9000 Player 2");
  expect(await app.ask("l 1")).toEqual(["5 5"]);
});
