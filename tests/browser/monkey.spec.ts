import { type App, expect, test } from "./app";
import { expectAccessible } from "./checks";
import { dice } from "./dice";

const ACTIONS = 240;
const KEYS = [
  ..."uuurhesaifwcbg.,+-?n",
  "ArrowLeft",
  "ArrowRight",
  "ArrowUp",
  "Enter",
  "Enter",
  "Delete",
  "Home",
  "End",
  "Escape",
];
const TEXTS = [
  "<img src=x onerror=alert(1)>",
  "0",
  "3",
  "7",
  "-1",
  "",
  "i 1 2 2",
  "c 6 3 3",
  "s 1",
  "18446744073709551615",
];

/** Works whichever control the number picks, of those that are in reach and do not leave the page. */
function workControl([pick, text]: readonly [number, string]) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const controls = [
    ...scope.querySelectorAll<HTMLElement>("button, select, textarea, input:not([type=file], [type=color])"),
  ];
  const shown = controls.filter((control) => control.checkVisibility());
  const control = shown[pick % shown.length];
  // A dialog is empty for a moment as it closes.
  if (!control) return;
  if (control instanceof HTMLButtonElement || control.matches("[type=checkbox]")) return control.click();
  if (control instanceof HTMLSelectElement) control.selectedIndex = pick % control.length;
  else Object.assign(control, { value: text });
  for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind, { bubbles: true }));
  if (pick % 2) control.closest("form")?.requestSubmit();
}

/** What a reload must bring back, once nothing is changing it. */
async function stateAtRest(app: App) {
  const { page } = app;
  const closeDialog = () => page.evaluate(() => document.querySelector("dialog")?.dispatchEvent(new Event("cancel")));
  await closeDialog();
  await expect(async () => {
    await app.status
      .getByRole("button", { name: /Stop|Ferma/ })
      .evaluateAll((stops: HTMLElement[]) => stops[0]?.click());
    await app.saved();
    await expect(app.status).not.toContainText(/Stop|Ferma/, { timeout: 100 });
  }).toPass();
  await page.evaluate(() => document.querySelector<HTMLElement>(".stepper > button:last-child")?.click());
  // If a random action asked for Share, that opens only once its link is made.
  await expect(async () => {
    await closeDialog();
    await page.locator(".top-bar .labelled").nth(2).click({ timeout: 5_000 });
  }).toPass();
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
    rules: await page.locator(".rules").innerText(),
    modes: await page.locator(".segments [aria-pressed=true]").allInnerTexts(),
  };
}

for (const [seed, path] of ["", "hex.html", "labels.html"].entries()) {
  test.describe(`./${path}`, () => {
    test.use({ path });

    test("random actions cause no error, and a reload restores the state", async ({ app, page }) => {
      test.setTimeout(180_000);
      const roll = dice(seed);
      page.on("dialog", (question) =>
        question.type() === "alert" ? Promise.reject(new Error("markup ran")) : question.accept(),
      );
      for (let count = 1; count <= ACTIONS; count++) {
        const [kind, x, y] = [roll(10), 250 + roll(480), 110 + roll(420)];
        if (kind < 3) await page.mouse.click(x, y);
        else if (kind < 6) await page.keyboard.press(KEYS[roll(KEYS.length)]);
        else if (kind < 9) await page.evaluate(workControl, [roll(1000), TEXTS[roll(TEXTS.length)]] as const);
        else {
          await page.mouse.down();
          await page.mouse.move(x, y, { steps: 2 });
          await page.mouse.up();
        }
        if (count % 60 === 0) {
          const before = await stateAtRest(app);
          await app.reload();
          expect(await stateAtRest(app)).toEqual(before);
        }
      }
      await expect(page.locator("#crash")).toBeHidden();
      await expect(page.locator("img[src=x]")).toHaveCount(0);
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
