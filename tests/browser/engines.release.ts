import { writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { call, Table } from "./api";
import { sample } from "./app";
import { Server } from "./server";
import { ENGINE_NAMES, type Visitor, withBrowser } from "./stock-browser";

/** A page at the second is no secure context, as on a phone that opens a computer's address at home. */
const HOSTS = ["127.0.0.1", "filotto.test"];

const linkInDialog = (visitor: Visitor) =>
  visitor.tab.run((field) => document.querySelector<HTMLInputElement>(field)?.value ?? "", "dialog input");

async function playAndRunAScript(visitor: Visitor) {
  await visitor.passWelcome();
  for (const label of ["New game", "Friends here", "2", "Tic-tac-toe", "Start"]) await visitor.press(label);
  await visitor.sees(".sentence", "Player 1 to move");
  for (const cell of [0, 1, 4, 2, 8]) await visitor.clickBoard((cell % 3) - 1, Math.floor(cell / 3) - 1);
  await visitor.sees(".sentence", "Player 1 wins");
  await visitor.press("Share");
  await expect.poll(() => linkInDialog(visitor)).toContain("#game=");
  const link = await linkInDialog(visitor);
  await visitor.reload();
  await visitor.sees(".sentence", "Player 1 wins");

  await visitor.type("textarea", sample("cases/example.in"));
  await visitor.press("Run");
  const expected = sample("cases/example.out").trimEnd().split("\n");
  await expect.poll(() => visitor.texts("[aria-label=Output] > div > div > *")).toEqual(expected);
  return link;
}

async function joinALiveGame(visitor: Visitor, site: string, server: Server) {
  const table = await Table.ticTacToe(server.url);
  const ada = await table.sit("Ada");
  await visitor.tab.goto(`${site}#table=${table.id}`);
  await visitor.sitDown("Bea");
  await table.move(ada, 1, [0, 0]);
  await visitor.moveOnline(0, 0);
  await expect.poll(async () => (await table.describe()).turn).toBe(1);
  await visitor.reload();
  await table.move(ada, 3, [0, 1]);
  await visitor.sees(".sentence", "Your turn");
}

async function playInATeam(visitor: Visitor, site: string, server: Server) {
  await visitor.tab.goto(site);
  for (const label of ["Play together", "Friends here", "6", "Start"]) await visitor.press(label);
  await visitor.sees(".sentence", "Team 1");
  await visitor.clickBoard(-7, -7, 15);
  await visitor.reload();
  await visitor.sees(".sentence", "Team 2");

  const table = await Table.ticTacToe(server.url, { teams: [1, 2, 1, 2] });
  const [ada, bea] = [await table.sit("Ada"), await table.sit("Bea")];
  await visitor.tab.goto(`${site}#table=${table.id}`);
  await visitor.sitDown("Cy");
  const dan = await table.sit("Dan");
  await table.move(ada, 1, [0, 0]);
  await table.move(bea, 2, [1, 0]);
  await visitor.moveOnline(0, 0);
  await expect(() => table.move(dan, 4, [2, 0])).toPass();
  await table.move(ada, 5, [2, 2]);
  await visitor.sees(".sentence", "Your team won");
}

async function solvePuzzles(visitor: Visitor, site: string) {
  await visitor.tab.goto(`${site}puzzles.html`);
  await visitor.press("First steps");
  await visitor.clickBoard(1, 0, 5);
  await visitor.sees(".status", "Solved");
  await visitor.press("Next");
  await visitor.reload();
  await visitor.sees(".status", "2 of 10");
  for (const label of ["Choose", "Daily puzzle"]) await visitor.press(label);
  await visitor.sees(".status", "Daily puzzle");
  for (const label of ["Solution", "Share"]) await visitor.press(label);
  await expect.poll(() => linkInDialog(visitor)).toContain("#puzzle=");
}

async function winATournament(visitor: Visitor, site: string, server: Server) {
  await visitor.tab.goto(`${site}room.html`);
  await visitor.type("form input", "Class 4B");
  for (const label of ["Tic-tac-toe", "Make the room"]) await visitor.press(label);
  await visitor.type("input[placeholder='Your name']", "Bea");
  await visitor.press("Play too");
  await visitor.sees(".members", "Bea");
  const [, id] = (await visitor.tab.run(() => location.hash, 0)).split("=");
  const room = `${server.url}api/rooms/${id}`;
  const { token: ada, member } = await call(`${room}/members`, { name: "Ada" });
  await visitor.sees(".members", "Ada");
  for (const label of ["Start a tournament", "All play all", "Start round 1"]) await visitor.press(label);

  await visitor.sees(".players", "Ada");
  const [{ game, members }] = (await call(room)).playing;
  const table = Table.at(server.url, game);
  if (members[0] === member) await table.move(ada, 1, [0, 0]);
  await visitor.moveOnline(0, 0);
  await visitor.reload();
  await visitor.sees(".steps", "b2");
  await table.resign(ada);
  await visitor.sees(".winners [data-place='1']", "Bea");
}

for (const engine of ENGINE_NAMES) {
  for (const host of HOSTS) {
    const inEngine = (title: string, use: (visitor: Visitor, site: string, server: Server) => unknown) =>
      test(`in ${engine} at ${host}, ${title}`, async () => {
        const server = new Server(test.info().outputPath("games.db"));
        const visit = (visitor: Visitor) => use(visitor, server.url.replace("127.0.0.1", host), server);
        await withBrowser(engine, server, test.info(), visit);
      });

    inEngine("games are played and kept, a script runs, and a map is drawn", async (visitor, site, server) => {
      const { tab } = visitor;
      await tab.goto(site);
      expect(await tab.run(() => isSecureContext, 0)).toBe(host === "127.0.0.1");
      const link = await playAndRunAScript(visitor);

      await tab.goto(`${site}hex.html`);
      await visitor.sees(".sentence", "Your turn");
      await visitor.clickBoard(0, 0);
      await expect.poll(() => visitor.texts(".steps .name")).toHaveLength(3);
      // The browser may have frozen the first page, and must not have its database locked by it.
      await tab.goto(link);
      await visitor.sees(".sentence", "Player 1 wins");

      await tab.goto(`${site}labels.html`);
      await visitor.press("New map");
      await visitor.press("Towns of Italy");
      await visitor.sees(".sentence", "of 300 named");
      writeFileSync(test.info().outputPath("map.png"), await tab.screenshot());

      await joinALiveGame(visitor, site, server);

      // This comes last, since Puppeteer loses track of Firefox after it.
      await tab.goto(`${site}hex.html`);
      await visitor.sees(".sentence", "Your turn");
      await tab.run(() => history.back(), 0);
      await visitor.sees(".players", "Ada");
      await visitor.press("Games");
      await visitor.sees("dialog .games", "Ada, Bea");
    });
    inEngine("teams play at one screen and online", playInATeam);
    inEngine("puzzles are solved and kept", solvePuzzles);
    inEngine("a room holds a tournament", winATournament);
  }
}
