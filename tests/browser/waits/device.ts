// A phone or a desktop, and the time from a tap until its effect is painted.

import type { Browser, Locator } from "@playwright/test";
import { App } from "../app";

type Point = { x: number; y: number };
export type Device = "phone" | "desktop";

const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const SLOWDOWN = 4;
/** Animations end, and storage catches up. */
const REST_MS = 350;

type Stopwatch = {
  /** When the first frame was painted that shows an element of this kind, whose text fits the pattern. */
  shown(selector: string, pattern?: string): Promise<number>;
  started: Promise<number>;
  result: Promise<number>;
  /** From each event of the latest taps until the next paint, as the browser reports it. */
  delays: number[];
};
declare const stopwatch: Stopwatch;

function installStopwatch() {
  const shown = (selector: string, pattern = "") =>
    new Promise<number>((done) => {
      // A message that is sent from a frame's callback arrives once that frame is painted.
      const channel = new MessageChannel();
      channel.port1.onmessage = () => done(performance.now());
      const check = () => {
        const element = document.querySelector(selector);
        const isShown = element && (!pattern || new RegExp(pattern).test(element.textContent ?? ""));
        if (isShown) channel.port2.postMessage(null);
        else requestAnimationFrame(check);
      };
      requestAnimationFrame(check);
    });
  const delays: number[] = [];
  const observer = new PerformanceObserver((list) => delays.push(...list.getEntries().map(({ duration }) => duration)));
  observer.observe({ type: "event", durationThreshold: 16 } as PerformanceObserverInit);
  Object.assign(window, { stopwatch: { shown, delays, started: shown(".sentence, #app form") } });
}

export class TimedApp extends App {
  static async on(device: Device, browser: Browser) {
    const context = await browser.newContext({ ...(device === "phone" && PHONE), reducedMotion: "no-preference" });
    const page = await context.newPage();
    await page.addInitScript(installStopwatch);
    if (device === "phone") {
      const session = await context.newCDPSession(page);
      await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
    }
    return new TimedApp(page);
  }

  /** From the start of the navigation until the program has drawn the page. */
  async timeVisit(url: string) {
    await this.page.goto(url, { waitUntil: "commit" });
    return this.page.evaluate(() => stopwatch.started);
  }

  /** From the event that `act` causes until the first frame with `selector` in it. */
  async timeUntil(act: () => Promise<unknown>, until: { event: string; selector: string; pattern?: string }) {
    await this.page.waitForTimeout(REST_MS);
    await this.page.evaluate(({ event, selector, pattern }) => {
      stopwatch.result = new Promise((done) => {
        const start = async ({ timeStamp }: Event) => done((await stopwatch.shown(selector, pattern)) - timeStamp);
        addEventListener(event, start, { capture: true, once: true });
      });
    }, until);
    await act();
    return this.page.evaluate(() => stopwatch.result);
  }

  /** The tap's Interaction to Next Paint. The browser rounds it to 8 ms, and reports none under 16. */
  async timeTap(point: Point) {
    await this.page.waitForTimeout(REST_MS);
    await this.page.evaluate(() => stopwatch.delays.splice(0));
    await this.press(point);
    await this.page.waitForTimeout(REST_MS);
    return this.page.evaluate(() => Math.max(16, ...stopwatch.delays));
  }

  /** Until the next paint, or until `selector` is shown. Finding the control is not timed. */
  async timePress(control: Locator, selector?: string) {
    await control.scrollIntoViewIfNeeded();
    const box = await control.boundingBox();
    if (!box) throw new Error(`${control} is not shown`);
    const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    return selector ? this.timeUntil(() => this.press(point), { event: "click", selector }) : this.timeTap(point);
  }

  private async press({ x, y }: Point) {
    const isPhone = this.page.viewportSize()?.width === PHONE.viewport.width;
    await (isPhone ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** The floor of any tap: one on the sentence above the board, which does nothing. */
  timeIdleTap() {
    return this.timePress(this.page.locator(".sentence"));
  }

  close() {
    return this.page.context().close();
  }
}
