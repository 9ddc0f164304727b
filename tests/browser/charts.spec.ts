import type { Page } from "@playwright/test";
import { type App, expect, test } from "./app";
import { expectAccessible, expectTidy } from "./checks";
import { overlappingNames } from "./overlaps";

test.use({ path: "labels.html" });

const SEA = "#dfeaf1";
const TOWNS = "Nome;Lat;Lon;Abitanti\nRoma;41,9;12,5;2.318.895\nForlì;44,22;12,04;117.000\nBari;41,1;16,9;316.491\n";

async function drop(page: Page, name: string, contents: Buffer) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...contents]] as const,
  );
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

/** A tab that shows the SVG which the page gives now. */
async function openSvg(app: App) {
  const body = await app.download("SVG");
  const tab = await app.page.context().newPage();
  await tab.goto(`data:image/svg+xml;base64,${body.toString("base64")}`);
  return tab;
}

test("a first visit shows Europe with its seas, and its SVG has no name on another", async ({ app }) => {
  await expect(app.status).toContainText(/\d+ of 248 named/);
  const { x, width, middle } = await app.box();
  const alongTheMiddle = Array.from({ length: 50 }, (_, step) => ({ x: x + (width * step) / 50, y: middle.y }));
  await expect.poll(() => app.colours(alongTheMiddle)).toContain(SEA);
  const svg = await openSvg(app);
  expect(await svg.locator("text").count()).toBeGreaterThan(80);
  expect(await overlappingNames(svg)).toEqual([]);
});

test("Chromium draws each name within the room that was measured for it, in any script", async ({ app, page }) => {
  const latin = ["AVATAR Tower", "Wawa-Lille", "Hà Nội", "Łódź", "Αθήνα", "Київ", "L’Aquila", "fiffi"];
  const others = ["東京都", "القاهرة", "नई दिल्ली", "กรุงเทพ", "சென்னை", "🌋 Etna"];
  const rows = [...latin, ...others].map((name, index) => `${name},${index % 3},${index}`);
  await drop(page, "scripts.csv", Buffer.from(`name,x,y\n${rows.join("\n")}`));
  await expect(app.status).toHaveText("14 of 14 named: optimal");
  const { features } = JSON.parse(String(await app.download("GeoJSON")));
  const svg = await openSvg(app);
  const widths = await svg.evaluate(async () => {
    await document.fonts.ready;
    return [...document.querySelectorAll<SVGTextElement>("#names text")].map((text) => text.getComputedTextLength());
  });
  const onCanvas = await page.evaluate((names) => {
    const pen = Object.assign(document.createElement("canvas").getContext("2d") ?? {}, { font: "110px 'Noto Sans'" });
    return names.map((name) => (pen as CanvasRenderingContext2D).measureText(name).width / 10);
  }, latin);
  const padding = 0.3 * 11;
  for (const [index, width] of widths.entries()) {
    const { name, label_width } = features[index].properties;
    expect(width, name).toBeLessThan(label_width - padding + 0.1);
    if (index >= latin.length) continue;
    expect(width, name).toBeGreaterThan(label_width - padding - 0.3);
    expect(Math.abs(onCanvas[index] - width), name).toBeLessThan(0.7);
  }
});

test("a dropped spreadsheet follows its sliders, keeps a pin, and is downloaded as a PNG", async ({ app, page }) => {
  await drop(page, "towns.csv", Buffer.from(TOWNS));
  await expect(app.status).toHaveText("3 of 3 named: optimal");
  await page.getByRole("slider", { name: "Width" }).fill("500");
  await page.getByRole("slider", { name: "Type size" }).fill("20");
  await app.button("Next city").click();
  await page.getByRole("button", { name: /^Below/ }).click();
  await app.reload();
  await expect(app.steps).toHaveText(["The map as it was opened", "Width 500, type size 20", "Pinned Roma: below"]);
  await expect(app.status).toHaveText("3 of 3 named: optimal with your pins");
  expect(String(await app.download("CSV"))).toMatch(/\nRoma,12.5,41.9,2318895,\d+,bottom,27.0,/);
  const pngWidth = (await app.download("PNG")).readUInt32BE(16);
  expect(pngWidth).toBe(1500);
});

