import { type App, expect, test } from "./app";
import { expectAccessible } from "./checks";
import { Monkey } from "./monkey";
import { PAGES } from "./pages";

const ACTIONS = 240;

/** What a reload must bring back, once nothing is changing it. */
async function stateAtRest(app: App) {
  const { page } = app;
  const closeDialog = () => page.evaluate(() => document.querySelector("dialog")?.dispatchEvent(new Event("cancel")));
  await closeDialog();
  // A review saves each search as it ends. Its Stop is in its own panel, and not in the status.
  const stops = page.locator(".status button, .review button").filter({ hasText: /Stop|Ferma/ });
  await expect(async () => {
    await stops.evaluateAll((buttons: HTMLElement[]) => buttons[0]?.click());
    await app.saved();
    await expect(stops).toHaveCount(0, { timeout: 100 });
  }).toPass();
  await page.evaluate(() => document.querySelector<HTMLElement>(".stepper > button:last-child")?.click());
  await expect(page.getByText(/^(Checking|Verifica)…$/)).toHaveCount(0);
  const hasPuzzle = await page.locator(".puzzle").isVisible();
  if (hasPuzzle) await expect(page.locator(".status")).not.toContainText(/Loading|Caricamento/);
  // If a random action asked for Share, that opens only once its link is made. Progress has the puzzles' file.
  await expect(async () => {
    await closeDialog();
    await page
      .locator(".top-bar .labelled")
      .nth(hasPuzzle ? 1 : 2)
      .click({ timeout: 5_000 });
  }).toPass();
  if (!hasPuzzle) await page.getByText(/Include the history|Includi la cronologia/).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator("dialog li button").first().click(),
  ]);
  // A reload solves a map again, and may find a better solution or bound.
  const { solution: _, ...record } = JSON.parse(
    Buffer.concat(await (await download.createReadStream()).toArray()).toString(),
  );
  await page.keyboard.press("Escape");
  return {
    record,
    task: hasPuzzle && (await page.locator(".news").innerText()),
    rules: await page.locator(".rules").innerText(),
    // A reload drops the selection, and with it the choices for the selected point.
    modes: await page.locator(":not(.city) > .segments [aria-pressed=true]").allInnerTexts(),
  };
}

// A room needs a server, and has its random actions beside its other tests.
for (const [seed, { path }] of PAGES.filter(({ program }) => program !== "room").entries()) {
  test.describe(`./${path}`, () => {
    test.use({ path });

    test("random actions cause no error, and a reload restores the state", async ({ app, page }) => {
      test.setTimeout(180_000);
      const monkey = new Monkey(page, seed);
      for (let count = 1; count <= ACTIONS; count++) {
        await monkey.act();
        if (count % 60 === 0) {
          const before = await stateAtRest(app);
          await app.reload();
          expect(await stateAtRest(app)).toEqual(before);
        }
      }
      await monkey.expectNoHarm();
    });

    test("axe finds nothing serious", async ({ app, page }) => {
      await app.board.click();
      for (const [key, colorScheme] of [
        [".", "light"],
        ["n", "dark"],
      ] as const) {
        await page.emulateMedia({ colorScheme });
        await page.keyboard.press(key);
        await expectAccessible(page);
      }
    });
  });
}

/** Each brings a page to a screen that random actions would seldom reach. */
const SCREENS = {
  "a review": {
    path: "",
    async open({ page, status, board }: App) {
      await page.evaluate(() => navigator.clipboard.writeText("h8 h9 i8 i9 j8 a1 g8 f8 k8"));
      await board.press("Control+v");
      await status.getByRole("button", { name: "Review" }).click({ timeout: 5_000 });
    },
  },
  "a spreadsheet's preview": {
    path: "labels.html",
    async open({ page }: App) {
      const buffer = Buffer.from("Auto;Marke;Preis;PS\nKäfer;VW;1.234;34\nEnte;<img src=x>;2.100;9\n", "latin1");
      await page.locator(".answer [type=file]").setInputFiles({ name: "autos.csv", mimeType: "text/csv", buffer });
      await expect(page.locator(".columns")).toBeVisible();
    },
  },
  "a map of the contest": {
    path: "labels.html",
    async open(app: App) {
      await app.openFile("two.dat", "2\n5 5 1 1 One\n9 6 1 2 Two\n");
    },
  },
};

for (const [name, { path, open }] of Object.entries(SCREENS)) {
  test.describe(() => {
    test.use({ path });

    test(`random actions in ${name} cause no error`, async ({ app, page }) => {
      await open(app);
      const monkey = new Monkey(page, name.length);
      for (let count = 0; count < 40; count++) await monkey.workAControl("dialog .columns, .review, aside");
      for (let count = 0; count < 40; count++) await monkey.act();
      await monkey.expectNoHarm();
    });
  });
}

test("a reload in the middle of a review keeps its searches, and adds none", async ({ app }) => {
  await SCREENS["a review"].open(app);
  await expect(app.page.locator(".review")).toBeVisible();
  const before = await stateAtRest(app);
  await app.reload();
  expect(await stateAtRest(app)).toEqual(before);
});
