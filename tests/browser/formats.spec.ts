import { type App, expect, sample, test } from "./app";

/** Reloads the page with a sample of what a release has stored. */
async function restore(app: App, name: string) {
  const stored: Record<string, [IDBValidKey, string][]> = JSON.parse(sample(`formats/${name}`));
  await app.saved();
  for (const [store, entries] of Object.entries(stored)) {
    for (const entry of entries) await app.storage(store, entry);
  }
  await app.page.evaluate(() => sessionStorage.setItem("filotto-desk", "desk"));
  await app.reload();
}

test("what Filotto's version 1 stored still opens", async ({ app, page }) => {
  await restore(app, "storage-1.json");
  await expect(page.getByRole("textbox", { name: "Script" })).toHaveValue("s 1\n");
  await expect(page.getByRole("switch", { name: "Blocks" })).not.toBeChecked();
  await expect(app.status).toContainText("Ada to move");
  await app.board.hover();
  await expect(app.readout).toHaveText("3, 4");
  expect(await app.ask("l 1")).toEqual(["7 7"]);
});

test("a long script of version 1 opens whole, though its parts cut a character in two", async ({ app, page }) => {
  await restore(app, "storage-1.json");
  await app.saved();
  await app.storage("texts", [["desk script", 0], "# \ud83d"]);
  await app.storage("texts", [["desk script", 1], "\ude00\n"]);
  await app.reload();
  await expect(page.getByRole("textbox", { name: "Script" })).toHaveValue("# 😀\n");
});

test.describe(() => {
  test.use({ path: "hex.html" });

  test("what Hex's version 1 stored still opens", async ({ app, page }) => {
    await restore(app, "hex-storage-1.json");
    await expect(app.steps).toHaveCount(6);
    await expect(page.locator(".steps [aria-current]")).toContainText("Remo swaps");
    await expect(app.steps.nth(1)).toHaveText(/^You \(\d, \d\)$/);
    await expect(page.getByRole("switch", { name: "Bridges" })).not.toBeChecked();
  });
});

test.describe(() => {
  test.use({ path: "labels.html" });

  test("what Labels' version 1 stored still opens", async ({ app, page }) => {
    await restore(app, "labels-storage-1.json");
    await expect(page.locator(".rules")).toHaveText("Sample <b> · 3 cities · 20 × 20");
    await expect(app.steps).toHaveCount(6);
    await expect(app.button("Opened")).toHaveAttribute("aria-pressed", "true");
    await expect(page.getByLabel("Time limit")).toHaveValue("10");
  });
});
