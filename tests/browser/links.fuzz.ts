import { deflateSync } from "node:zlib";
import { expect, sample, test } from "./app";
import { dice } from "./dice";

const MILLISECONDS = 1000 * Number(process.env.FUZZ_SECONDS ?? 300);
const NUMBERS = ["0", "1", "2", "3", "5", "20", "21", "255", "999999", "4294967296", "18446744073709551615", "-1"];
const PAGES = { "": "record-1.json", "hex.html": "hex-1.json", "labels.html": "labels-1.json" };

type Roll = ReturnType<typeof dice>;

/** Changes a number, or else drops, repeats or replaces a few characters. */
function mutate(text: string, roll: Roll) {
  const [at, length, numbers] = [roll(text.length), 1 + roll(30), [...text.matchAll(/\d+/g)]];
  const number = numbers[roll(numbers.length)];
  const splice = (start: number, count: number, next: string) =>
    text.slice(0, start) + next + text.slice(start + count);
  if (number && roll(3)) return splice(number.index, number[0].length, NUMBERS[roll(NUMBERS.length)]);
  return splice(
    at,
    ...(
      [
        [length, ""],
        [0, text.substr(at, length)],
        [1, String.fromCharCode(roll(300))],
      ] as [number, string][]
    )[roll(3)],
  );
}

/** Most links are damaged inside their packing, since its checksum stops nearly all others at once. */
function link(record: string, roll: Roll) {
  let json = record;
  for (let count = roll(3); count >= 0; count--) json = mutate(json, roll);
  const packed = deflateSync(roll(5) ? json : record).toString("base64url");
  return `#game=${roll(5) ? packed : mutate(packed, roll)}`;
}

for (const [seed, [path, record]] of Object.entries(PAGES).entries()) {
  test.describe(`./${path}`, () => {
    test.use({ path });

    test("a damaged link is opened or refused, and never crashes the page", async ({ app, page }) => {
      test.setTimeout(2 * MILLISECONDS + 60_000);
      const [roll, end, counts] = [dice(seed), Date.now() + MILLISECONDS, { opened: 0, refused: 0 }];
      while (Date.now() < end) {
        const hash = link(sample(`formats/${record}`), roll);
        await page.evaluate((hash) => {
          document.querySelector<HTMLElement>(".problem button")?.click();
          location.hash = hash;
        }, hash);
        await page.waitForFunction(() => !location.hash);
        await app.settled();
        counts[(await page.locator(".problem").count()) ? "refused" : "opened"]++;
        await expect(page.locator("#crash"), hash).toBeHidden();
      }
      console.log(path, counts);
      expect(Math.min(counts.opened, counts.refused)).toBeGreaterThan(0);
    });
  });
}
