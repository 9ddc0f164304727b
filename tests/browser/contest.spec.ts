import { type App, type Cell, expect, test } from "./app";

async function startForPlaces(app: App, clock = "None") {
  const dialog = app.page.getByRole("dialog");
  await app.button("New game").click();
  await app.chooseCompany("here", 3);
  await app.chooseCustom(6, 3, 3);
  await app.showMore();
  await dialog.getByRole("switch", { name: /^Play for places/ }).check();
  await dialog.getByLabel("Clock").selectOption(clock);
  await app.button("Start").click();
  await app.settled();
}

test("three people play a match for places, and Games has its results", async ({ app, page }) => {
  const standings = page.locator(".podium li");
  await app.button("Study").click();
  await startForPlaces(app);
  await app.click(6, ...Array.from({ length: 8 }, (_, move): Cell => [Math.floor(move / 3), 2 * (move % 3)]));
  await expect(standings).toHaveText([/Player 12 points.*1st/, /1 point.*2nd/, /0 points.*3rd/]);
  await app.button("Rematch").click();
  page.on("dialog", (question) => question.accept());
  await app.button("Resign").click();
  await app.button("Resign").click();
  await expect(app.status).toContainText(/Player 1 wins.*Player 3 resigns/);
  await expect(standings).toHaveText([/Player 14 points.*1st/, /Player 31 point.*2nd/, /Player 21 point.*3rd/]);

  await app.button("Games").click();
  await expect(page.locator(".games .result b")).toHaveText(["Player 1 wins", "Player 1 wins"]);
  await expect(page.locator(".thumbnail").last().locator("path")).toHaveCount(3);
});

test("a clock counts down, outlasts a reload, and puts its player out", async ({ app, page }) => {
  await page.clock.install();
  await app.reload();
  await startForPlaces(app, "3 min, +2 s a move");
  await app.click(6, [0, 0]);
  const clock = page.getByRole("timer", { name: "Time left for Player 2" });
  await page.clock.fastForward("01:01");
  await expect(clock).toHaveText(/^1:[345]/);
  await app.reload();
  await expect(clock).toHaveText(/^1:/);
  await page.clock.fastForward("02:00");
  await expect(app.steps.last()).toHaveText("Player 2 is out of time");
});
