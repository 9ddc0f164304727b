import { readFileSync, writeFileSync } from "node:fs";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { host } from "./host";

export { expect };
export type Cell = [number, number];

export const LAST = 2n ** 64n - 2n;
export const sample = (name: string) => readFileSync(new URL(`../${name}`, import.meta.url), "utf8");

/** The page, as a user works it. */
export class App {
  constructor(readonly page: Page) {}

  get board() {
    return this.page.getByRole("application");
  }

  get status() {
    return this.page.locator(".status");
  }

  /** What a screen reader was told last. */
  get heard() {
    return this.page.locator(".unseen[role=status]");
  }

  /** Presses Tab until a control has the focus, and then Enter. */
  async pressByKeyboard(control: Locator) {
    await expect(control).toBeVisible();
    for (let tabs = 0; tabs < 80 && !(await control.evaluate((node) => node.matches(":focus"))); tabs++) {
      await this.page.keyboard.press("Tab");
    }
    await expect(control).toBeFocused();
    await this.page.keyboard.press("Enter");
  }

  get readout() {
    return this.page.locator(".readout b");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Opens a page. On a first visit it goes past the welcome, to Study. */
  async open(url: string) {
    await this.visit(url);
    if (await this.page.locator(".tracks").isVisible()) await this.page.keyboard.press("Escape");
    if (await this.page.locator(".welcome").isVisible()) {
      await this.page.keyboard.press("Escape");
      await this.pressInMenu(/^(Study|Studio)$/);
      await this.page.evaluate(() => document.querySelector<HTMLElement>(":focus")?.blur());
      await this.settled();
    }
    return this;
  }

  /** A phone has Console and Study in its menu. */
  async pressInMenu(name: string | RegExp) {
    const menu = this.page.locator(".page-menu summary");
    if (await menu.isVisible()) await menu.click();
    await this.page.getByRole("banner").getByRole("button", { name }).click();
  }

  async visit(url: string) {
    await this.page.goto(url);
    await this.settled();
    return this;
  }

  /** Waits until no job runs and the canvas shows the result. */
  async settled(timeout = 30_000) {
    await expect(this.page.locator(".sentence")).toBeVisible({ timeout });
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async run(script: string) {
    await this.page.getByRole("textbox", { name: "Script" }).fill(script);
    await this.button("Run").click();
    await this.settled();
  }

  async output() {
    await this.button("Copy output").click();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The cells that one command lists, asked at the prompt. */
  async ask(command: string) {
    await this.button("Clear").click();
    await this.page.getByRole("textbox", { name: "One command" }).fill(command);
    await this.page.keyboard.press("Enter");
    await this.settled();
    return (await this.output()).split("\n").slice(1, -1);
  }

  async newGame(...presetOrNumbers: (string | number | bigint)[]) {
    await this.page.getByRole("banner").getByRole("button", { name: "New game" }).click();
    await this.chooseCompany("here", 2);
    if (presetOrNumbers.length === 1) {
      await this.page.getByRole("button", { name: new RegExp(`^${presetOrNumbers[0]}`) }).click();
    } else {
      await this.chooseCustom(...presetOrNumbers);
    }
    await this.button("Start").click();
    await this.settled();
  }

  /** Answers the first two questions of the form for a new game. */
  async chooseCompany(venue: "computer" | "here" | "online", people: number) {
    await this.page
      .locator(".cards.rows button:not(.primary)")
      .nth(["computer", "here", "online"].indexOf(venue))
      .click();
    await this.button(String(people)).click();
  }

  async showMore() {
    await this.page.locator(".new-game summary").click();
  }

  /** Types n, k and h into the form for a new game. */
  async chooseCustom(...numbers: (string | number | bigint)[]) {
    await this.page.getByRole("button", { name: /^(Custom|Su misura)/ }).click();
    if (numbers.length > 3) await this.showMore();
    for (const [index, value] of numbers.entries()) {
      await this.page.locator(".numbers input").nth(index).fill(String(value));
    }
  }

  async choose(name: string, contents: string | Buffer) {
    // By path, since a large buffer takes long to send to the browser.
    const path = base.info().outputPath(name);
    writeFileSync(path, contents);
    await this.page.locator(".console input[type=file]").setInputFiles(path);
  }

  async download(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).first().click()]);
    return readFileSync(await download.path());
  }

  async box() {
    const box = await this.board.boundingBox();
    if (!box) throw new Error("the board is not shown");
    return { ...box, middle: { x: box.x + box.width / 2, y: box.y + box.height / 2 } };
  }

  /** Where the cells of an n × n board are while all of it is fitted. */
  async layout(n: number) {
    const { width, height, middle } = await this.box();
    const isPlaying = (await this.page.locator(".page.play").count()) > 0;
    const room = isPlaying ? Math.min(width - 17, height - 22) : Math.min(width - 60, height - 88);
    const zoom = Math.min(room / n, 144);
    const [right, up] = isPlaying ? [7, 6] : [0, 0];
    return ([x, y]: Cell) => ({
      x: middle.x + right + (x + 0.5 - n / 2) * zoom,
      y: middle.y - up - (y + 0.5 - n / 2) * zoom,
    });
  }

