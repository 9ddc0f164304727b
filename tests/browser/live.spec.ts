import { Table } from "./api";
import { type App, type Cell, expect } from "./app";
import { expectAccessible, expectTidy } from "./checks";
import { Monkey } from "./monkey";
import { test } from "./visitors";

// It must leave the server's interface alone.
test.use({ serviceWorkers: "allow" });

async function sit(app: App, name: string) {
  await app.page.getByRole("textbox", { name: "Your name" }).fill(name);
  await app.page.keyboard.press("Enter");
  await expect(app.page.locator(".players li").filter({ hasText: name })).toContainText("you");
}

const invitationOf = (app: App) => app.page.getByRole("textbox", { name: "Invitation" }).inputValue();

test("four people play to the end through a reload, a lost connection and a crash", async ({ server, visitor }) => {
  test.setTimeout(240_000);
  const ada = await visitor(server.url);
  await ada.button("Play together").click();
  await ada.chooseCompany("online", 4);
  await ada.chooseCustom(17, 4, 4);
  await ada.showMore();
  await ada.page.getByText("Play for places").click();
  await ada.button("Invite").click();
  await expect(ada.page.getByRole("img", { name: "QR code" })).not.toHaveJSProperty("naturalWidth", 0);
  await expect(ada.page.getByRole("dialog")).toContainText("--address 0.0.0.0");
  await sit(ada, "Ada");
  const invitation = await invitationOf(ada);
  const players = [ada];
  for (const name of ["<b>Bea</b>", "Cleo", "Dino"]) {
    players.push(await visitor(invitation));
    await sit(players[players.length - 1], name);
  }
  const [, bea, cleo, dino] = players;
  const play = async (player: App, x: number) => {
    await expect(player.page).toHaveTitle(/^Your turn/);
    const cell: Cell = [x, 3 * players.indexOf(player)];
    await player.click(17, cell);
  };

  for (const player of players) await play(player, 0);
  await bea.reload();
  for (const player of [ada, bea]) await play(player, 1);
  await expect(cleo.status).toContainText("Your turn");

  await cleo.page.context().setOffline(true);
  await play(cleo, 1);
  await expect(cleo.steps).toHaveCount(8);
  await expect(cleo.status).toContainText("No connection");
  await expect(dino.status).toContainText("Cleo is away", { timeout: 60_000 });
  await cleo.page.context().setOffline(false);
  await play(dino, 1);
  await expect(ada.status).toContainText("Your turn");

  await server.kill();
  await play(ada, 2);
  await expect(dino.status).toContainText("No connection");
  await server.start();
  for (const player of [bea, cleo, dino]) await play(player, 2);
  for (const player of [ada, bea, cleo]) await play(player, 3);

  const records = new Set<string>();
  for (const player of players) {
    await expect(player.status).toContainText(player === ada ? "You won" : "Ada wins");
    await expect(player.page.locator(".place")).toHaveText(["1st", "2nd", "3rd", "4th"]);
    await expect(player.steps).toHaveCount(16);
    records.add((await player.steps.allInnerTexts()).join());
    await player.saved();
    await player.button("Games").click();
    await expect(player.page.getByRole("dialog")).toContainText("Ada, <b>Bea</b>, Cleo, Dino");
  }
  expect(records.size).toBe(1);
});

test("a seat at Hex moves to another device, and its screens are tidy", async ({ server, visitor }) => {
  const host = await visitor(`${server.url}hex.html`);
  await host.button("New game").click();
  await host.chooseCompany("online", 2);
  await host.showMore();
  await host.page.getByLabel("Clock").selectOption("2");
  await host.button("Invite").click();
  await sit(host, "Bartolomeo della Gherardesca di Donorati");
  await host.page.getByText("Play on another device").click();
  await expectAccessible(host.page);
  await expectTidy(host.page, "at the table");
  const seatLink = await host.page.getByRole("textbox", { name: "Private link" }).inputValue();
  await host.page.getByLabel("The bot’s level").selectOption({ index: 0 });
  await host.button("Add a bot").click();

  const device = await visitor(seatLink);
  await expect(device.status).toContainText("Your turn");
  expect(device.page.url()).not.toContain("seat=");
  await device.board.click();
  await expect(host.steps).toHaveCount(3);
  await expectAccessible(host.page);
  await expectTidy(host.page, "in the game");
});

