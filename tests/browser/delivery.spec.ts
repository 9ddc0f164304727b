import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { App, expect, test } from "./app";
import { DIST, host } from "./host";

test("a first load is at most 300 kB gzipped", () => {
  const firstLoad = readdirSync(DIST).filter((name) => !name.includes("worker"));
  const sizes = firstLoad.map((name) => gzipSync(readFileSync(join(DIST, name))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(300_000);
});

test("it works offline, and a new version arrives without losing the game", async ({ page }, { outputDir }) => {
  cpSync(DIST, outputDir, { recursive: true });
  const server = await host(outputDir);
  const app = await new App(page).open(server.url);
  await app.click(15, [3, 3]);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  const rewrite = (name: string, old: string, next: string) =>
    writeFileSync(join(outputDir, name), readFileSync(join(outputDir, name), "utf8").replace(old, next));
  rewrite("index.html", "<title>Filotto", "<title>Next");
  rewrite("offline.js", 'BUILD = "', 'BUILD = "next');
  await app.reload();
  await expect(page).toHaveTitle("Next");
  await expect
    .poll(() => page.evaluate(() => caches.keys()), { timeout: 20_000 })
    .toEqual([expect.stringContaining("next")]);

  server.close();
  await app.reload();
  await expect(page).toHaveTitle("Next");
  expect(await app.ask("l 1")).toEqual(["3 3"]);
});

test("if the wasm cannot be fetched, the page says so", async ({ page, url }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(url);
  await expect(page.getByRole("alert")).toContainText("Filotto could not load");
});

test("if the wasm panics, the page says so", async ({ page, url }) => {
  const app = await new App(page).open(url);
  // Yew panics when a node that it made has gone.
  await page.locator(".steps > div > div").evaluate((rows) => {
    rows.insertBefore = () => {
      throw new Error("gone");
    };
  });
  const { x, y } = (await app.box()).middle;
  await page.mouse.click(x, y);
  await expect(page.locator("#crash")).toContainText("Filotto has crashed");
});
