import { type App, expect } from "./app";
import { expectAccessible, expectTidy } from "./checks";
import { Monkey } from "./monkey";
import { test } from "./visitors";

test.use({ serviceWorkers: "allow" });

const linkIn = (app: App) => app.page.getByRole("dialog").getByRole("textbox", { name: "Link" }).inputValue();
const gameOf = (app: App) => app.page.frameLocator(".room-game");

/** Returns the invitation. */
async function makeRoom(host: App, name: string, game: string) {
  host.page.on("dialog", (question) => question.accept());
  await host.page.getByRole("textbox").fill(name);
  await host.page.getByRole("button", { name: new RegExp(`^${game}`) }).click();
  await host.button("Make the room").click();
  return host.page.getByRole("textbox", { name: "Link" }).inputValue();
}

async function join(app: App, name: string) {
  await app.page.getByRole("textbox", { name: "Your name" }).fill(name);
  await app.page.keyboard.press("Enter");
  await expect(app.page.locator(".members button").filter({ hasText: name })).toContainText("you");
  return app;
}

test("a tournament takes each screen to its table and back, through a reload and a crash", async ({
  server,
  visitor,
}) => {
  test.setTimeout(120_000);
  const host = await visitor(`${server.url}room.html`);
  const invitation = await makeRoom(host, "<i>4B</i>", "Tic-tac-toe");
  const ada = await join(await visitor(invitation), "<b>Ada</b>");
  const bea = await join(await visitor(invitation), "Bartolomea della Gherardesca di Donorati");
  const projector = await visitor(`${invitation}&projector`);
  await expect(projector.page.locator(".members li")).toHaveCount(2);

  await host.button("Start a tournament").click();
  await host.page.getByLabel("Rounds").selectOption("2");
  await host.button("Start round 1").click();
  for (const player of [ada, bea]) await expect(gameOf(player).locator(".status")).toContainText(/Your turn|to move/);
  const adaStarts = (await gameOf(ada).locator(".status").innerText()).includes("Your turn");
  const [first, second] = adaStarts ? [ada, bea] : [bea, ada];
  await expect(gameOf(first).getByRole("banner")).toBeHidden();
  // A board that has only just appeared takes no tap.
  await expect(async () => {
    await gameOf(first).getByRole("application").click();
    await expect(projector.page.locator(".boards .thumbnail path")).toHaveCount(1, { timeout: 500 });
  }).toPass();

  await server.kill();
  await server.start();
  await second.page.reload();
  await expect(gameOf(second).locator(".status")).toContainText("Your turn");
  await expectAccessible(projector.page);
  await expectTidy(host.page, "during a round");
  bea.page.on("dialog", (question) => question.accept());
  await gameOf(bea).getByRole("button", { name: "Resign" }).click();
  await expect(gameOf(ada).locator(".status")).toContainText("You won");
  await expect(gameOf(ada).getByRole("button", { name: "Rematch" })).toHaveCount(0);
  await gameOf(bea).locator(".status .sentence").click();
  await expect(bea.button("Stay")).toHaveCount(0);
  await expect(ada.page.getByText("You are 1st, with 1 point.")).toBeVisible({ timeout: 20_000 });

  await host.button("Start round 2").click();
  await expect(gameOf(second).locator(".status")).toContainText("Your turn");
  await host.button("End the round").click();
  await expect(gameOf(bea).getByText("The host has ended the game")).toBeVisible();
  for (const screen of [host, projector]) {
    await expect(screen.page.locator(".winners [data-place='1'] p")).toHaveText("<b>Ada</b>");
  }
  await expectAccessible(host.page);
  await expectTidy(host.page, "with a podium");

  await host.button("Download").click();
  const download = host.page.waitForEvent("download");
  await host.page.getByRole("dialog").getByRole("link").first().click();
  expect((await download).suggestedFilename()).toBe("standings.csv");
});

test("a member opens a table of Hex, loses their seat, and gets it back from a new host", async ({
  server,
  visitor,
}) => {
  const host = await visitor(`${server.url}room.html`);
  const invitation = await makeRoom(host, "Family", "Gomoku");
  await join(host, "Mum");
  const ada = await join(await visitor(invitation), "Ada");
  await ada.button("Open a table").click();
  await ada.page.getByRole("dialog").getByRole("button", { name: "Hex" }).click();
  await ada.page.locator("dialog .primary").click();
  await host.button("Sit down").click();
  await expect(ada.page.locator(".room-game")).toHaveAttribute("src", /^hex\.html/);
  await host.page.evaluate(() => history.back());

  await host.button("Settings").click();
  await host.button("Hand over").click();
  const heir = await visitor(await linkIn(host));
  expect(heir.page.url()).toBe(invitation);
  await heir.button("Become the host").click();
  await expect(host.page.getByRole("dialog")).toContainText("The room has its new host");

  heir.page.on("dialog", (question) => question.accept());
  await heir.page.getByRole("button", { name: "Ada" }).click();
  await heir.button("Give back").click();
  const newPhone = await visitor(invitation);
  await newPhone.page.goto(await linkIn(heir));
  await expect(gameOf(newPhone).locator(".players li").filter({ hasText: "Ada" })).toContainText("you");
  await expect(ada.page.getByText("has made a new link for you")).toBeVisible();

  await heir.page.keyboard.press("Escape");
  await heir.button("Settings").click();
  await heir.button("Delete").click();
  await expect(heir.page.getByRole("heading", { name: "New room" })).toBeVisible();
  await expect(newPhone.page.getByText("The server has no such room")).toBeVisible();
});

test("random actions of a host who plays cause no error", async ({ server, visitor }) => {
  const host = await visitor(`${server.url}room.html`);
  await makeRoom(host, "Club", "Tic-tac-toe");
  await join(host, "Ada");
  host.page.removeAllListeners("dialog");
  const monkey = new Monkey(host.page, 1);
  for (let count = 0; count < 80; count++) await monkey.workAControl("dialog[open], .at-table header, main");
  await monkey.expectNoHarm();
});

test.describe(() => {
  test.use({ flags: ["--key=the-clubs-own-key"] });

  test("a server's key is asked for once, and serves for rooms and for games", async ({ server, visitor }) => {
    const host = await visitor(`${server.url}room.html`);
    const answers = ["wrong è", " the-clubs-own-key "];
    host.page.on("dialog", (question) => question.accept(answers.shift()));
    await host.page.getByRole("textbox").fill("Club");
    await host.button("Make the room").click();
    await expect(host.page.getByText("This server needs its key")).toBeVisible();
    await host.button("Make the room").click();
    await expect(host.page).toHaveTitle("Club");

    await host.visit(`${server.url}hex.html`);
    await host.button("New game").click();
    await host.chooseCompany("online", 2);
    await host.button("Invite").click();
    await expect(host.page.getByRole("textbox", { name: "Invitation" })).toBeVisible();
  });
});
