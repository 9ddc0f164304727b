import { readFileSync } from "node:fs";
import { expect, sample, test } from "./app";

const bytesOf = (name: string) => readFileSync(new URL(`../records/${name}`, import.meta.url));

test("a file in SGF is read in the encoding that it names, on whichever page it belongs", async ({ app, page }) => {
  for (const [name, players] of [
    ["shift-jis.sgf", /山田能.*佐藤/s],
    ["gb2312.sgf", /黑方.*白方/s],
  ] as const) {
    await app.choose(name, bytesOf(name));
    await expect(page.locator(".steps")).toContainText(players);
  }
  await app.choose("latin1.sgf", bytesOf("latin1.sgf"));
  await expect(page).toHaveTitle("Hex");
  await expect(page.locator(".players")).toContainText(/Zoë.*René/s);
});

test("a record's comments, date and event are shown", async ({ app, page }) => {
  await app.choose("comments.sgf", sample("records/comments.sgf"));
  await expect(page.locator(".facts summary")).toHaveText("Club night · 2020-01-02");
  await page.getByRole("img", { name: "Has a comment" }).first().click();
  await expect(page.locator(".comment")).toHaveText("A comment worth keeping");
});

test.describe(() => {
  test.use({ path: "hex.html" });

  test("a size that was guessed can be changed", async ({ app, page }) => {
    await app.openFile("moves.txt", "d1 a1 d2 a2 d3 a3 d4 a4 d5 a5 d6 a6 d7");
    await expect(page.getByRole("alert")).toContainText("11 × 11 is a guess");
    await page.getByRole("combobox", { name: "Board size" }).selectOption("7 × 7");
    await expect(app.status).toContainText("Blue wins");
  });
});
