import { mkdirSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";
import { Table } from "./api";
import { App } from "./app";
import { Server } from "./server";
import { ENGINE_NAMES, withBrowser } from "./stock-browser";

const { EARLIER_DIST = "", EARLIER_SERVER = "" } = process.env;
/** The first player wins. It is a move list, which both releases open. */
const WON_GAME = "h8 h9 i8 i9 j8 a1 g8 f8 k8";

const hasServiceWorker = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller);

const test = base.extend<{ server: Server }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: async ({}, use, info) => {
    mkdirSync(info.outputDir, { recursive: true });
    const server = new Server(info.outputPath("games.db"), [], {
      program: EARLIER_SERVER,
      dist: EARLIER_DIST,
      flags: [],
    });
    await use(server);
    await server.kill();
  },
});

async function finishedTable(server: Server) {
  const table = await Table.ticTacToe(server.url);
  await table.sit("Cleo");
  await table.resign(await table.sit("Dino"));
  return table;
}

test("an update loses no stored game and no live one, even from tabs that stay open", async ({ context, server }) => {
  await server.start();
  const errors: string[] = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  const open = async (path: string) => new App(await context.newPage()).open(server.url + path);

  const game = await open("");
  await game.click(15, [3, 3], [4, 4]);
  await game.saved();
  const won = await open("");
  await won.openFile("won.txt", WON_GAME);
  await won.saved();
  await won.page.close();
  const hex = await open("hex.html");
  await hex.board.click();
  await expect(hex.steps).toHaveCount(3);
  const map = await open("labels.html");
  await map.button("Next city").click();
  await map.page.getByRole("button", { name: /^Bottom right/ }).click();

  const finished = await finishedTable(server);
  const table = await Table.ticTacToe(server.url);
  const ada = await table.sit("Ada");
  const bea = await open(`#table=${table.id}`);
  await bea.page.getByRole("textbox", { name: "Your name" }).fill("Bea");
  await bea.page.keyboard.press("Enter");
  await expect(() => table.move(ada, 1, [0, 0])).toPass();
  for (const app of [game, hex, map, bea]) await hasServiceWorker(app.page);

  await server.upgrade();
  await hex.reload();
  await expect(hex.page.getByRole("link", { name: "Puzzles" })).toBeVisible();
  await expect(hex.steps).toHaveCount(3);
  await map.reload();
  await expect(map.status).toContainText("with your pins");

  // These two tabs still run the earlier release, beside one that runs this.
  const later = await open(`#table=${finished.id}`);
  await expect(later.status).toContainText("Cleo wins");
  await bea.page.bringToFront();
  await bea.board.click();
  await expect(() => table.move(ada, 3, [0, 1])).toPass();
  await expect(bea.steps).toHaveCount(4);
  await bea.reload();
  await table.resign(ada);
  await expect(bea.status).toContainText("You won");

  await game.page.bringToFront();
  await game.click(15, [5, 5]);
  await game.reload();
  await expect(game.steps).toHaveCount(4);
  await game.click(15, [6, 6]);
  await game.button("Games").click();
  const listed = game.page.locator("dialog .games > li");
  await expect(listed).toContainText(["4 stones", "Bea wins", "Cleo wins", "Player 1 wins"]);

  await expect.poll(() => game.page.evaluate(async () => (await caches.keys()).length)).toBeGreaterThan(1);
  await server.kill();
  await game.reload();
  await expect(game.steps).toHaveCount(5);
  expect(errors).toEqual([]);
});

for (const engine of ENGINE_NAMES) {
  test(`in ${engine}, an update loses neither a stored game nor a seat`, async ({ server }) => {
    await withBrowser(engine, server, test.info(), async (visitor) => {
      await visitor.tab.goto(server.url);
      await visitor.passWelcome();
      for (const label of ["New game", "Tic-tac-toe", "Start"]) await visitor.press(label);
      for (const cell of [0, 1, 4, 2, 8]) await visitor.clickBoard((cell % 3) - 1, Math.floor(cell / 3) - 1);
      await visitor.sees(".sentence", "Player 1 wins");
      const table = await Table.ticTacToe(server.url);
      const ada = await table.sit("Ada");
      await visitor.tab.goto(`${server.url}#table=${table.id}`);
      await visitor.sitDown("Bea");
      await table.move(ada, 1, [0, 0]);

      await server.upgrade();
      await visitor.moveOnline(0, 0);
      await expect(() => table.move(ada, 3, [0, 1])).toPass();
      await visitor.reload();
      await visitor.sees("nav", "Puzzles");
      await visitor.sees(".sentence", "Your turn");
      await visitor.press("Games");
      await visitor.sees("dialog .games", "Player 1 wins");
    });
  });
}