  async click(n: number, ...cells: Cell[]) {
    const at = await this.layout(n);
    for (const { x, y } of cells.map(at)) await this.page.mouse.click(x, y);
    await this.settled();
  }

  /** The canvas's colours at points of the page, as #rrggbb. */
  async colours(points: { x: number; y: number }[]) {
    // Playwright passes a string far faster than thousands of values.
    const colours = await this.board.evaluate((canvas: HTMLCanvasElement, json) => {
      const { left, top } = canvas.getBoundingClientRect();
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
      copy?.drawImage(canvas, 0, 0);
      const pixels = copy?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      const colourAt = ({ x, y }: { x: number; y: number }) => {
        const [column, row] = [x - left, y - top].map((offset) => Math.trunc(offset * devicePixelRatio));
        const start = 4 * (row * canvas.width + column);
        return `#${[...pixels.slice(start, start + 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
      };
      return JSON.parse(json).map(colourAt).join() as string;
    }, JSON.stringify(points));
    return colours.split(",");
  }

  /** The cells of a fitted board that have one of these colours or CSS properties at an offset from their middle. */
  async painted(n: number, wanted: string[], [dx, dy]: Cell = [0, 0]) {
    const at = await this.layout(n);
    const cells = Array.from({ length: n * n }, (_, index): Cell => [Math.floor(index / n), index % n]);
    const colours = await this.colours(cells.map(([x, y]) => at([x + dx, y + dy])));
    const resolved = await this.board.evaluate(
      (canvas, names) => names.map((name) => getComputedStyle(canvas).getPropertyValue(name).trim() || name),
      wanted,
    );
    return cells.filter((_, index) => resolved.includes(colours[index])).map((cell) => cell.join(" "));
  }

  /** The cells of a fitted board that have a pixel of one of these colours anywhere near their middle. */
  async touched(n: number, wanted: string[]) {
    const at = await this.layout(n);
    const offsets = Array.from({ length: 21 }, (_, index) => (index - 10) * 0.03);
    const cells = Array.from({ length: n * n }, (_, index): Cell => [Math.floor(index / n), index % n]);
    const around = ([x, y]: Cell) => offsets.flatMap((dx) => offsets.map((dy) => at([x + dx, y + dy])));
    const colours = await this.colours(cells.flatMap(around));
    const count = offsets.length ** 2;
    const isTouched = (index: number) =>
      colours.slice(index * count, (index + 1) * count).some((colour) => wanted.includes(colour));
    return cells.filter((_, index) => isTouched(index)).map((cell) => cell.join(" "));
  }

  /** The rows of the history, once the last is in view. */
  get steps() {
    return this.page.locator(".steps .name");
  }

  /** Gives a file to the dialog of stored games. */
  async openFile(name: string, contents: string | Buffer) {
    await this.page
      .getByRole("banner")
      .getByRole("button", { name: /^(Games|Maps)$/ })
      .click();
    await this.page
      .locator("dialog input[type=file]")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
    await expect(this.page.getByRole("dialog")).toBeHidden();
  }

  /** Waits until storage holds what the page shows. */
  async saved() {
    await expect(this.page.locator("html")).toHaveAttribute("data-saved");
  }

  /** Reads a store of the page's database, after writing `entry` to it if one is given. */
  storage(storeName: string, entry?: [IDBValidKey, string]) {
    return this.page.evaluate(
      async ({ storeName, entry }) => {
        const result = <T>(request: IDBRequest<T>) =>
          new Promise<T>((resolve) => request.addEventListener("success", () => resolve(request.result)));
        const { page } = document.documentElement.dataset;
        const name = page === "app" ? "filotto" : `filotto-${page}`;
        const database = await result(indexedDB.open(name));
        const store = database.transaction(storeName, "readwrite").objectStore(storeName);
        // It closes when this transaction ends.
        database.close();
        if (entry) store.put(entry[1], entry[0]);
        return { keys: await result(store.getAllKeys()), values: await result(store.getAll()) };
      },
      { storeName, entry },
    );
  }

  async reload() {
    await this.saved();
    await this.page.reload();
    await this.settled();
  }
}

export const test = base.extend<{ app: App; path: string }, { url: string }>({
  path: ["", { option: true }],
  url: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await host();
      await use(server.url);
      server.close();
    },
    { scope: "worker" },
  ],
  app: async ({ page, url, path }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      // Choosing Online asks this static host for the server's interface, and the browser logs the 404.
      const isServerSought = message.location().url.startsWith(`${url}api/`);
      if (message.type() === "error" && !isServerSought) errors.push(message.text());
    });
    await use(await new App(page).open(url + path));
    expect(errors).toEqual([]);
  },
});