test("a seat that the browser cannot keep is played by a bot, and given back", async ({ server, visitor }) => {
  const ada = await visitor(server.url);
  await ada.button("Play together").click();
  await ada.chooseCompany("online", 4);
  await ada.chooseCustom(17, 4, 4);
  await ada.showMore();
  await ada.page.getByText("Play it now").click();
  await ada.button("Invite").click();

  const bea = await visitor(await invitationOf(ada));
  await expect(bea.page.getByRole("dialog")).toContainText("This game is played now");
  await bea.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await sit(bea, "Bea");
  await expect(bea.page.getByRole("textbox", { name: "Private link" })).toBeVisible();
  await expectTidy(bea.page, "with a seat that is not kept");

  await ada.button("Add a bot").click();
  await expect(ada.page.locator(".players li").filter({ hasText: "Host" })).toContainText("you");
  await expect(ada.page.getByRole("dialog").getByText("Free seat", { exact: true })).toHaveCount(1);
  await ada.button("Add a bot").click();
  await bea.page.reload();
  await expect(bea.status).toContainText("You are watching");
  await ada.button("Let a bot play").click();
  await expect(ada.page.locator(".steps button").nth(1)).toContainText("by a bot");

  ada.page.on("dialog", (question) => question.accept());
  await ada.button("Table").click();
  await ada.button("Give back").click();
  const link = await ada.page.getByRole("textbox", { name: "Send this to Bea" }).inputValue();
  await expectAccessible(ada.page);
  await bea.page.goto(link);
  await expect(bea.status).toContainText("A bot made your last move");
  await expectTidy(bea.page, "on returning");
});

test("a mistyped invitation says so", async ({ url, visitor }) => {
  for (const fragment of ["#tabel=0123", "#table="]) {
    const app = await visitor(url + fragment);
    await expect(app.page.getByRole("alert")).toContainText("not an invitation");
    await expect(app.page.getByRole("dialog")).toBeHidden();
  }
});

test("on a static host, Online says what it needs", async ({ url, visitor }) => {
  const app = await visitor(url);
  await app.button("Play together").click();
  await app.chooseCompany("online", 2);
  await app.button("Invite").click();
  await expect(app.page.getByRole("dialog").getByRole("alert")).toContainText("needs filotto-server");
  for (let question = 3; question > 1; question--) await app.button("Back").click();
  await app.chooseCompany("here", 2);
  await app.button("Start").click();
  await expect(app.status).toContainText("Player 1 to move");
});

/** Ada has made a table for two on a board of this size, and waits. */
async function tableWithAda(server: Server, n: number) {
  const table = await Table.ticTacToe(server.url, { n });
  const token = await table.sit("Ada");
  return {
    invitation: `${server.url}#table=${table.id}`,
    move: (number: number, x: number, y: number) => table.move(token, number, [x, y]),
    ask: (route: string, body: object) => table.ask(token, route, body),
  };
}

test("a live game is joined and played by keyboard alone, and heard", async ({ server, visitor }) => {
  const ada = await tableWithAda(server, 3);
  const bea = await visitor(ada.invitation);
  const { keyboard } = bea.page;
  await expect(bea.page.getByRole("textbox", { name: "Your name" })).toBeFocused();
  await keyboard.type("Bea\n");
  await expect(bea.heard).toContainText("Ada to move");
  // The cursor starts on the last move, or in the middle while the view is being fitted. Here those are one cell.
  await ada.move(1, 1, 1);
  await expect(bea.heard).toContainText("Ada b2. Your turn.");
  // The socket can bring the game before the answer that gives Bea her seat, and she cannot move until then.
  await expect(bea.status).toContainText("Your turn");
  for (const key of ["b", "ArrowUp", "Enter"]) await keyboard.press(key);
  await expect(bea.heard).toContainText("Bea b3. Ada to move");
  await expect(bea.steps).toHaveCount(3);
  bea.page.on("dialog", (question) => question.accept());
  await bea.pressByKeyboard(bea.button("Resign"));
  await expect(bea.heard).toContainText("Ada wins");
});

