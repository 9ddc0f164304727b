import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type App, expect, test } from "./app";

const { WORKLOADS = "", FILOTTO = "", SEARCHES = "" } = process.env;
const RUNS = 3;

type Timings = { tasks: number[]; frames: number[]; started: number; ended: number };
declare const timings: Timings;

test.describe.configure({ timeout: 600_000 });

test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    const timings: Timings = { tasks: [], frames: [], started: 0, ended: 0 };
    Object.assign(window, { timings });
    new PerformanceObserver((list) => timings.tasks.push(...list.getEntries().map((task) => task.duration))).observe({
      type: "longtask",
    });
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) =>
      request((time) => {
        const start = performance.now();
        callback(time);
        timings.frames.push(performance.now() - start);
      });
    addEventListener("click", () => Object.assign(timings, { started: performance.now(), ended: 0 }), true);
    new MutationObserver(() => {
      timings.ended ||= document.querySelector("progress") ? 0 : performance.now();
    }).observe(document, { subtree: true, childList: true });
  }),
);

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Waits until saving and the engine's upkeep have left the page's thread idle. */
async function idle(app: App) {
  await app.settled(120_000);
  await app.saved();
  await app.page.evaluate(async () => {
    while ((await new Promise<IdleDeadline>((done) => requestIdleCallback(done))).timeRemaining() < 30);
  });
}

/** The longest task since the last call. Browsers report only those over 50 ms. */
async function longestTask(app: App) {
  await idle(app);
  const tasks = await app.page.evaluate(() => timings.tasks.splice(0));
  return tasks.length ? `${Math.max(...tasks)} ms` : "< 50 ms";
}

async function load(app: App, path: string) {
  await app.page.locator(".console input[type=file]").setInputFiles(path);
  await expect(app.page.locator(".card")).toBeVisible({ timeout: 30_000 });
}

/** The median and the longest script time of a frame, while the view is panned to and fro. */
async function frameTimes(app: App) {
  await idle(app);
  const frames = await app.board.evaluate(async (canvas) => {
    const times: number[] = [];
    for (let frame = 0; frame < 200; frame++) {
      timings.frames.length = 0;
      canvas.dispatchEvent(new WheelEvent("wheel", { deltaX: frame % 20 < 10 ? 3 : -3 }));
      await new Promise(requestAnimationFrame);
      times.push(timings.frames[0]);
    }
    return times;
  });
  return {
    mean: frames.reduce((sum, time) => sum + time) / frames.length,
    median: median(frames),
    longest: Math.max(...frames),
  };
}

for (const name of readdirSync(WORKLOADS)) {
  test(name, async ({ app }) => {
    const path = join(WORKLOADS, name);
    await longestTask(app);
    await load(app, path);
    const opening = await longestTask(app);
    const [page, native]: number[][] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      await app.button("Run").click();
      await app.page.waitForFunction(() => timings.ended, null, { polling: 500, timeout: 120_000 });
      page.push(await app.page.evaluate(() => timings.ended - timings.started));
      await idle(app);
      const start = performance.now();
      spawnSync(FILOTTO, [path], { stdio: "ignore" });
      native.push(performance.now() - start);
    }
    const running = await longestTask(app);
    const expected = spawnSync(FILOTTO, [path], { maxBuffer: 2 ** 30 }).stdout;
    expect((await app.download("Download output")).equals(expected)).toBe(true);
    const frame = await frameTimes(app);
    const [ours, theirs] = [Math.min(...page), Math.min(...native)];
    console.log(
      `| ${name.replace(".in", "")} | ${ours.toFixed(0)} ms | ${(ours / theirs).toFixed(1)} | ${opening} | ${running} |`,
      `${frame.median.toFixed(1)} / ${frame.longest.toFixed(1)} ms |`,
    );
  });
}

test("pasting and copying", async ({ app, page }) => {
  for (const name of ["needle.in", "scatter.in"]) {
    const script = readFileSync(join(WORKLOADS, name), "utf8");
    await page.evaluate((text) => navigator.clipboard.writeText(text), script);
    await longestTask(app);
    await page.getByRole("textbox", { name: "Script" }).press("Control+v");
    const pasting = await longestTask(app);
    await app.button("Run").click();
    await longestTask(app);
    await app.button("Copy output").click();
    console.log(`${name}, ${(script.length / 1e6).toFixed(0)} MB: paste ${pasting}, copy ${await longestTask(app)}`);
  }
});

test("stones off screen", async ({ app }) => {
  const mean = async (count: number) => {
    const stones = Array.from(
      { length: count },
      (_, index) => `i 1 ${1000 + 9 * (index % 1000)} ${9 * Math.floor(index / 1000)}\n`,
    );
    await app.choose("stones.txt", `c 100000 2 5\ni 1 20 20\ni 1 21 21\ni 2 22 21\n${stones.join("")}`);
    await expect(app.page.locator(count > 5000 ? ".card" : ".gutter > :nth-child(5)")).toBeVisible();
    await app.button("Run").click();
    await idle(app);
    await app.button("Go to x y").click();
    await app.page.keyboard.type("20 20\n");
    return (await frameTimes(app)).mean;
  };
  const [few, many] = [await mean(1000), await mean(1_000_000)];
  console.log(
    `a frame: ${few.toFixed(2)} ms with 1,000, ${many.toFixed(2)} ms with 1,000,000, ratio ${(many / few).toFixed(2)}`,
  );
});

test("the worker's searches", async ({ app }) => {
  const searches: { name: string; request: string; speed: number }[] = JSON.parse(readFileSync(SEARCHES, "utf8"));
  for (const { name, request, speed } of searches) {
    const inPage = await app.page.evaluate(async (request) => {
      const boot = document.querySelector<HTMLScriptElement>("script[src$='boot.js']");
      const worker = new Worker(new URL("worker_start.js", boot?.src));
      const ask = () =>
        new Promise<string>((done) => {
          worker.onmessage = ({ data }) => done(data);
          worker.postMessage(request);
        });
      // The first search also loads and compiles the worker.
      await ask();
      const start = performance.now();
      const { nodes } = JSON.parse(await ask()).Done.result.Advice;
      worker.terminate();
      return (1000 * nodes) / (performance.now() - start);
    }, request);
    console.log(`${name}: ${inPage.toFixed(0)} nodes a second, ${(inPage / speed).toFixed(2)} of the native program's`);
  }
});
