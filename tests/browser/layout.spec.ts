import type { Page } from "@playwright/test";
import { expect, test } from "./app";

const WIDTHS = [320, 360, 390, 560, 600, 760, 768, 900, 1024, 1280, 1920];

/** The controls that overlap another, stick out of the window, or have their text cut off. */
function misplacedControls(page: Page) {
  return page.evaluate(() => {
    const scope = document.querySelector("dialog[open]") ?? document;
    const all = [...scope.querySelectorAll<HTMLElement>("button, summary, select, a, label.file, .status")];
    // The rows of a list that scrolls lie under what comes after it.
    const controls = all.filter((control) => control.checkVisibility() && !control.closest(".long-list, .players ul"));
    const name = (control: HTMLElement) => control.ariaLabel ?? control.textContent?.trim();
    const faults: string[] = [];
    for (const control of controls) {
      const box = control.getBoundingClientRect();
      if (box.left < -0.5 || box.right > innerWidth + 0.5) faults.push(`${name(control)} sticks out`);
      if (control.tagName !== "SELECT" && control.scrollWidth > control.clientWidth + 1) {
        faults.push(`${name(control)} is cut off`);
      }
      for (const other of controls.slice(controls.indexOf(control) + 1)) {
        const { left, right, top, bottom } = other.getBoundingClientRect();
        const across = Math.min(right, box.right) - Math.max(left, box.left);
        const down = Math.min(bottom, box.bottom) - Math.max(top, box.top);
        const overlaps = across > 1 && down > 1 && !control.contains(other);
        if (overlaps) faults.push(`${name(control)} overlaps ${name(other)}`);
      }
    }
    return faults;
  });
}

async function expectTidy(page: Page, state: string) {
  const faults: string[] = [];
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: 900 });
    faults.push(...(await misplacedControls(page)).map((fault) => `${state}, ${width} px: ${fault}`));
  }
  expect.soft(faults).toEqual([]);
}

for (const locale of ["en-GB", "it-IT"]) {
  for (const path of ["", "hex.html", "labels.html"]) {
    test.describe(`./${path} in ${locale}`, () => {
      test.use({ locale, path, hasTouch: true });

      test("no control overlaps another or is cut off, at any width", async ({ app, page }) => {
        await expectTidy(page, "at first");
        for (const tab of await page.locator(".sheet-tabs button").all()) {
          await page.setViewportSize({ width: 360, height: 900 });
          const name = await tab.textContent();
          await tab.click();
          await app.settled();
          await expectTidy(page, `after the tab ${name}`);
        }
        for (const button of await page.locator(".top-bar .labelled").all()) {
          await button.click();
          await expect(page.getByRole("dialog")).toBeVisible();
          await expectTidy(page, `in ${await page.locator("dialog h2").innerText()}`);
          await page.keyboard.press("Escape");
        }
      });
    });
  }

  test.describe(`a match in ${locale}`, () => {
    test.use({ locale, hasTouch: true });

    test("its form, its result and its list are tidy at any width", async ({ app, page }) => {
      await page.getByRole("button", { name: /^(Study|Studio)$/ }).click();
      await page.keyboard.press("n");
      await page.getByRole("button", { name: /^(Six players|Sei giocatori)/ }).click();
      await page.getByLabel(/^(Clock|Orologio)/).selectOption("1");
      await page.locator("dialog .primary").click();
      await app.click(31, [1, 1]);
      await expectTidy(page, "with clocks");
      page.on("dialog", (question) => question.accept());
      for (let out = 0; out < 5; out++) await page.getByRole("button", { name: /^(Resign|Abbandona)$/ }).click();
      await expectTidy(page, "at the end");
      await page.getByRole("button", { name: /^(Games|Partite)$/ }).click();
      await expect(page.locator(".thumbnail")).toBeVisible();
      await expectTidy(page, "in the list");
    });
  });
}
