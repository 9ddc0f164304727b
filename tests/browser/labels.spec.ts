import { expect, sample, test } from "./app";

test.use({ path: "labels.html" });

test.beforeEach(async ({ app, page }) => {
  await app.button("New map").click();
  await page.getByRole("button", { name: /^The contest’s sample/ }).click();
  await expect(app.status).toHaveText("3 labels: optimal");
});

test("South Africa is fetched when it is chosen, and solved to its optimum", async ({ app, page }) => {
  await app.button("New map").click();
  await page.getByRole("button", { name: /^South Africa.*GeoNames/ }).click();
  await expect(app.status).toHaveText("657 labels: optimal");
  expect(String(await app.download("MAPS.OUT")).match(/^\d+ \d+$/gm)).toHaveLength(657);
  await app.button("1997").click();
  await app.reload();
  await expect(app.status).toHaveText("584 labels, by the greedy of 1997");
});

test("a city's places say what blocks them, and a pin is solved around", async ({ app, page }) => {
  const place = await app.button("Next city").boundingBox();
  await app.button("Next city").click();
  await expect(app.button("Remove")).toBeVisible();
  expect(await app.button("Next city").boundingBox()).toEqual(place);
  await expect(page.getByRole("button", { name: /^Top left/ })).toContainText("leaves the map");
  await page.getByRole("button", { name: /^Bottom right/ }).click();
  await expect(page.getByRole("button", { name: /^Bottom right/ })).toContainText("pinned");
  await expect.poll(async () => String(await app.download("MAPS.OUT"))).toMatch(/^1 2\n(0 0|7 0|7 2)\n/);
});

test("a city is added, dragged, renamed and removed, with undo", async ({ app, page }) => {
  const { x, y } = (await app.box()).middle;
  await app.button("Add a city").click();
  await page.mouse.click(x, y - 200);
  await expect(app.status).toHaveText("4 labels: optimal");
  const column = Number(await page.getByLabel("X", { exact: true }).inputValue());
  await page.mouse.down();
  await page.mouse.move(x + 72, y - 200, { steps: 4 });
  await page.mouse.up();
  await expect(page.getByLabel("X", { exact: true })).toHaveValue(String(column + 2));
  await page.getByLabel("Name", { exact: true }).fill("<b>&");
  await page.keyboard.press("Enter");
  await expect(app.status).toHaveText("4 labels: optimal");
  expect(String(await app.download("SVG"))).toContain(">&lt;b&gt;&amp;</text>");
  await app.button("Remove").click();
  await app.reload();
  await expect(app.steps).toHaveText([
    "The map as it was opened",
    "Added City 4",
    "Changed City 4",
    "Changed <b>&",
    "Removed <b>&",
  ]);
  await app.button("Undo").click();
  await expect(app.status).toHaveText("4 labels: optimal");
});

test("someone's answer has its faults listed, and a bad map its line", async ({ app, page }) => {
  await app.openFile("MAPS.OUT", "1 4\r\n-1 -1\r\n1 5\r\n");
  await expect(app.status).toHaveText("Score 0: 1 fault");
  await expect(page.locator(".diagnostics")).toHaveText("The labels of Langa and Paarl overlap.");
  await app.openFile("MAPS.DAT", "1\n\n5 5 0 1 Zero\n");
  await expect(page.locator(".problem")).toContainText("line 3: the letter size W is 0");
  await app.openFile("map.json", sample("formats/labels-1.json"));
  await expect(page.locator(".rules")).toHaveText("Sample <b> · 3 cities · 20 × 20");
});

test("a map that is being typed outlasts its dialog, until it is opened", async ({ app, page }) => {
  const field = page.getByRole("dialog").getByRole("textbox");
  await app.button("New map").click();
  await field.fill("1\n5 5 1 1 Lone");
  await page.keyboard.press("Escape");
  await expect(field).toHaveCount(0);
  await app.button("New map").click();
  await app.button("Open").click();
  await expect(app.status).toHaveText("1 label: optimal");
  await app.button("New map").click();
  await expect(field).toHaveValue("");
});

test("a search that is stopped before its first answer leaves the pins, and a reload starts it again", async ({
  app,
  page,
}) => {
  await page.evaluate(() => Object.assign(Worker.prototype, { postMessage() {} }));
  await app.button("Next city").click();
  await page.getByRole("button", { name: /^Top right/ }).click();
  await app.button("Stop").click();
  await expect(app.status).toHaveText("1 label, of at most 3 with your pins");
  await app.reload();
  await expect(app.status).toHaveText("3 labels: optimal with your pins");
});

test("a pasted map improves live until it is stopped", async ({ app, page }) => {
  const lines = Array.from({ length: 1000 }, (_, index) => {
    const [x, y, length] = [(index * 7919) % 997, (index * index * 31 + index) % 991, 60 + ((index * 37) % 120)];
    return index % 2 ? `${x} ${y} 1 ${length} K` : `${x} ${y} 1 1 ${"n".repeat(length)}`;
  });
  await page.getByLabel("Time limit").selectOption("600 s");
  await page.evaluate((text) => navigator.clipboard.writeText(text), `1000\n${lines.join("\n")}`);
  await app.board.focus();
  await page.keyboard.press("ControlOrMeta+v");
  const figure = async (name: string) =>
    Number(await page.locator(".figure", { hasText: name }).locator("b").innerText());
  await expect(app.status).toContainText("of at most");
  await expect.poll(() => figure("Our labels")).toBeGreaterThan(await figure("Greedy"));
  await app.button("Stop").click();
  await expect.poll(() => page.workers()).toEqual([]);
  await expect(app.status).toContainText("of at most");
});
