// Playwright drives only its own build of Firefox, so Puppeteer drives the stock one that FIREFOX names.
import puppeteer from "puppeteer-core";
import { expect, sample, test } from "./app";

test("in Firefox, a game is played, kept and shared, a script runs, and each worker answers", async ({ url }) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  const [page, errors] = [await browser.newPage(), [] as unknown[]];
  page.on("pageerror", (error) => errors.push(error));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const texts = (selector: string) => page.$$eval(selector, (all) => all.map((node) => node.textContent));
  const says = (sentence: string) => expect.poll(() => texts(".sentence")).toEqual([sentence]);
  const press = (label: string) => page.locator(`button::-p-text(${label})`).click();
  await page.setViewport({ width: 1280, height: 1600 });

  await page.goto(url);
  await press("Run a script");
  await press("New game");
  await press("Tic-tac-toe");
  await press("Start");
  await expect.poll(() => texts(".rules")).toEqual([expect.stringMatching(/^3\s×/)]);
  const box = await page.$eval(".viewport", (canvas) => canvas.getBoundingClientRect().toJSON());
  for (const cell of [0, 1, 4, 2, 8]) {
    const [right, down] = [(cell % 3) - 1, Math.floor(cell / 3) - 1];
    await page.mouse.click(box.x + box.width / 2 + 144 * right, box.y + box.height / 2 + 144 * down);
  }
  await says("Player 1 wins");
  await press("Share");
  const link = await page
    .locator("dialog input")
    .map((field) => field.value)
    .wait();
  await page.reload();
  await says("Player 1 wins");

  await page.locator("textarea").fill(sample("cases/example.in"));
  await press("Run");
  await page.locator(".splitter").click();
  for (let count = 0; count < 12; count++) await page.keyboard.press("ArrowUp");
  await expect
    .poll(() => texts("[aria-label=Output] > div > div > *"))
    .toEqual(sample("cases/example.out").trimEnd().split("\n"));

  await page.goto(`${url}hex.html`);
  await page.locator(".viewport").click();
  await expect.poll(() => texts(".steps .name")).toHaveLength(3);
  await page.goto(`${url}labels.html`);
  await press("New map");
  await press("South Africa");
  await says("657 labels: optimal");
  await page.goto(link);
  await says("Player 1 wins");
  await page.screenshot({ path: test.info().outputPath("firefox.png") });
  await browser.close();
  expect(errors).toEqual([]);
});
