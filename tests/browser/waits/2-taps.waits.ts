import { readFileSync } from "node:fs";
import type { Browser } from "@playwright/test";
import { TimedApp } from "./device";
import { test } from "./fixtures";
import { places, quietGame, quietSide } from "./inputs";
import { measure, median, type Row, type Timing } from "./table";

const ROUNDS = 3;

/** Each tap's times, by its name. */
type Taps = Record<string, number>;

/**
 * Adds a row for the slowest of the taps that `tapAround` makes, each of which counts with its median.
 * @param open makes the page ready, at some size
 */
function slowestTap(
  row: Pick<Row, "feature" | "size">,
  open: (app: TimedApp, url: string, size: number) => Promise<unknown>,
  tapAround: (app: TimedApp, round: number, size: number) => Promise<Taps>,
) {
  async function timeAt(size: number, browser: Browser, url: string): Promise<Timing> {
    const app = await TimedApp.on("phone", browser);
    await open(app, url, size);
    const idle: number[] = [];
    const rounds: Taps[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      idle.push(await app.timeIdleTap());
      rounds.push(await tapAround(app, round, size));
    }
    await app.close();
    const timesOf = (name: string) => rounds.map((taps) => Math.round(taps[name]));
    const names = Object.keys(rounds[0]);
    console.log(names.map((name) => `${name} ${timesOf(name).join("/")}`).join(", "));
    return { ours: Math.max(...names.map((name) => median(timesOf(name)))), floor: median(idle) };
  }
  test(row.feature, ({ browser, url }) =>
    measure({ ...row, through: "phone", floor: "a tap on nothing" }, (size) => timeAt(size, browser, url)),
  );
}

async function openGame(app: TimedApp, url: string, moves: number) {
  await app.visit(url);
  await app.page.keyboard.press("Escape");
  await app.openFile("game.psq", readFileSync(quietGame(moves)));
  await app.settled();
}

/** Opens each dialog, and closes it. */
async function tapDialogs(app: TimedApp, names: string[]) {
  const taps: Taps = {};
  for (const name of names) {
    taps[name] = await app.timePress(app.button(name).first(), "dialog[open]");
    taps[`closing ${name}`] = await app.timePress(app.page.getByRole("dialog").getByRole("button", { name: "Close" }));
  }
  return taps;
}

/** Opens each of the phone's panels, and closes it. */
async function tapPanels(app: TimedApp) {
  const taps: Taps = {};
  for (const tab of await app.page.locator(".sheet-tabs button:visible").all()) {
    const name = await tab.innerText();
    taps[name] = await app.timePress(tab);
    taps[`closing ${name}`] = await app.timePress(tab);
  }
  return taps;
}

async function tapUndoAndRedo(app: TimedApp) {
  const undo = await app.timePress(app.button("Undo").first());
  const redo = await app.timePress(app.button("Redo").first());
  return { undo, redo };
}

slowestTap({ feature: "A stone, Undo or Redo", size: [40, "moves"] }, openGame, async (app, round, moves) => {
  const at = await app.layout(quietSide(moves));
  const stone = await app.timeTap(at([1 + 4 * round, 7]));
  return { stone, ...(await tapUndoAndRedo(app)) };
});

slowestTap({ feature: "A dialog", size: [40, "moves"] }, openGame, (app) =>
  tapDialogs(app, ["New game", "Games", "Share", "Help"]),
);

slowestTap({ feature: "A panel, or Study", size: [40, "moves"] }, openGame, async (app) => {
  const toggleStudy = async () => {
    await app.page.locator(".page-menu summary").tap();
    return app.timePress(app.page.getByRole("banner").getByRole("button", { name: /^(Study|Play)$/ }));
  };
  const study = await toggleStudy();
  const zoom = await app.timePress(app.button("Zoom in"));
  const panels = await tapPanels(app);
  return { study, zoom, ...panels, play: await toggleStudy() };
});

slowestTap(
  { feature: "Any tap in Hex" },
  async (app, url) => {
    await app.visit(`${url}hex.html`);
    await app.button("New game").click();
    await app.chooseCompany("here", 2);
    await app.button("Start").click();
  },
  async (app, round) => {
    const { middle } = await app.box();
    const stone = await app.timeTap({ x: middle.x + 25 * round, y: middle.y });
    const undoAndRedo = await tapUndoAndRedo(app);
    return { stone, ...undoAndRedo, ...(await tapPanels(app)), ...(await tapDialogs(app, ["New game", "Help"])) };
  },
);

slowestTap(
  { feature: "Any tap in Puzzles" },
  (app, url) => app.open(`${url}puzzles.html`),
  async (app) => {
    const dialogs = await tapDialogs(app, ["Choose", "Progress"]);
    const hint = await app.timePress(app.button("Hint"));
    return { ...dialogs, hint, skip: await app.timePress(app.button("Skip")) };
  },
);

slowestTap(
  { feature: "Any tap in Labels", size: [500, "places"] },
  async (app, url, count) => {
    await app.visit(`${url}labels.html`);
    await app.openFile("places.csv", readFileSync(places(count)));
    await app.page.waitForTimeout(5000);
  },
  async (app, round) => {
    const { middle } = await app.box();
    const point = await app.timeTap({ x: middle.x + 25 * round, y: middle.y });
    const zoom = await app.timePress(app.button("Zoom in"));
    const fit = await app.timePress(app.button("Fit"));
    return { point, zoom, fit, ...(await tapPanels(app)), ...(await tapDialogs(app, ["Maps", "Help"])) };
  },
);
