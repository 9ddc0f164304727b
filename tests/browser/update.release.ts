import { cpSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, type Page, test } from "@playwright/test";
import { App } from "./app";
import { DIST, host } from "./host";

const { EARLIER_DIST = "" } = process.env;

const hasServiceWorker = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller);

/** The first release gives no sign that it has saved. */
async function reloadEarlier(app: App) {
  await sleep(2000);
  await app.page.reload();
  await app.settled();
}

test("an update from the earlier release loses nothing, even from a tab that stays open", async ({ context }, info) => {
  const site = info.outputPath("site");
  cpSync(EARLIER_DIST, site, { recursive: true });
  const server = await host(site);
  const errors: string[] = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  const visit = async (path: string) => new App(await context.newPage()).visit(server.url + path);

  const game = await visit("");
  await game.click(15, [3, 3], [4, 4]);
  const hex = await visit("hex.html");
  await hex.board.click();
  await expect(hex.steps).toHaveCount(3);
  const map = await visit("labels.html");
  await map.button("Next city").click();
  await map.page.getByRole("button", { name: /^Bottom right/ }).click();
  for (const app of [game, hex, map]) await hasServiceWorker(app.page);

  rmSync(site, { recursive: true });
  cpSync(DIST, site, { recursive: true });
  await reloadEarlier(hex);
  await expect(hex.steps).toHaveCount(3);
  await reloadEarlier(map);
  await expect(map.status).toHaveText("3 labels: optimal with your pins");

  // The game's tab still runs the earlier release, beside one that runs this.
  const later = await visit("");
  await later.button("Games").click();
  await expect(later.page.locator("dialog .games > li")).toHaveCount(1);
  await game.page.bringToFront();
  await game.click(15, [5, 5]);
  await reloadEarlier(game);
  await expect(game.steps).toHaveCount(4);
  await game.click(15, [6, 6]);

  await expect.poll(() => game.page.evaluate(async () => (await caches.keys()).length)).toBeGreaterThan(1);
  server.close();
  await game.reload();
  await expect(game.steps).toHaveCount(5);
  expect(errors).toEqual([]);
});
