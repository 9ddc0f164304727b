import type { Page } from "@playwright/test";
import { type App, expect, test } from "./app";

const seat = (app: App, number: number, level: string) =>
  app.page.getByRole("combobox", { name: `Who plays for Player ${number}` }).selectOption(level);

/** Keeps the worker's replies from the page until `release`, which says how many the page then heard. */
const holdReplies = (page: Page) =>
  page.evaluateHandle(() => {
    const held: (() => void)[] = [];
    let heard = 0;
    const listen = Worker.prototype.addEventListener;

    Object.assign(Worker.prototype, {
      addEventListener(this: Worker, kind: string, hear: (event: Event) => void) {
        listen.call(this, kind, (event: Event) =>
          held.push(() => {
            hear(event);
            heard++;
          }),
        );
      },
    });
    // The page would end a cancelled search that seems to hang, and drop that listener.
    const wait = window.setTimeout;
    Object.assign(window, { setTimeout: (task: () => void, delay = 0) => (delay < 1500 ? wait(task, delay) : 0) });
    const release = () => {
      for (const deliver of held.splice(0)) deliver();
      return { heard };
    };
    return { held, release };
  });

test("bots answer a move, and Undo takes back both", async ({ app, page }) => {
  await page.getByRole("banner").getByRole("button", { name: "New game" }).click();
  await app.chooseCompany("computer", 4);
  await app.chooseCustom(17, 4, 4);
  await app.button("Start").click();
  await app.click(17, [8, 8]);
  await expect(app.steps).toHaveText(["New game", "You", "Nina 2", "Nina 3", "Nina 4"]);
  expect(page.workers().map((worker) => worker.url())).toEqual([expect.stringMatching(/worker[^/]*$/)]);
  await app.button("Undo").click();
  await expect(page.locator(".steps [aria-current]")).toContainText("New game");
  await app.reload();
  await app.button("Redo").click();
  await expect(page.locator(".steps [aria-current]")).toContainText("Nina 4");
});

for (const [name, cancel] of Object.entries<(app: App) => Promise<unknown>>({
  Stop: (app) => app.status.getByRole("button", { name: "Stop" }).click(),
  Undo: (app) => app.page.keyboard.press("u"),
  "Edit mode": (app) => app.page.keyboard.press("e"),
  "a new game": (app) =>
    app.page.keyboard.press("n").then(() => app.page.getByRole("button", { name: /^Same again/ }).click()),
})) {
  test(`${name} cancels a search, and its answer is never played`, async ({ app, page }) => {
    const worker = await holdReplies(page);
    await seat(app, 2, "Casual bot");
    await app.click(15, [7, 7]);
    await expect.poll(() => worker.evaluate(({ held }) => held.length)).toBe(1);
    await cancel(app);
    await expect(app.status).not.toContainText("thinking");
    expect(await worker.evaluate(({ release }) => release())).toEqual({ heard: 1 });
    expect(await app.ask("l 2")).toEqual([]);
  });
}

test("a rename cancels no search", async ({ app, page }) => {
  const worker = await holdReplies(page);
  await seat(app, 2, "Casual bot");
  await app.click(15, [7, 7]);
  await expect.poll(() => worker.evaluate(({ held }) => held.length)).toBe(1);
  await page.getByRole("textbox", { name: "Name of player 2" }).fill("Deep Thought");
  await worker.evaluate(({ release }) => release());
  await expect(app.steps).toHaveText(["New game", "You", "Deep Thought"]);
});

test("the worker outlives a cancelled search", async ({ app, page }) => {
  const started: unknown[] = [];
  page.on("worker", (worker) => started.push(worker));
  await seat(app, 2, "Casual bot");
  await app.click(15, [7, 7]);
  await expect(app.steps).toHaveCount(3);
  await page.keyboard.press("h");
  await page.keyboard.press("h");
  await app.click(15, [0, 0]);
  await expect(app.steps).toHaveCount(5);
  expect(started).toHaveLength(1);
});

test("a game of bots alone is watched, paused and resumed", async ({ app }) => {
  await app.newGame("Tic-tac-toe");
  await seat(app, 2, "Strong bot");
  await seat(app, 1, "Strong bot");
  await expect(app.steps.nth(1)).toBeVisible();
  await app.status.getByRole("button", { name: "Stop" }).click();
  await app.reload();
  await app.button("Resume").click();
  await expect(app.status).toContainText("Draw", { timeout: 20_000 });
});

test("a hint shows a forced win, and a threat is marked", async ({ app }) => {
  await app.click(15, [5, 7], [0, 0], [6, 7], [0, 2], [7, 7], [0, 4]);
  await app.button("Hint").click();
  await expect(app.status).toContainText(/\([48], 7\) wins by force/, { timeout: 15_000 });
  await app.settled();
  expect(await app.painted(15, ["--accent"], [0.22, 0])).toHaveLength(2);
  await app.click(15, [8, 7]);
  await expect(app.status).toContainText("Player 2 to move");
  expect(await app.painted(15, ["#0072b2"], [0.425, 0])).toEqual(expect.arrayContaining(["4 7", "9 7"]));
});

test("a bot blocks far from where the last move was made", async ({ app }) => {
  await app.run("c 2000000000 2 5\ni 2 9 8\ni 1 9 9\ni 1 9 10\ni 1 9 11\ni 1 9 12\ni 1 1999999999 5");
  await seat(app, 2, "Master bot");
  await expect(app.status).toContainText("Your turn");
  expect(await app.ask("l 2")).toEqual(["9 8", "9 13"]);
});

test("if the worker cannot start, the page says so and can go on", async ({ app, page }) => {
  await page.evaluate(() => {
    window.startWorker = () => {
      throw new Error("denied");
    };
  });
  await seat(app, 1, "Casual bot");
  await expect(page.locator(".problem")).toContainText("The search could not run");
  await expect(app.button("Resume")).toBeVisible();
});
