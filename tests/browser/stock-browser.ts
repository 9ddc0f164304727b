// The pages in a stock Firefox or WebKit, as a user works them.

import { mkdirSync, writeFileSync } from "node:fs";
import { expect, type TestInfo } from "@playwright/test";
import { ENGINES, proxyTo, type Tab } from "./engines";
import type { Server } from "./server";

type Engine = keyof typeof ENGINES;
export const ENGINE_NAMES = Object.keys(ENGINES) as Engine[];

export class Visitor {
  constructor(readonly tab: Tab) {}

  /** Those of the page, and of the game that a room shows in a frame. */
  texts(selector: string) {
    return this.tab.run((selector) => {
      const documents = [document, document.querySelector("iframe")?.contentDocument];
      return documents.flatMap((each) => [...(each?.querySelectorAll(selector) ?? [])].map((node) => node.textContent));
    }, selector);
  }

  async sees(selector: string, text: string) {
    await expect.poll(async () => (await this.texts(selector)).join()).toContain(text);
  }

  async press(label: string) {
    const pressed = (label: string) => {
      const buttons = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")];
      const shown = buttons.filter((button) => button.getClientRects().length);
      const button = shown.find((button) => (button.querySelector("b") ?? button).textContent === label);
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

  /** Clicks so many cells away from the middle of a board of n × n that fills the viewport. */
  async clickBoard(right: number, down: number, n = 3) {
    await expect.poll(() => this.texts("dialog[open]")).toEqual([]);
    const box = await this.tab.run((selector) => {
      const frame = document.querySelector("iframe");
      const offset = frame?.getBoundingClientRect() ?? new DOMRect();
      const viewport = (frame?.contentDocument ?? document).querySelector(selector);
      const { x, y, width, height } = viewport?.getBoundingClientRect() ?? new DOMRect();
      return { x: offset.x + x, y: offset.y + y, width, height };
    }, ".viewport");
    const cell = Math.min(144, (Math.min(box.width, box.height) - 88) / n);
    await this.tab.click(box.x + box.width / 2 + cell * right, box.y + box.height / 2 + cell * down);
  }

  /** A board that has only just appeared takes no click, so it may take several. */
  async moveOnline(right: number, down: number) {
    await this.sees(".sentence", "Your turn");
    await expect(async () => {
      await this.clickBoard(right, down);
      await expect
        .poll(async () => (await this.texts(".sentence")).join(), { timeout: 2000 })
        .not.toContain("Your turn");
    }).toPass();
  }

  async passWelcome() {
    await this.press("Run a script");
    await this.sees(".console", "Run");
  }

  async sitDown(name: string) {
    await this.type("input[placeholder='Your name']", name);
    await this.press("Sit down");
    await this.sees(".players", name);
  }

  async reload() {
    await expect.poll(() => this.texts("html[data-saved] title")).toHaveLength(1);
    await this.tab.reload();
  }
}

/** Starts the server and a browser, and ends both. The page must not have crashed meanwhile. */
export async function withBrowser(engine: Engine, server: Server, info: TestInfo, use: (visitor: Visitor) => unknown) {
  info.setTimeout(300_000);
  mkdirSync(info.outputDir, { recursive: true });
  await server.start();
  const tab = await ENGINES[engine](await proxyTo(Number(new URL(server.url).port)));
  const visitor = new Visitor(tab);
  try {
    await use(visitor);
    expect(await visitor.texts("#crash *")).toEqual([]);
  } finally {
    // A browser that hangs fails these too, which must not hide the first error.
    const saveScreenshot = async () => writeFileSync(info.outputPath("last.png"), await tab.screenshot());
    await saveScreenshot().catch(console.error);
    await tab.close().catch(console.error);
    await server.kill();
  }
}
