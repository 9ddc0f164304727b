import { type App, expect, sample, test } from "./app";
import { expectAccessible } from "./checks";

const GAME = "h8 h9 i8 i9 j8 a1 g8 f8 k8";

async function paste(app: App, text: string) {
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await app.board.press("Control+v");
}

async function review(app: App) {
  await app.status.getByRole("button", { name: "Review" }).click();
  await expect(app.page.locator(".losing")).toBeVisible();
}

test("a pasted game is reviewed, and its graph leads to each move", async ({ app, page }) => {
  await paste(app, GAME);
  await review(app);
  await expect(page.locator(".losing")).toHaveText("Player 2 lost the game at move 6, a1. That is proven.");
  const box = await page.locator(".graph").boundingBox();
  await page.locator(".graph").click({ position: { x: ((box?.width ?? 0) * 6) / 9, y: 40 } });
  await expect(page.locator("[aria-current=step]").getByRole("img", { name: "Blunder" })).toBeVisible();
  await expect(page.locator(".review .note")).toContainText("Better was");

  await page.getByText("Options").click();
  await page.getByText("Coordinates such as h8").click();
  await expect(page.locator(".losing")).toContainText("move 6, (0, 0).");
  await page.getByText("Analyse this position").click();
  await expect(page.locator(".lines li").first()).toContainText("wins");
  await page.locator(".lines button").first().click();
  await expect(page.locator("[aria-current=step] .ordinal")).toHaveText("7");
  await app.board.press("ArrowLeft");
  await expect(page.locator("[aria-current=step] .ordinal")).toHaveText("6");
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
});

test("the graph of a game for places ends with the places, and says what it shows", async ({ app, page }) => {
  const stones = ["1 1 1", "2 8 8", "3 5 5", "1 2 1", "2 8 0", "3 5 6", "1 3 1", "2 0 8", "3 5 7"];
  const record = {
    format: "filotto",
    version: 2,
    title: "",
    players: [],
    terms: { for_places: true },
    steps: [{ kind: "new", edits: 1 }, ...stones.map(() => ({ kind: "move", edits: 1 }))],
    shown: 9,
    tip: 9,
    script: ["c 9 3 3", ...stones.map((stone) => `i ${stone}`)],
  };
  await app.openFile("places.json", JSON.stringify(record));
  await app.status.getByRole("button", { name: "Review" }).click();
  await expect(page.locator(".losing:not(.slip)").first()).toContainText("place");
  await expect(page.locator(".chart .title")).toHaveText("Expected places, with 1st at the top");
  await expect(page.locator(".chances b")).toHaveText(["1st", "3rd", "2nd"]);
  for (const [index, depth] of [0, 100, 50].entries()) {
    await expect(page.locator(".graph path.proven").nth(index)).toHaveAttribute("d", new RegExp(`9 ${depth}(h0)?$`));
  }
});

test("a move that is tried again becomes a variation, which can be promoted and deleted", async ({ app, page }) => {
  await paste(app, GAME);
  await review(app);
  await app.button("Try again as Player 2").click();
  await expect(page.locator(".practice")).toContainText("Find a better move");
  await app.click(15, [14, 0]);
  await expect(page.locator(".practice")).toContainText("There is better");
  await app.button("Done").click();
  await page.locator(".branch").click();
  await expect(page.locator(".branch")).toContainText("as played");
  await app.button("Promote").click();
  await expect(app.button("Main line")).toBeHidden();
  page.on("dialog", (question) => question.accept());
  await app.button("Delete variation").click();
  await expect(page.locator(".branch")).toHaveCount(0);
});

test("a record of Hex leads to the Hex page, whose Share writes it back", async ({ app, page }) => {
  await paste(app, sample("records/hexworld-link.txt"));
  await expect(page).toHaveURL(/hex\.html$/);
  await expect(page.locator("[aria-current=step]")).toContainText("d7");
  await app.button("Share").click();
  expect(String(await app.download("Export SGF"))).toContain(";B[a3];W[swap-pieces];B[f6]");
  await app.button("Copy HexWorld link").click();
  await expect(page.getByRole("dialog")).toContainText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(sample("records/hexworld-link.txt").trim());
});

test("a pasted link to a game opens it", async ({ app, page }) => {
  await paste(app, GAME);
  await expect(app.status).toContainText("Player 1 wins");
  await app.button("Share").click();
  const link = await page.getByRole("dialog").getByRole("textbox").inputValue();
  await page.keyboard.press("Escape");
  await app.newGame("Tic-tac-toe");
  await paste(app, link);
  await expect(app.status).toContainText("Player 1 wins");
});

test("a review is made and walked by keyboard alone, and heard", async ({ app, page }) => {
  await paste(app, GAME);
  await expect(app.status).toContainText("Player 1 wins");
  await page.keyboard.press("a");
  await expect(app.heard).toContainText("Player 2 lost the game at move 6, a1.");
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowLeft");
  await expect(app.heard).toContainText("Player 2 a1");
  const heardOfReview = page.locator(".review").getByRole("status");
  await expect(heardOfReview).toContainText("Better was");
  await app.pressByKeyboard(app.button("Try again as Player 2"));
  await expect(heardOfReview).toContainText("Find a better move");
});

test("a record is pasted into the list of games, as on a phone", async ({ app, page }) => {
  await page.evaluate((text) => navigator.clipboard.writeText(text), GAME);
  await app.button("Games").click();
  await page.getByRole("textbox", { name: "Paste here" }).press("Control+v");
  await expect(app.status).toContainText("Player 1 wins");
  await expect(page.getByRole("dialog")).toBeHidden();
});
