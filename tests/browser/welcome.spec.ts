import { createHash } from "node:crypto";
import type { Locator, Page } from "@playwright/test";
import { App, expect, sample, test } from "./app";
import { expectAccessible } from "./checks";

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("one tap starts a game against a bot, with all that a move needs in view", async ({ page, url }) => {
    const app = await new App(page).visit(url);
    await app.button("Play the computer").tap();
    await app.settled();
    const at = await app.layout(15);
    expect(at([14, 0]).x - at([0, 0]).x).toBeGreaterThan(320);
    await page.touchscreen.tap(at([0, 0]).x, at([0, 0]).y);
    await expect(app.steps).toHaveCount(3);
    const name = page.getByRole("banner").getByText("Filotto").locator("visible=true").last();
    for (const part of [name, app.status, app.button("Undo"), app.button("Hint"), page.locator(".players li").last()]) {
      await expect(part).toBeInViewport({ ratio: 1 });
    }
    await app.reload();
    await expect(page.getByRole("dialog")).toBeHidden();
  });

  test("the move list opens at the last move, and no field makes iOS zoom in", async ({ app, page }) => {
    const stones = Array.from({ length: 40 }, (_, index) => `${1 + (index % 8)},${1 + (index >> 3) * 2},0\n`);
    await app.openFile("long.psq", `Piskvorky 20x20, 11:11, 0\n${stones.join("")}-1\n`);
    for (const panel of ["Players", "Moves"]) await page.locator(".sheet-tabs").getByText(panel).tap();
    await expect(page.locator("[aria-current=step]")).toBeInViewport();
    const fontSizes = await page
      .locator("input, select, textarea")
      .evaluateAll((fields) => fields.map((field) => getComputedStyle(field).fontSize));
    expect(new Set(fontSizes)).toEqual(new Set(["16px"]));
  });
});

test("Run a script leads to the editor, and Play together to the seats", async ({ page, url, browser }) => {
  const app = await new App(page).visit(url);
  await expectAccessible(page);
  await app.button("Run a script").click();
  await expect(page.getByRole("textbox", { name: "Script" })).toBeFocused();

  const context = await browser.newContext();
  const other = await new App(await context.newPage()).visit(url);
  await other.button("Play together").click();
  await other.chooseCompany("here", 2);
  await other.showMore();
  await expect(other.page.getByRole("dialog").getByLabel(/^Player 2/)).toHaveValue("0");
  await other.button("Start").click();
  await expect(other.board).toBeFocused();
  await context.close();
});

test("in Play, Assist says whose block it is, and a pasted script opens the console", async ({ app, page }) => {
  await app.button("Study").click();
  await app.click(15, [0, 0], [0, 5], [1, 0], [2, 5], [2, 0], [4, 5], [3, 0]);
  await expect(app.status).toContainText("Player 1 played d1");
  await page.getByRole("switch", { name: "Assist" }).check();
  await expect(app.status).toContainText("Player 1 needs one more: Player 2 must block.");

  await expect(app.button("Console")).toBeInViewport();
  await page.evaluate((text) => navigator.clipboard.writeText(text), sample("cases/figure.in"));
  await app.board.focus();
  await page.keyboard.press("ControlOrMeta+v");
  await expect(page.getByRole("textbox", { name: "Script" })).toHaveValue(sample("cases/figure.in"));
});

test("the focus is never left on nothing when its button goes away", async ({ app, page }) => {
  await app.newGame("Tic-tac-toe");
  await app.click(3, [0, 0], [0, 1], [1, 0], [1, 1], [2, 0]);
  await app.button("Take back").press("Enter");
  await expect(app.board).toBeFocused();
  await app.button("Games").click();
  page.once("dialog", (question) => question.accept());
  await app.button("Delete").press("Enter");
  await expect(app.button("Close")).toBeFocused();
});

/** Holds the wasm back until the function that it returns is called. */
async function holdWasm(page: Page) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  return release;
}

test.describe("before the wasm has arrived", () => {
  test.use({ locale: "it-IT" });

  test("a first visit shows the welcome, just as the wasm will", async ({ page, url }) => {
    const release = await holdWasm(page);
    await page.goto(url);
    await expect(page.getByRole("button", { name: "Gioca contro il computer" })).toBeFocused();
    const picture = async () => {
      const parts = await page.locator(".dialog > *").all();
      const digest = async (part: Locator) => {
        const pixels = await part.screenshot();
        return createHash("sha256").update(pixels).digest("hex");
      };
      return Promise.all(parts.map(async (part) => [await part.boundingBox(), await digest(part)]));
    };
    const early = await picture();
    release();
    await new App(page).settled();
    expect(await picture()).toEqual(early);
  });

  for (const key of ["Enter", "Escape"]) {
    test(`${key} in the welcome is carried out when it comes`, async ({ page, url }) => {
      const release = await holdWasm(page);
      await page.goto(url);
      await expect(page.locator(".welcome")).toBeVisible();
      if (key === "Enter") await page.getByRole("button", { name: "Gioca in compagnia" }).focus();
      await page.keyboard.press(key);
      release();
      await new App(page).settled();
      await expect(page.locator(".welcome")).toBeHidden();
      await expect(page.locator("dialog[open] form")).toHaveCount(key === "Enter" ? 1 : 0);
    });
  }

  test("a link, another page and a second visit show no welcome", async ({ page, url }) => {
    await page.addInitScript(() => {
      const show = HTMLDialogElement.prototype.showModal;
      HTMLDialogElement.prototype.showModal = function () {
        if (document.querySelector(".loading")) document.body.dataset.welcomed = "";
        show.call(this);
      };
    });
    // The wasm is late enough for a welcome, since it waits for the texts and a look at the databases.
    await page.route("**/*.wasm", async (route) => {
      await page.waitForFunction(() => "fetchTexts" in window);
      await page.evaluate("firstTexts.then(() => indexedDB.databases())");
      await route.continue();
    });
    for (const path of ["hex.html", "#unknown", "index.html"]) {
      const app = await new App(page).visit(url + path);
      await expect(page.locator("body")).not.toHaveAttribute("data-welcomed");
      await app.saved();
    }
  });
});