test("the preview reads a file again in another encoding, and lists its bad rows", async ({ app, page }) => {
  await drop(page, "towns.csv", Buffer.from(`${TOWNS}<b>;95;1;1\n`, "latin1"));
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("Line 3 is not UTF-8");
  await expect(app.button("Make the map")).toBeDisabled();
  await page.getByLabel("Encoding").selectOption("Western European, from Excel (Windows-1252)");
  await expect(dialog.getByRole("cell", { name: "Forlì" })).toBeVisible();
  await expect(dialog.getByRole("cell", { name: "<b>" })).toBeVisible();
  await expect(dialog.locator(".left-out p")).toContainText('line 5: Lat is "95"; expected a latitude from -90 to 90');
  await expectAccessible(page);
  await expectTidy(page, "in the preview");
  await page.getByLabel("Priority").selectOption("None");
  await app.button("Make the map").click();
  await expect(app.status).toHaveText("3 of 3 named: optimal");
  expect(String(await app.download("CSV"))).toContain("\nForlì,12.04,44.22,,2560,");
});

test("an unnamed point is found from its list, and named by raising its priority", async ({ app, page }) => {
  await expect(app.status).toContainText("named");
  await expect(app.button("Stop")).toBeHidden();
  const first = page.getByRole("region", { name: "Unnamed" }).getByRole("button").first();
  const name = await first.innerText();
  await first.click();
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue(name);
  await page.getByLabel("Priority").fill("99000000");
  await page.keyboard.press("Enter");
  expect(String(await app.download("SVG"))).toContain(`>${name}</text>`);
});

test("a file that is UTF-8 opens at once, even with a replacement character in it", async ({ app, page }) => {
  await drop(page, "towns.csv", Buffer.from("name,note,lat,lon\nForlì,ok,44.22,12.04\nBeta,b\ufffdd,41.9,12.5\n"));
  await expect(app.status).toHaveText("2 of 2 named: optimal");
});

test("a workbook is read by a worker that only it fetches, and its table outlasts a reload", async ({ app, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await app.openFile("plain.csv", "name,wkt\nA,POINT (9 45)\n");
  await expect(app.status).toHaveText("1 of 1 named: optimal");
  expect(fetched.filter((url) => url.includes("sheets"))).toEqual([]);

  await page.locator("input[type=file]").first().setInputFiles("../workbooks/towns.xlsx");
  await expect(app.status).toHaveText("2 of 2 named: optimal");
  await app.reload();
  await app.button("Choose the columns").click();
  await expect(page.locator(".columns table")).toContainText("Forlì, FC");
});

test("a workbook or a shape that cannot be read is refused with its own cause", async ({ app, page }) => {
  await app.openFile("coast.csv", `name,wkt\nA,"LINESTRING (${"1 1,".repeat(2_600_000)}2 2)"\n`);
  await expect(page.getByText("one of its shapes is over 10 MB")).toBeVisible();
  await app.openFile("cut.xlsx", "PK\u0003\u0004 and no more");
  await expect(page.getByText("it is no sound XLSX or ODS file")).toBeVisible();
});

test("a name that is dragged gets a leader, and one that is found can be turned off", async ({ app, page }) => {
  await app.openFile("one.csv", "name,x,y\nWest,0,0\nMiddle of the plot,5,5\nEast,10,10\n");
  await expect(app.status).toHaveText("3 of 3 named: optimal");
  const { x, y } = (await app.box()).middle;
  await page.getByRole("searchbox").fill("middle");
  await page.keyboard.press("Enter");
  await page.mouse.move(x + 50, y - 10);
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 100, { steps: 4 });
  await page.mouse.up();
  await expect(app.status).toHaveText("3 of 3 named: optimal with your pins");
  expect(String(await app.download("SVG"))).toContain("<line ");
  await app.button("Never").click();
  await expect(app.status).toHaveText("2 of 2 named: optimal");
});
