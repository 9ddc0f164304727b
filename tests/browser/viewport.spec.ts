import { type App, expect, LAST, sample, test } from "./app";

async function goTo(app: App, x: bigint, y: bigint) {
  await app.button("Go to x y").click();
  await app.page.getByRole("textbox", { name: "x y" }).fill(`${x} ${y}`);
  await app.page.keyboard.press("Enter");
  await app.settled();
}

test("the highlights equal the console's s, b and t on the figure", async ({ app, page }) => {
  await app.run(sample("cases/figure.in"));
  const colours = ["#0072b2", "#e69f00", "#009e73"];
  const stones = [await app.ask("l 1"), await app.ask("l 2"), await app.ask("l 3")].flat();
  const marked = async (wanted: string[]) => {
    await app.settled();
    return (await app.touched(12, wanted)).filter((cell) => !stones.includes(cell));
  };
  await page.getByRole("switch", { name: "Threats" }).uncheck();
  for (const [index, colour] of colours.entries()) {
    await page.getByRole("combobox", { name: "Cells for" }).selectOption(String(index + 1));
    expect(await marked([colour])).toEqual(await app.ask(`s ${index + 1}`));
    expect(await marked(colours.filter((other) => other !== colour))).toEqual(await app.ask(`b ${index + 1}`));
  }
  for (const name of [/^Good cells/, /^Bad cells/]) await page.getByRole("switch", { name }).uncheck();
  expect(await marked(colours)).toEqual([]);
  const everyone = page.getByRole("switch", { name: "Every player’s good cells" });
  await everyone.check();
  expect(await marked([colours[0]])).toEqual(await app.ask("s 1"));
  await everyone.uncheck();
  for (const cell of ["2 2", "9 7", "5 5", "8 5"]) {
    await app.click(12, cell.split(" ").map(Number) as [number, number]);
    expect(await app.painted(12, ["--selected-block"])).toEqual(await app.ask(`t ${cell}`));
  }
  await app.click(12, [9, 7]);
  expect(await app.painted(12, ["--selected-block"], [0, -0.5])).toEqual(["9 8"]);
});

test("pan, zoom and clicks are exact at the far corner", async ({ app, page }) => {
  await app.newGame(LAST + 1n, 2, 5);
  await goTo(app, LAST, LAST);
  const { x, y } = (await app.box()).middle;
  await page.mouse.click(x, y);

  // A drag of three cells to the right and two up, which places nothing.
  await page.mouse.move(x - 72, y + 72);
  await page.mouse.down();
  await page.mouse.move(x + 36, y, { steps: 5 });
  await page.mouse.up();
  await page.mouse.move(x, y);
  await expect(app.readout).toHaveText(`${LAST - 3n}, ${LAST - 2n}`);
  await page.mouse.wheel(-36, 72);
  await expect(app.readout).toHaveText(`${LAST - 4n}, ${LAST - 4n}`);

  await page.mouse.move(x - 108, y - 36);
  const before = await app.colours([{ x: x + 144 + 10, y: y - 144 }]);
  await page.keyboard.down("Control");
  for (const notch of [-100, -100, -100, 100]) await page.mouse.wheel(0, notch);
  await page.keyboard.up("Control");
  await app.settled();
  expect(await app.colours([{ x: x + 144 + 10, y: y - 144 }])).not.toEqual(before);
  await page.mouse.click(x - 108, y - 36);
  expect(await app.ask("l 1")).toEqual([`${LAST} ${LAST}`]);
  expect(await app.ask("l 2")).toEqual([`${LAST - 7n} ${LAST - 3n}`]);
});

test("go to says why it cannot", async ({ app, page }) => {
  await goTo(app, 15n, 0n);
  await expect(page.getByRole("dialog")).toContainText("(15, 0) is off the board");
});

test("from the whole board, zooming near a mark homes in on its stones", async ({ app, page }) => {
  const [x, y] = [2n ** 62n + 12345n, 2n ** 63n + 2n ** 62n + 6789n];
  await app.run(`c ${LAST + 1n} 2 5\ni 1 ${x} ${y}\ni 2 5 5\n`);
  await app.button("Whole board").click();
  await app.settled();
  const mark = (await app.layout(4))([0.5, 2.5]);
  expect(await app.painted(4, ["--accent"], [0.5, 0.5])).toEqual(["0 2"]);

  await page.mouse.move(mark.x + 9, mark.y - 7);
  await page.keyboard.down("Control");
  for (let notch = 0; notch < 62; notch++) await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  const [foundX, foundY] = (await app.readout.innerText()).split(", ").map(BigInt);
  expect(Math.hypot(Number(foundX - x), Number(foundY - y))).toBeLessThan(5);
});

test("next and previous block go round the blocks", async ({ app, page }) => {
  await app.run(`c ${LAST + 1n} 2 5\ni 1 ${LAST} 9\ni 2 5 5\ni 1 6 6\ni 2 ${2n ** 40n} 0\n`);
  const { x, y } = (await app.box()).middle;
  for (const [button, remark, cell] of [
    ["Previous block", "Block 3 of 3 · 1 stone", `${LAST}, 9`],
    ["Next block", "Block 1 of 3 · 2 stones", "6, 6"],
    ["Next block", "Block 2 of 3 · 1 stone", `${2n ** 40n}, 0`],
  ]) {
    await app.button(button).click();
    await expect(page.locator(".remark")).toHaveText(remark);
    await page.mouse.move(x + 3, y - 3);
    await expect(app.readout).toHaveText(cell);
  }
});

test.describe("on a screen with 2.5 pixels to the pixel", () => {
  test.use({ deviceScaleFactor: 2.5 });

  test("the canvas has them all", async ({ app }) => {
    const pixels = await app.board.evaluate((canvas: HTMLCanvasElement) => canvas.width);
    expect(pixels).toBe((await app.box()).width * 2.5);
  });
});
