import { expect, test } from "./app";

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
const square = (index: number) => `${Math.floor(index / 1000)} ${index % 1000}`;

test("a million lines are pasted, run, scrolled, copied, saved and undone", async ({ app, page }) => {
  const script = `c 1000 1 2000\n${lines(1e6, (index) => `i 1 ${square(index)}`)}l 1\noops\n`;
  await page.evaluate((text) => navigator.clipboard.writeText(text), script);
  await page.getByRole("textbox", { name: "Script" }).press("Control+v");
  await expect(page.locator(".card")).toContainText(/Pasted text11,780 kB.*c 1000 1 2000/s);
  await expect(page.getByRole("textbox", { name: "Script" })).toHaveValue("");
  await app.button("Run").click();
  await app.settled();

  const expected = `l 1\n${lines(1e6, square)}`;
  expect((await app.output()) === expected).toBe(true);
  expect(String(await app.download("Download output")) === expected).toBe(true);
  const output = page.getByRole("region", { name: "Output" });
  await output.evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
  await expect(output.getByText("999 999")).toBeInViewport();
  expect(await page.locator("*").count()).toBeLessThan(1000);
  await page.getByRole("button", { name: "Line 1000003" }).click();
  await expect(page.locator(".card")).toContainText("1000003  oops");

  await app.reload();
  await expect(app.status).toContainText("Draw");
  await app.button("Undo").click();
  await expect(page.locator(".rules")).toContainText("15 × 15");
});

test("Stop ends a long run, and keeps what it has done", async ({ app, page }) => {
  await app.choose(
    "long.txt",
    `c 1000 1 9\n${lines(2e5, (index) => `i 1 ${square(index)}`)}${"e 0 0\ni 1 0 0\nt 0 0\n".repeat(2e6)}`,
  );
  await expect(page.locator(".card")).toContainText("long.txt");
  await app.button("Run").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(page.locator(".count")).toContainText("Lines", { timeout: 30_000 });
  await app.button("Stop").click();
  await expect(page.locator(".remark")).toContainText("Stopped after line");
  expect(await app.ask("t 5 5")).toHaveLength(1000);
});

test("past the limit of stones, a run is refused and the board is kept", async ({ app, page }) => {
  test.slow();
  await app.newGame(5000, 2, 5);
  await app.ask("i 2 4999 4999");
  await app.choose(
    "big.txt",
    lines(4_100_000, (index) => `i 1 ${square(index)}`),
  );
  await expect(page.locator(".card")).toBeVisible();
  await app.button("Run").click();
  await expect(page.locator(".problem")).toContainText("limit of 4,000,000 stones", { timeout: 120_000 });
  await app.settled();
  expect([await app.ask("l 1"), await app.ask("l 2")]).toEqual([[], ["4999 4999"]]);
});
