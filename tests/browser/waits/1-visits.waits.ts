import { readFileSync } from "node:fs";
import { TimedApp } from "./device";
import { test } from "./fixtures";
import { quietGame } from "./inputs";
import { BYTES_PER_MS, ROUND_TRIP_MS, slowNetwork } from "./slow-network";
import { measure, median } from "./table";

const PAGES = { Filotto: "", Hex: "hex.html", Labels: "labels.html", Puzzles: "puzzles.html", Rooms: "room.html" };
const RUNS = 3;

for (const [name, path] of Object.entries(PAGES)) {
  test(`a first visit to ${name}`, ({ browser, url }) =>
    measure(
      { feature: `A first visit to ${name}`, through: "phone", floor: "its bytes, and 3 round trips" },
      async () => {
        const times: number[] = [];
        const bytes: number[] = [];
        for (let run = 0; run < RUNS; run++) {
          const network = await slowNetwork(url);
          const app = await TimedApp.on("phone", browser);
          times.push(await app.timeVisit(network.url + path));
          bytes.push(await app.page.evaluate(bytesOfPage));
          await app.close();
          network.close();
        }
        return { ours: median(times), floor: 3 * ROUND_TRIP_MS + median(bytes) / BYTES_PER_MS };
      },
    ));
}

function bytesOfPage() {
  const entries = performance.getEntries().filter((entry) => entry instanceof PerformanceResourceTiming);
  return entries.reduce((sum, entry) => sum + entry.encodedBodySize, 0);
}

test("a later visit", ({ browser, url }) =>
  measure(
    { feature: "A later visit", through: "phone", size: [40, "moves"], floor: "2 round trips" },
    async (moves) => {
      const network = await slowNetwork(url);
      const app = await TimedApp.on("phone", browser);
      await app.open(network.url);
      await app.openFile("game.psq", readFileSync(quietGame(moves)));
      await app.saved();
      await app.page.waitForFunction(() => navigator.serviceWorker.controller);
      const times: number[] = [];
      for (let run = 0; run < RUNS; run++) {
        await app.page.goto("about:blank");
        network.hangUp();
        times.push(await app.timeVisit(network.url));
      }
      await app.close();
      network.close();
      return { ours: median(times), floor: 2 * ROUND_TRIP_MS };
    },
  ));
