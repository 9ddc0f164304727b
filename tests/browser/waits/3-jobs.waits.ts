import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { type Device, TimedApp } from "./device";
import { test } from "./fixtures";
import { botsGames, FILOTTO, places, quietGame, randomScript, SEARCH_MS, SOLVING_MS, wonGame } from "./inputs";
import { measure, median } from "./table";

const DEVICES: Device[] = ["desktop", "phone"];
const RUNS = 3;

/** Stores so many copies of the one game that is stored, as an earlier version would have. */
async function copyStoredGame(count: number) {
  const result = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const database = await result(indexedDB.open("filotto"));
  const games = database.transaction("games", "readwrite").objectStore("games");
  const heads = (await result(games.getAll())).map((head) => JSON.parse(head));
  const head = heads.find(({ summary }) => !summary.blank);
  for (let copy = 1; copy < count; copy++) {
    head.summary.saved_at -= 60_000;
    games.put(JSON.stringify(head), crypto.randomUUID());
  }
  await result(games.count());
  database.close();
}

for (const through of DEVICES) {
  test(`Games on a ${through}`, ({ browser, url }) =>
    measure({ feature: "Games", through, size: [300, "games"], floor: "a tap on nothing" }, async (count) => {
      const app = await TimedApp.on(through, browser);
      await app.open(url);
      await app.openFile("game.psq", readFileSync(quietGame(40)));
      await app.saved();
      await app.page.evaluate(copyStoredGame, count);
      const times: number[] = [];
      for (let run = 0; run <= RUNS; run++) {
        times.push(await app.timePress(app.button("Games"), ".games li"));
        await app.page.keyboard.press("Escape");
      }
      console.log(`The first time, which puts the games in order: ${times.shift()?.toFixed(0)} ms`);
      await app.button("Games").click();
      console.log(`Its second page: ${(await app.timePress(app.button("Older"))).toFixed(0)} ms`);
      await app.page.keyboard.press("Escape");
      const floor = await app.timeIdleTap();
      await app.close();
      return { ours: median(times), floor };
    }));

  test(`a review on a ${through}`, ({ browser, url }) =>
    measure(
      { feature: "A review, until the losing move", through, size: [40, "moves"], floor: "two searches" },
      async (moves) => {
        const times: number[] = [];
        for (const record of moves === 40 ? botsGames() : [wonGame(moves)]) {
          const app = await TimedApp.on(through, browser);
          await app.visit(url);
          await app.page.keyboard.press("Escape");
          await app.openFile("game", readFileSync(record));
          const review = app.page.getByRole("button", { name: "Review" }).first();
          times.push(await app.timePress(review, ".losing"));
          if (moves === 40) {
            const named = await app.page.locator(".losing").textContent();
            await app.page.locator(".progress-row").waitFor({ state: "detached" });
            console.log(
              `${times.at(-1)?.toFixed(0)} ms: ${named} At the end: ${await app.page.locator(".losing").textContent()}`,
            );
          }
          await app.close();
        }
        return { ours: Math.max(...times), floor: 2 * SEARCH_MS };
      },
    ));

  test(`a script on a ${through}`, ({ browser, url }) =>
    measure({ feature: "A script", through, size: [100_000, "lines"], floor: "the command line" }, async (lines) => {
      const script = randomScript(lines);
      const app = await TimedApp.on(through, browser);
      await app.visit(url);
      await app.button("Run a script").click();
      await app.page.locator(".console input[type=file]").setInputFiles(script);
      await app.page.locator(".card").waitFor();
      const [ours, native]: number[][] = [[], []];
      for (let run = 0; run < RUNS; run++) {
        ours.push(await app.timePress(app.button("Run"), "body:not(:has(progress))"));
        await app.saved();
        const start = performance.now();
        spawnSync(FILOTTO, [script], { stdio: "ignore" });
        native.push(performance.now() - start);
      }
      await app.close();
      return { ours: median(ours), floor: median(native) };
    }));

  test(`a table on a ${through}`, ({ browser, url }) =>
    measure(
      { feature: "A table, until its first names", through, size: [500, "places"], floor: "the command line" },
      async (count) => {
        const table = places(count);
        const app = await TimedApp.on(through, browser);
        await app.visit(`${url}labels.html`);
        await app.page.waitForTimeout(3 * SOLVING_MS);
        await app.button("Maps").click();
        const choose = () => app.page.locator("dialog input[type=file]").setInputFiles(table);
        const pattern = `[1-9]\\d* of ${count.toLocaleString("en")}`;
        const ours = await app.timeUntil(choose, { event: "change", selector: ".status", pattern });
        await app.close();
        const start = performance.now();
        spawnSync(FILOTTO, ["labels", "place", "--iterations", "1", table], { stdio: "ignore" });
        return { ours, floor: performance.now() - start };
      },
    ));
}
