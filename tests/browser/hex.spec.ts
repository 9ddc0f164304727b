import { App, expect, sample, test } from "./app";

test.use({ path: "hex.html" });

async function newGame(app: App, size: number, orange = "Person", swap = "No") {
  await app.page.keyboard.press("n");
  const dialog = app.page.getByRole("dialog");
  await app.chooseCompany("here", 2);
  await app.showMore();
  await dialog.getByLabel("Board size").selectOption(String(size));
  await dialog.getByLabel("Orange").selectOption(orange);
  await dialog.getByLabel("Swap rule").setChecked(swap === "Yes");
  await app.button("Start").click();
  await app.settled();
}

/** Where the contest's row and column of a fitted board are. */
async function layout(app: App, n: number) {
  const { width, height, middle } = await app.box();
  const rise = Math.sqrt(0.75);
  const zoom = Math.min((width - 48) / (n + (n - 1) / 2), (height - 48) / (rise * n + 1.5), 144);
  return (row: number, column: number) => {
    const [right, down] = [(n + 1) / 2 - row, column - (n + 1) / 2];
    return { x: middle.x + (right + down / 2) * zoom, y: middle.y + down * rise * zoom };
  };
}

async function click(app: App, n: number, ...cells: [number, number][]) {
  const at = await layout(app, n);
  for (const { x, y } of cells.map((cell) => at(...cell))) await app.page.mouse.click(x, y);
  await app.settled();
}

test("two people play to a win, which is drawn and survives a reload", async ({ app, page }) => {
  await newGame(app, 3);
  await click(app, 3, [1, 1], [3, 1], [2, 2], [1, 3], [3, 3]);
  await app.reload();
  await expect(app.status).toContainText("Blue wins");
  await expect(app.steps).toHaveText(["New game", "Blue c1", "Orange a1", "Blue b2", "Orange c3", "Blue a3"]);
  const glowing = (await layout(app, 3))(1.27, 1.73);
  await expect.poll(() => app.colours([glowing])).toEqual(["#ffe066"]);
  await page.getByRole("switch", { name: "The contest’s view" }).click();
  await expect(app.steps.nth(2)).toHaveText("Orange (3, 1)");
});

test("the swap takes the first stone over, by a person and by a bot", async ({ app }) => {
  await newGame(app, 5, "Person", "Yes");
  await click(app, 5, [2, 3]);
  await app.button("Swap").click();
  await click(app, 5, [3, 4]);
  await expect(app.page.locator(".remark")).toHaveText("c4 is occupied by Orange");
  await newGame(app, 5, "Master bot", "Yes");
  await click(app, 5, [3, 3]);
  await expect(app.steps.last()).toHaveText("Vera swaps");
});

test("the editor draws a position by stroke, and the hint proves its win", async ({ app, page }) => {
  await newGame(app, 5);
  await app.button("Edit").click();
  const at = await layout(app, 5);
  await page.mouse.move(at(3, 1).x, at(3, 1).y);
  await page.mouse.down();
  await page.mouse.move(at(3, 4).x, at(3, 4).y, { steps: 6 });
  await page.mouse.up();
  await app.button("Place stones of Orange").click();
  await click(app, 5, [3, 5]);
  await expect(app.steps).toHaveText(["New game", "Placed 4 stones of Blue", "Placed 1 stone of Orange"]);
  await page.getByLabel("To move").selectOption("Blue");
  await app.button("Play").click();
  await app.button("Hint").click();
  await expect(app.status).toContainText("b5 wins by force");
});

test("a game goes by link and by file, and a position by text", async ({ app, page, context }) => {
  await app.openFile("game.json", sample("formats/hex-1.json"));
  await expect(app.steps).toHaveCount(6);
  await app.button("Share").click();
  await page.getByRole("switch", { name: "Include the history" }).check();
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(/#game=/);
  const other = await new App(await context.newPage()).open(
    await page.getByRole("textbox", { name: "Link" }).inputValue(),
  );
  await expect(other.steps.last()).toHaveText("Blue a3");
  await page.keyboard.press("Escape");
  await app.openFile("start.txt", "x.\r\n.o\r\n");
  await expect(page.locator(".rules")).toHaveText("2 × 2");
  await app.openFile("start.txt", "x.\n.0\n");
  await expect(page.locator(".problem")).toContainText("line 2 has “0”");
  await app.openFile("other.json", sample("formats/record-1.json"));
  await expect(page.locator(".problem")).toContainText("it belongs on the Filotto page");
});

test("it is played by keyboard, in the language chosen on another page", async ({ app, page, url }) => {
  await app.open(url);
  await app.button("Italiano").click();
  await page.getByRole("link", { name: "Hex" }).click();
  await expect(app.status).toContainText("Tocca a te");
  for (const key of ["b", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(app.steps).toHaveText(["Nuova partita", "Tu f5", /^Remo/]);
});
