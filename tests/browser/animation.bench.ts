import type { CDPSession } from "@playwright/test";
import { App, type Cell, test } from "./app";

const SLOWDOWN = 4;
const IDLE_MS = 5000;
declare const frameTimes: number[];

test.use({ viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });
test.use({ contextOptions: { reducedMotion: "no-preference" } });
test.describe.configure({ timeout: 300_000 });

test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    const frameTimes: number[] = [];
    Object.assign(window, { frameTimes });
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) =>
      request((time) => {
        const start = performance.now();
        callback(time);
        frameTimes.push(performance.now() - start);
      });
  }),
);

/** The milliseconds that the page's thread has worked. */
async function workDone(session: CDPSession) {
  const { metrics } = await session.send("Performance.getMetrics");
  return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
}

/** Taps the points on a slowed CPU, and then leaves the page alone. */
async function measure(name: string, { page }: App, points: { x: number; y: number }[]) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.evaluate(() => frameTimes.splice(0));
  for (const { x, y } of points) {
    await page.touchscreen.tap(x, y);
    await page.waitForTimeout(250);
  }
  await page.waitForTimeout(3000);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  const times = (await page.evaluate(() => frameTimes.splice(0))).toSorted((a, b) => a - b);
  const before = await workDone(session);
  await page.waitForTimeout(IDLE_MS);
  const idleWork = (await workDone(session)) - before;
  const [median, nearlyAll, longest] = [0.5, 0.99, 1].map((share) =>
    times[Math.ceil(share * times.length) - 1].toFixed(1),
  );
  const slow = times.filter((time) => time > 16).length;
  console.log(
    `| ${name} | ${times.length} | ${slow} | ${median} | ${nearlyAll} | ${longest} | ${idleWork.toFixed(1)} |`,
  );
}

test("eight players, to a win", async ({ page, url }) => {
  const app = await new App(page).visit(url);
  await app.button("Play together").click();
  await app.chooseCompany("here", 8);
  await app.chooseCustom(15, 8, 15);
  await app.button("Start").click();
  await page.getByRole("switch", { name: "Assist" }).check();
  await app.settled();
  const cells = Array.from({ length: 113 }, (_, move): Cell => [move >> 3, 2 * (move % 8)]);
  await measure("Eight players, 113 stones", app, cells.map(await app.layout(15)));
});

test("Hex", async ({ page, url }) => {
  const app = await new App(page).visit(`${url}hex.html`);
  await app.button("New game").click();
  await app.chooseCompany("here", 2);
  await app.button("Start").click();
  await app.settled();
  const { middle } = await app.box();
  const points = Array.from({ length: 49 }, (_, move) => ({
    x: middle.x + 20 * ((move % 7) - 3),
    y: middle.y + 25 * (Math.floor(move / 7) - 3),
  }));
  await measure("Hex, 11 × 11", app, points);
});
