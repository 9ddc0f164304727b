import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { App, expect, test } from "./app";
import { testFirstLoad } from "./first-load";
import { DIST, host } from "./host";

const GZIP_LIMITS = { "": 655, "hex.html": 490, "labels.html": 520, "puzzles.html": 490, "room.html": 330 };

/** Hosts a copy of the site, which a test may change, and opens it under its service worker. */
async function openCopy(page: Page, folder: string) {
  cpSync(DIST, folder, { recursive: true });
  const server = await host(folder);
  const app = await new App(page).open(server.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return { server, app };
}

test.use({ serviceWorkers: "allow" });

/** Turns a copy of the site into a later build, whose title is Next. The earlier build's files are gone. */
function deployNextBuild(site: string) {
  const build = readdirSync(site).find((name) => /^\d+$/.test(name)) ?? "";
  renameSync(join(site, build), join(site, "next"));
  for (const name of ["index.html", "offline-files.js"]) {
    const text = readFileSync(join(site, name), "utf8");
    writeFileSync(join(site, name), text.replaceAll(build, "next").replace("<title>Filotto", "<title>Next"));
  }
}

for (const [path, limit] of Object.entries(GZIP_LIMITS)) {
  testFirstLoad(path, limit, "gz");
}

test("a page that has been visited works offline, with its bots", async ({ page }) => {
  const server = await host();
  const app = await new App(page).open(server.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.getByRole("link", { name: "Hex" }).click();
  await expect.poll(() => page.evaluate(async () => Boolean(await caches.match("hex.html")))).toBe(true);
  server.close();
  await app.reload();
  await app.board.click();
  await expect(app.steps).toHaveCount(3);
});

test("a rule's weights load when it is first played, and are kept through an update", async ({ page }, {
  outputDir,
}) => {
  const { server, app } = await openCopy(page, outputDir);
  const keptWeights = () =>
    page.evaluate(async () => {
      const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
      return requests.flat().flatMap(({ url }) => url.match(/\w+\/\w+\.weights$/) ?? []);
    });
  const askForHint = async () => {
    await page.getByRole("button", { name: /^Hint/ }).click();
    await expect(page.locator(".sentence")).toContainText("Best");
  };
  await askForHint();
  expect(await keptWeights()).toEqual([]);
  await app.newGame("Renju");
  await askForHint();
  expect(await keptWeights()).toEqual([expect.stringContaining("renju")]);

  deployNextBuild(outputDir);
  await app.reload();
  await expect.poll(keptWeights, { timeout: 20_000 }).toEqual([expect.stringMatching(/next.*renju/)]);
  server.close();
  await app.newGame("Standard with swap2");
  await askForHint();
});

test("the content security policy stops an inline script", async ({ page, url }) => {
  await new App(page).open(url);
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 1" })),
  );
  await expect(page).toHaveTitle("Filotto");
});

test("it works offline, and a new version arrives without losing the game", async ({ page }, { outputDir }) => {
  const { server, app } = await openCopy(page, outputDir);
  await app.click(15, [3, 3]);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  deployNextBuild(outputDir);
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

test("a new version keeps the maps for use offline, as the host has them now", async ({ page }, { outputDir }) => {
  const { server, app } = await openCopy(page, outputDir);
  const read = (name: string) => page.evaluate(async (name) => (await fetch(`maps/${name}`)).text(), name);
  await Promise.all(["outlines-10m.txt", "italy.csv", "sample.dat"].map(read));

  deployNextBuild(outputDir);
  for (const name of ["outlines-10m.txt", "italy.csv"]) writeFileSync(join(outputDir, "maps", name), "newer");
  rmSync(join(outputDir, "maps/sample.dat"));
  expect(await read("italy.csv")).toBe("newer");
  await app.reload();
  await expect
    .poll(() => page.evaluate(() => caches.keys()), { timeout: 20_000 })
    .toEqual([expect.stringContaining("next")]);
  server.close();
  expect(await read("outlines-10m.txt")).toBe("newer");
});

test("a tab of the earlier build keeps its bots after a new build arrives", async ({ page, context }, {
  outputDir,
}) => {
  const { server, app } = await openCopy(page, outputDir);
  const takeover = await page.evaluateHandle(() => ({
    done: new Promise((done) => navigator.serviceWorker.addEventListener("controllerchange", () => done(true))),
  }));
  deployNextBuild(outputDir);
  const later = await new App(await context.newPage()).open(server.url);
  await takeover.evaluate(({ done }) => done);
  await later.reload();

  await page.getByRole("combobox", { name: "Who plays for Player 1" }).selectOption("Casual bot");
  await expect(app.steps).toHaveText(["New game", "Nina"]);
  server.close();
});

test("while the host answers 502, a page that has been visited still opens", async ({ page }) => {
  const server = await host();
  const app = await new App(page).open(server.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await app.click(15, [3, 3]);
  server.failWith(502);
  await app.reload();
  expect(await app.ask("l 1")).toEqual(["3 3"]);
  server.close();
});

test("offline, the app's start leads to the page that has been visited", async ({ page }) => {
  const server = await host();
  const app = await new App(page).open(`${server.url}hex.html`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  server.close();
  await app.open(server.url);
  await expect(page).toHaveTitle("Hex");
  await expect(page.getByRole("alert")).toContainText("there is no connection");
  expect(page.url()).not.toContain("#");
});

test("an installed app has every page offline", async ({ page }) => {
  const server = await host();
  const app = await new App(page).open(`${server.url}hex.html`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.evaluate(() => dispatchEvent(new Event("appinstalled")));
  await expect.poll(() => page.evaluate(async () => Boolean(await caches.match("./")))).toBe(true);
  server.close();
  await app.open(server.url);
  await expect(page).toHaveTitle("Filotto");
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

test("a page fetches only its own language, and says so if another cannot be fetched", async ({ page, url }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(...(request.url().match(/[\w-]+\.txt$/) ?? [])));
  await page.addInitScript(() => Object.defineProperty(navigator, "serviceWorker", { value: undefined }));
  const app = await new App(page).open(url);
  expect(fetched).toEqual(["en.txt"]);
  await page.route("**/app.it.txt", (route) => route.abort(), { times: 1 });
  await app.button("Italiano").click();
  await expect(page.getByRole("alert")).toContainText("That language could not be fetched");
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
  await app.button("Italiano").click();
  await expect(app.status).toContainText("Tocca a");
});

test("the language can be switched offline", async ({ page }) => {
  const server = await host();
  const app = await new App(page).open(server.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  server.close();
  await app.button("Italiano").click();
  await expect(app.status).toContainText("Tocca a");
});

test("if the texts cannot be fetched, the page says so", async ({ page, url }) => {
  await page.route("**/app.en.txt", (route) => route.fulfill({ status: 404 }));
  await page.goto(url);
  await expect(page.getByRole("alert")).toContainText("Filotto could not load");
});

test("a failure to load is told in the language that was chosen", async ({ page, url }) => {
  await page.addInitScript(() => localStorage.setItem("filotto-language", "it"));
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(url);
  await expect(page.getByRole("alert")).toContainText("Filotto non è riuscito a caricarsi");
});
