import { expect, test } from "./app";
import { expectTidy } from "./checks";
import { PAGES } from "./pages";

for (const locale of ["en-GB", "it-IT"]) {
  for (const { path } of PAGES) {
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
      await app.chooseCompany("here", 6);
      await app.chooseCustom(31, 6, 4);
      await app.showMore();
      await expectTidy(page, "in the form");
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
