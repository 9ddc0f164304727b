import { App, type Cell, expect, sample, test } from "./app";
import { host } from "./host";

const PATH = "puzzles.html";

/** The easiest puzzle of a collection with this goal, and its first move. */
function fromSet(collection: string, goal: string) {
  const lines = sample(`../src/web/static/puzzle-set/${collection}.txt`).split("\n");
  const [, code, move] = lines.find((line) => line.includes(`-${goal}-`))?.split(" ") ?? [];
  return { code, first: [...move].map((letter) => letter.charCodeAt(0) - "a".charCodeAt(0)) as Cell };
}

async function follow(app: App, code: string) {
  await app.page.evaluate((code) => location.assign(`#puzzle=${code}`), code);
  await expect(app.page.locator(".ratings")).toContainText("Your rating");
  await app.settled();
}

test.use({ path: PATH });

test("a first step is solved, and is still done after a reload", async ({ app, page }) => {
  await app.button("Choose").click();
  await page.getByRole("button", { name: /^First steps/ }).click();
  await app.click(5, [3, 2]);
  await expect(app.status).toContainText("Solved");
  await app.button("Next").click();
  await app.reload();
  await expect(app.status).toContainText("2 of 10");
  await app.button("Choose").click();
  await expect(page.getByRole("dialog")).toContainText("1 of 10 done");
});

test("a wrong move is refuted on the board, and the solved puzzle opens in Study", async ({ app, page }) => {
  const { code, first } = fromSet("gomoku", "only1");
  await follow(app, code);
  await app.click(15, [0, 0]);
  await expect(page.locator(".explanation")).toContainText(/Then (Black|White) wins/);
  await app.settled();
  expect(await app.painted(15, ["--glow"], [0.38, 0.38])).not.toEqual([]);
  await app.button("Retry").click();
  await app.click(15, first);
  await expect(app.status).toContainText("Solved");
  await app.saved();
  await app.button("Study").click();
  await expect(page.getByRole("textbox", { name: "Script" })).toBeVisible();
  await expect(page.locator(".steps")).toContainText(`${"abcdefghijklmno"[first[0]]}${first[1] + 1}`);
});

test("the daily puzzle's link opens it for someone else, without its answer", async ({ app, page, browser }) => {
  await app.button("Choose").click();
  await page.getByRole("button", { name: /^Daily puzzle/ }).click();
  await expect(app.status).toContainText("Daily puzzle");
  const task = await page.locator(".sentence").innerText();
  await app.button("Solution").click();
  await app.button("Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const friend = await new App(await browser.newPage()).visit(link);
  await expect(friend.status).toContainText("Daily puzzle");
  await expect(friend.page.locator(".sentence")).toHaveText(task);
  await friend.page.close();
});

test("a mistake from a review reaches an open Puzzles page, and a file takes it along", async ({
  app,
  page,
  url,
  browser,
}) => {
  await app.button("Choose").click();
  const game = await new App(await page.context().newPage()).open(url);
  await game.openFile("game.txt", "h8 h9 i8 i9 j8 a1 g8 f8 k8");
  await game.button("Review").first().click();
  await game.page.locator("button.losing").click({ timeout: 20_000 });
  await game.button("Add to my puzzles").click();
  await expect(page.getByRole("button", { name: /^Your own mistakes/ })).toContainText("1 puzzle");
  await page.keyboard.press("Escape");
  await app.button("Progress").click();
  const saved = await app.download("Save file");

  const other = await new App(await browser.newPage()).open(url + PATH);
  await other.button("Progress").click();
  await other.page
    .locator("dialog input[type=file]")
    .setInputFiles({ name: "progress.json", mimeType: "application/json", buffer: saved });
  await expect(other.page.getByRole("alert")).toContainText("has been added");
  await other.button("Progress").click();
  await other.button("Solve").click();
  await expect(other.status).toContainText("White to defend");
  await other.page.close();
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit, every collection works offline", async ({ page }) => {
    const server = await host();
    const app = await new App(page).visit(server.url + PATH);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    server.close();
    await page.reload();
    await app.settled();
    for (const name of ["Gomoku", "Standard", "Renju", "3 and 4 players", "Hex"]) {
      await page.keyboard.press("n");
      await page.getByRole("button", { name: new RegExp(`^${name}`) }).click();
      await expect(page.locator(".news")).toContainText(name);
      await app.button("Hint").click();
      await expect(page.getByRole("button", { name: /^(More help|Show the cell)$/ })).toBeVisible();
    }
  });
});

test("the ladder's link starts a game against the next bot", async ({ app, page }) => {
  await app.button("Progress").click();
  await page.getByRole("link", { name: "Play Tito next." }).click();
  await expect(page.locator(".play .players")).toContainText("Novice bot");
  await expect(app.status).toContainText("Your turn");
});