test("random actions at a table cause no error", async ({ server, visitor }) => {
  const ada = await tableWithAda(server, 9);
  const bea = await visitor(ada.invitation);
  await sit(bea, "Bea");
  await ada.move(1, 4, 4);
  const monkey = new Monkey(bea.page, 5);
  for (let count = 0; count < 30; count++) await monkey.workAControl("aside");
  for (let count = 0; count < 60; count++) await monkey.act();
  await monkey.expectNoHarm();
});

test("a team's member points at a cell, which only the team sees", async ({ server, visitor }) => {
  const ada = await visitor(server.url);
  await ada.button("Play together").click();
  await ada.chooseCompany("online", 4);
  await ada.page.getByRole("button", { name: /^Two teams/ }).click();
  await expectTidy(ada.page, "in the form");
  await ada.button("Invite").click();
  await sit(ada, "Ada");
  const invitation = await invitationOf(ada);
  const guests = [];
  for (const name of ["Bea", "Cy", "Dan"]) {
    guests.push(await visitor(invitation));
    await sit(guests[guests.length - 1], name);
  }
  const [bea, cy] = guests;
  await ada.button("Start").click();
  await expect(cy.status).toContainText("Ada");

  await cy.click(15, [0, 0]);
  await expect(ada.page.getByText("Cy points at").first()).toBeVisible();
  await ada.click(15, [0, 0]);
  await expect(bea.status).toContainText("Your turn");
  await expect(bea.page.getByText("Cy points at")).toHaveCount(0);
  await expectAccessible(bea.page);
  await expectTidy(bea.page, "in the game");
});

test("a table calls a player by title, icon, sound and notification, and can end in a draw", async ({
  server,
  visitor,
}) => {
  const ada = await tableWithAda(server, 9);
  const bea = await visitor(ada.invitation);
  await expect(bea.page.getByRole("dialog")).toContainText("The first to get 3 stones in a row wins");
  await bea.page.evaluate(() => {
    const heard = { tones: 0, notes: [] as string[] };
    Object.assign(window, { heard });
    OscillatorNode.prototype.start = () => void heard.tones++;
    OscillatorNode.prototype.stop = () => {};
    // A headless browser has no notifications, and every page in it has the focus.
    Object.defineProperty(Notification, "permission", { value: "granted" });
    ServiceWorkerRegistration.prototype.showNotification = async (_, options) =>
      void heard.notes.push(options?.body ?? "");
    document.hasFocus = () => false;
  });
  const heard = () =>
    bea.page.evaluate(() => (window as unknown as { heard: { tones: number; notes: string[] } }).heard);
  await sit(bea, "Bea");
  await bea.button("Table").click();
  await bea.page.getByText("Notify me").click();
  await expect(bea.page.getByRole("switch", { name: /^Notify me/ })).toBeChecked();
  await bea.page.keyboard.press("Escape");

  await ada.move(1, 4, 4);
  await expect(bea.page).toHaveTitle("Your turn · Filotto");
  await expect(bea.page.locator("link[rel=icon]")).toHaveAttribute("href", "icon-turn.svg");
  await expect.poll(async () => (await heard()).notes).toEqual(["Your turn"]);
  // The stone and the call have two each.
  const tones = 4;
  await expect.poll(async () => (await heard()).tones).toBe(tones);

  await bea.page.getByRole("switch", { name: "Sound" }).uncheck();
  await bea.click(9, [0, 0]);
  await expect(bea.page).toHaveTitle("Filotto");
  await ada.ask("react", { phrase: "nice_move" });
  await expect(bea.page.locator(".remark")).toHaveText("Ada: “Nice move!”");
  await ada.ask("end", { end: "draw", agree: true });
  await expect(bea.heard).toHaveText("Ada offers a draw");
  await bea.button("Agree").click();
  await expect(bea.page.locator(".podium .place")).toHaveText(["1st", "1st"]);
  await expectAccessible(bea.page);
  await expectTidy(bea.page, "at the end");
  expect((await heard()).tones).toBe(tones);

  await bea.button("Change game").click();
  await bea.page.getByRole("button", { name: /^Tic-tac-toe/ }).click();
  await bea.button("Start").click();
  await expect(bea.page.locator(".rules")).toContainText("3 × 3");
  await expect(bea.page.locator(".match")).toHaveText("Match score after 1 game");
  await bea.reload();
  await expect(bea.page.getByRole("switch", { name: "Sound" })).not.toBeChecked();
});
