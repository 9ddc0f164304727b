import type { Page } from "@playwright/test";
import { expect, test } from "./app";

const MARKUP = `"'><b class=ran>&amp;`;

/** The markup is on show, letter for letter, in each of these places, and has made no element. */
async function expectText(page: Page, ...selectors: string[]) {
  for (const selector of selectors) await expect(page.locator(selector).last()).toContainText(MARKUP);
  await expect(page.locator(".ran")).toHaveCount(0);
}

test("markup in a name, a file's name or a script stays text, also through a link", async ({ app, page }) => {
  await page.getByRole("textbox", { name: "Name of player 1" }).fill(MARKUP);
  await expectText(page, ".status");
  // The first only leaves the field.
  await app.click(15, [7, 7], [7, 7]);
  await expectText(page, ".steps .name", ".readout", ".findings", "[role=status]");

  await app.openFile(MARKUP, `# ${MARKUP}\n`.repeat(6000));
  await expectText(page, ".card");
  await app.openFile(MARKUP, "\0");
  await expectText(page, ".problem");
  await app.button("Remove").click();
  await app.run(MARKUP.replace(" ", "/"));
  await expect(page.locator(".diagnostics").last()).toContainText(MARKUP.replace(" ", "/"));

  await app.button("Share").click();
  await page.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(page.getByRole("dialog")).toBeHidden();
  await expectText(page, ".steps .name");
});

test.describe(() => {
  test.use({ path: "labels.html" });

  test("markup in a city's name or a map's stays text, also in the SVG", async ({ app, page }) => {
    await app.openFile(`${MARKUP}.dat`, `1\n50 50 1 2 ${MARKUP}\n`);
    await expect(app.status).toHaveText("1 label: optimal");
    await app.button("Next city").click();
    await page.getByRole("button", { name: "Apply" }).click();
    await app.openFile("MAPS.OUT", "0 9\n");
    await expectText(page, ".rules", ".readout", ".steps :nth-child(2) > .name", ".diagnostics");
    const blank = await page.context().newPage();
    const texts = await blank.evaluate(
      (svg) =>
        [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text, title, b")].map(
          (node) => node.textContent,
        ),
      String(await app.download("SVG")),
    );
    expect(texts).toEqual([MARKUP]);
  });
});
