import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { sample } from "./app";
import { ENGINES, proxyTo, type Tab } from "./engines";
import { Server } from "./server";

/** A page at the second is no secure context, as on a phone that opens a computer's address at home. */
const HOSTS = ["127.0.0.1", "filotto.test"];

/** The page, as far as these tests work it. */
class Visitor {
  constructor(readonly tab: Tab) {}

  texts(selector: string) {
    return this.tab.run(
      (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent),
      selector,
    );
  }

  async sees(selector: string, text: string) {
    await expect.poll(async () => (await this.texts(selector)).join()).toContain(text);
  }

  async press(label: string) {
    const pressed = (label: string) => {
      const buttons = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")];
      const button = buttons.find((button) => (button.querySelector("b") ?? button).textContent === label);
      button?.click();
      return Boolean(button);
    };
    await expect.poll(() => this.tab.run(pressed, label), label).toBe(true);
  }

  async type(selector: string, text: string) {
    const typed = ([selector, value]: string[]) => {
      const field = document.querySelector(selector);
      if (field) Object.assign(field, { value }).dispatchEvent(new Event("input", { bubbles: true }));
      return Boolean(field);
    };
    await expect.poll(() => this.tab.run(typed, [selector, text]), selector).toBe(true);
  }

  /** Clicks some cells of a 3 × 3 board away from the middle of the viewport. */
  async clickBoard(right: number, down: number) {
    await expect.poll(() => this.texts("dialog[open]")).toEqual([]);
    const box = await this.tab.run((selector) => {
      const { x, y, width, height } = document.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect();
      return { x, y, width, height };
    }, ".viewport");
    const cell = Math.min(144, (box.height - 88) / 3);
    await this.tab.click(box.x + box.width / 2 + cell * right, box.y + box.height / 2 + cell * down);
  }

  async reload() {
    await expect.poll(() => this.texts("html[data-saved] title")).toHaveLength(1);
    await this.tab.reload();
  }
}

async function playAndRunAScript(visitor: Visitor) {
  for (const label of ["Run a script", "New game", "Friends here", "2", "Tic-tac-toe", "Start"])
    await visitor.press(label);
  await visitor.sees(".sentence", "Player 1 to move");
  for (const cell of [0, 1, 4, 2, 8]) await visitor.clickBoard((cell % 3) - 1, Math.floor(cell / 3) - 1);
  await visitor.sees(".sentence", "Player 1 wins");
  await visitor.press("Share");
  const readLink = () =>
    visitor.tab.run((field) => document.querySelector<HTMLInputElement>(field)?.value, "dialog input");
  await expect.poll(readLink).toContain("#game=");
  const link = (await readLink()) ?? "";
  await visitor.reload();
  await visitor.sees(".sentence", "Player 1 wins");

  await visitor.type("textarea", sample("cases/example.in"));
  await visitor.press("Run");
  const expected = sample("cases/example.out").trimEnd().split("\n");
  await expect.poll(() => visitor.texts("[aria-label=Output] > div > div > *")).toEqual(expected);
  return link;
}

async function joinALiveGame(visitor: Visitor, site: string, api: string) {
  const call = async (path: string, body?: object, token = "") => {
    const options = body && {
      method: "POST",
      body: JSON.stringify(body),
      headers: { authorization: `Bearer ${token}` },
    };
    return (await fetch(api + path, options)).json();
  };
  const { id } = await call("", { game: "filotto", n: 3, k: 2, h: 3 });
  const { token } = await call(`/${id}/seats`, { name: "Ada" });
  await visitor.tab.goto(`${site}#table=${id}`);
  await visitor.type("input[autocomplete=nickname]", "Bea");
  await visitor.press("Sit down");
  await visitor.sees(".sentence", "Ada");
  await call(`/${id}/moves`, { number: 1, x: 0, y: 0 }, token);
  await visitor.sees(".sentence", "Your turn");
  await expect(async () => {
    await visitor.clickBoard(0, 0);
    expect((await call(`/${id}`)).turn).toBe(1);
  }).toPass();
  await visitor.reload();
  await call(`/${id}/moves`, { number: 3, x: 0, y: 1 }, token);
  await visitor.sees(".sentence", "Your turn");
}

for (const [engine, launch] of Object.entries(ENGINES)) {
  for (const host of HOSTS) {
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a test's needs from this pattern.
    test(`in ${engine} at ${host}, games are played and kept, a script runs, and a map is drawn`, async ({}, info) => {
      test.setTimeout(300_000);
      mkdirSync(info.outputDir, { recursive: true });
      const server = new Server(info.outputPath("games.db"));
      await server.start();
      const site = server.url.replace("127.0.0.1", host);
      const tab = await launch(await proxyTo(Number(new URL(site).port)));
      const visitor = new Visitor(tab);
      try {
        await tab.goto(site);
        expect(await tab.run(() => isSecureContext, 0)).toBe(host === "127.0.0.1");
        const link = await playAndRunAScript(visitor);

        await tab.goto(`${site}hex.html`);
        await visitor.sees(".sentence", "to move");
        await visitor.clickBoard(0, 0);
        await expect.poll(() => visitor.texts(".steps .name")).toHaveLength(3);
        // The browser may have frozen the first page, and must not have its database locked by it.
        await tab.goto(link);
        await visitor.sees(".sentence", "Player 1 wins");

        await tab.goto(`${site}labels.html`);
        await visitor.press("New map");
        await visitor.press("Towns of Italy");
        await visitor.sees(".sentence", "of 300 named");
        writeFileSync(info.outputPath("map.png"), await tab.screenshot());

        await joinALiveGame(visitor, site, `${server.url}api/games`);

        // This comes last, since Puppeteer loses track of Firefox after it.
        await tab.goto(`${site}hex.html`);
        await visitor.sees(".sentence", "to move");
        await tab.run(() => history.back(), 0);
        await visitor.sees(".sentence", "Your turn");
        await visitor.press("Games");
        await visitor.sees("dialog .games", "Ada, Bea");
        expect(await visitor.texts("#crash *")).toEqual([]);
      } finally {
        // A browser that hangs fails these too, which must not hide the first error.
        const saveScreenshot = async () => writeFileSync(info.outputPath("last.png"), await tab.screenshot());
        await saveScreenshot().catch(console.error);
        await tab.close().catch(console.error);
        await server.kill();
      }
    });
  }
}
