import { type App, expect, sample, test } from "./app";

const FIGURE = sample("cases/figure.in");
const findings = (app: App) => app.page.locator(".findings p");
const SCRIPT = "c 9 2 4\ni 1 3 3\ni 1 4 4\n\ni 2 0 0\ns 1\ni 1 5 5\nt 3 3\ne 4 4\nv 1\nl 1\nf\n";
const ANSWERS = "s 1\n2 2\n5 5\nt 3 3\n2 2\n6 6\n0\nl 1\n3 3\n5 5\nf\n";

async function hover(app: App, n: number, cell: [number, number]) {
  const { x, y } = (await app.layout(n))(cell);
  await app.page.mouse.move(x, y);
}

async function compare(app: App, output: string) {
  await app.button("Compare").click();
  await app.page.getByRole("textbox", { name: "The other program’s output" }).fill(output);
  await app.page.getByRole("dialog").getByRole("button", { name: "Compare" }).click();
  return app.page.getByRole("status", { name: "Comparison" }).getByRole("listitem");
}

test("the inspector says why a cell is good, and what a stone holds together", async ({ app }) => {
  await app.run("c 9 2 4\ni 1 1 1\ni 1 2 1\ni 1 4 1\ni 2 3 2\ni 2 3 3\ni 2 7 7\ne 4 1\ni 1 4 1\ni 1 6 6\ni 1 6 4");
  await hover(app, 9, [3, 1]);
  await expect(findings(app)).toHaveText([
    "(3, 1) is good for Player 1: it would make a row of 4 from (1, 1) to (4, 1), drawing on the block at (1, 1). It wins at once.",
    "(3, 1) is good for Player 2: it would make a row of 3 from (3, 1) to (3, 3), drawing on the block at (1, 1).",
    "It would extend the block at (1, 1).",
  ]);
  await hover(app, 9, [6, 5]);
  await expect(findings(app)).toContainText([
    "drawing on the blocks at (6, 4) and (6, 6).",
    "It would join the blocks at",
  ]);
  await app.settled();
  expect(await app.painted(9, ["--board"], [0, -0.35])).not.toContain("6 5");
  await hover(app, 9, [0, 8]);
  await expect(findings(app)).toContainText(["good for nobody", "It touches no block."]);
  await app.settled();
  expect(await app.painted(9, ["--board"], [0, -0.35])).toContain("6 5");
  await hover(app, 9, [3, 2]);
  await expect(findings(app)).toHaveText([
    "(3, 2) is a stone of Player 2, in no row.",
    "It is in the block at (1, 1), with 5 stones of players 1, 2.",
    "Erasing it would split the block into 3.",
  ]);
  expect(await app.ask("l 2")).toEqual(["3 2", "3 3", "7 7"]);
});

test("the keyboard's cursor is inspected, and Inspect mode places nothing", async ({ app, page }) => {
  await app.run("c 9 2 3\ni 1 2 4\ni 1 3 4");
  await page.keyboard.press("i");
  await app.click(9, [4, 4]);
  await page.mouse.move(0, 0);
  await expect(findings(app).first()).toContainText("(4, 4) is good for Player 1");
  await page.keyboard.press("ArrowUp");
  await expect(findings(app).first()).toContainText("(4, 5) is good for nobody");
  expect(await app.ask("l 2")).toEqual([]);
});

test("the list of 100,000 blocks leads to each", async ({ app, page }) => {
  const pair = (index: number) =>
    `i 1 ${5 * (index >> 8)} ${5 * (index % 256)}\ni 2 ${5 * (index >> 8) + 1} ${5 * (index % 256)}\n`;
  await app.run(`c 1000000 2 5\n${Array.from({ length: 100_000 }, (_, index) => pair(index)).join("")}`);
  await app.button("Blocks").click();
  const list = page.getByRole("region", { name: "Block list" });
  await list.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  const last = list.getByRole("button").last();
  await expect(last).toHaveText("1000002 stones of players 1, 2(1950, 795) to (1951, 795)");
  await last.click();
  await expect(findings(app).first()).toContainText("(1950, 795) is a stone of Player 1");
  const { middle } = await app.box();
  await page.mouse.move(middle.x + 9, middle.y);
  await expect(app.readout).toHaveText("1951, 795");
});

test("the debugger steps both ways, and marks each line's output", async ({ app, page }) => {
  const [stones, marked] = [() => app.painted(9, ["#0072b2"], [0.2, 0.2]), page.locator(".output [aria-current]")];
  await page.getByRole("textbox", { name: "Script" }).fill(SCRIPT);
  await app.button("Debug").click();
  await expect(app.status).toHaveText("After line 1: c 9 2 4");
  await app.button("Step forward").click();
  await app.settled();
  expect(await stones()).toEqual(["3 3"]);
  await page.getByRole("spinbutton", { name: "Run to line" }).fill("6");
  await expect(marked).toHaveText(["s 1", "2 2", "5 5"]);
  await app.settled();
  expect(await app.painted(9, ["--selected-block"], [0.27, 0.27])).toEqual(["2 2", "5 5"]);
  await page.getByRole("slider", { name: "Position in the script" }).fill("10");
  await expect(marked).toHaveText(["0"]);
  await app.settled();
  expect(await stones()).toEqual(["3 3", "5 5"]);
  await app.button("Step back").click();
  await page.keyboard.press("ArrowLeft");
  await expect(app.status).toHaveText("After line 8: t 3 3");
  await app.settled();
  expect(await stones()).toEqual(["3 3", "4 4", "5 5"]);

  await page.locator(".output").getByText("5 5").first().click();
  await expect(app.status).toHaveText("After line 6: s 1");
  await expect(findings(app).first()).toContainText("(5, 5) is good for Player 1");
  await app.click(9, [8, 8]);
  await app.button("Close the debugger").click();
  expect(await app.output()).toBe(ANSWERS);
  expect([await app.ask("l 1"), await app.ask("l 2")]).toEqual([["3 3", "5 5"], ["0 0"]]);
});

test("a script of 100,000 lines is stepped through, across its boards", async ({ app, page }) => {
  const board = (n: number) =>
    `c ${n} 2 5\n${Array.from({ length: 49_998 }, (_, x) => `i 1 ${2 * x} 0\n`).join("")}l 2\n`;
  await page.getByRole("textbox", { name: "Script" }).fill(board(200_000) + board(300_000));
  await app.button("Debug").click();
  await page.getByRole("spinbutton", { name: "Run to line" }).fill("50001");
  await expect(page.locator(".card [aria-current]")).toHaveText("50001 c 300000 2 5");
  await app.button("Step back").click();
  await app.button("Step back").click();
  await expect(app.status).toHaveText("After line 49999: i 1 99994 0");
  await expect(page.locator(".rules")).toContainText("200,000");
  await app.reload();
  await expect(page.locator(".rules")).toContainText("300,000");
});

test("lines that would be rejected are marked while they are typed", async ({ app: { page } }) => {
  await page.getByRole("textbox", { name: "Script" }).pressSequentially("i 1 14 14\nc 3 2 3\ni 1 14 14\ns");
  const marked = page.locator(".gutter .rejected");
  await expect(marked).toContainText(["3(14, 14) is off the board", "4wrong number of arguments"]);
  await page.keyboard.type(" 1");
  await expect(marked).toHaveCount(1);
});

test("a comparison finds the first difference, and explains it", async ({ app, page }) => {
  await page.getByRole("textbox", { name: "Script" }).fill(SCRIPT);
  await expect(await compare(app, ANSWERS.replace("6 6", "1 1\n3 3").replace("\n0\n", "\n1\n"))).toHaveText([
    "The first difference is at line 8. Missing (?): 1. Extra (!): 2.",
    "(6, 6) is missing: Player 1 would make a row of 4 from (3, 3) to (6, 6), with a stone of this block.",
    "(1, 1) is extra: Player 1 would make no row of three there.",
    "(3, 3) is extra: it holds a stone of Player 1.",
  ]);
  await expect(app.status).toHaveText("After line 8: t 3 3");
  await app.settled();
  expect(await app.painted(9, ["--problem"], [0.47, 0.28])).toEqual(["1 1", "3 3", "6 6"]);
  for (const [output, verdict] of [
    [ANSWERS.replace("2 2\n5 5", "5 5\n2 2"), "line 6. The cells are right, but (5, 5) comes before (2, 2)."],
    [ANSWERS.replace("6 6", "6 6\n6 6"), "line 8. The cells are right, but (6, 6) is listed more than once."],
    [ANSWERS.replace("\n0\n", "\n1\n"), "line 10. Expected “0”, but found “1”. Player 1 has no row of 4 or more."],
    ["", "line 6. Expected “s 1”, but found the end of the output."],
    [ANSWERS.replaceAll("\n", " \n"), "The two outputs agree."],
  ]) {
    await expect(await compare(app, output)).toContainText([verdict]);
  }
});

test("a comparison scrolls the right output to the first missing cell", async ({ app, page }) => {
  const cells = Array.from({ length: 200 }, (_, x) => `${x} 0\n`);
  await page.getByRole("textbox", { name: "Script" }).fill(`c 200 1 3\ni 1 ${cells.join("i 1 ")}l 1\n`);
  await compare(app, `l 1\n${cells.join("").replace("150 0\n", "")}`);
  await expect(page.locator("[data-cell=missing]")).toHaveText("150 0");
  await expect(page.locator("[data-cell=missing]")).toBeInViewport();
});

test("a long output is compared from a file", async ({ app, page }) => {
  await page.getByRole("textbox", { name: "Script" }).fill(FIGURE.replace(/f\n$/, "l 2\n".repeat(9000)));
  await app.button("Run").click();
  const theirs = `${await app.output()}0 0\n`.replaceAll("\n", "\r\n");
  await app.button("Compare").click();
  await page
    .locator("dialog input[type=file]")
    .setInputFiles({ name: "out", mimeType: "text/plain", buffer: Buffer.from(theirs) });
  await expect(page.locator(".verdict li")).toContainText(["line 9032.", "(0, 0) is extra: it is free."]);
});

test("a failure from the judge opens at the difference, with both outputs", async ({ app, page }) => {
  await app.choose("failure.json", sample("formats/failure-1.json"));
  await expect(page.locator(".verdict li")).toContainText(["Wrong answer.", "line 5.", "(3, 3) is extra"]);
  await expect(page.locator(".output")).toHaveText("t 4 4f");
  await expect(page.locator(".theirs")).toHaveText("t 4 43 3f");
  await app.button("Compare").click();
  await expect(page.locator(".their-output")).toHaveValue("t 4 4\n3 3\nf\n");
});

test("a verdict and diagnostics leave the output and the prompt in the window", async ({ app, page }) => {
  const long = `i 1 ${"3 ".repeat(20)}`;
  await page.getByRole("textbox", { name: "Script" }).fill(`${long}\n?\n?\n${SCRIPT}`);
  await expect(await compare(app, ANSWERS.replace("6 6", "1 1\n3 3\n6 -1"))).toContainText([
    "(6, -1) is extra: it is off the board.",
  ]);
  await expect(page.getByRole("textbox", { name: "One command" })).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".output [aria-current]").first()).toBeVisible();
  await page.getByRole("spinbutton", { name: "Run to line" }).fill("1");
  const [editor, reason] = [page.locator(".typing textarea"), page.locator(".gutter i").first()];
  const leastWidthOfLine = 7 * long.length;
  const endOfLine = ((await editor.boundingBox())?.x ?? 0) + leastWidthOfLine;
  // The editor has yet to scroll back to its first line.
  await expect.poll(async () => (await reason.boundingBox())?.x).toBeGreaterThan(endOfLine);
});

test("all the reasons for a hovered cell can be read", async ({ app }) => {
  await app.run(FIGURE);
  await hover(app, 12, [9, 6]);
  await expect(findings(app).first()).toContainText("(9, 6)");
  await expect(findings(app).last()).toBeInViewport({ ratio: 0.99 });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a tap under the inspector explains the cell and places nothing", async ({ app, page }) => {
    await app.newGame("Tic-tac-toe");
    await app.button("Inspector").click();
    const { x, y } = (await app.layout(3))([1, 1]);
    await page.touchscreen.tap(x, y);
    await expect(findings(app).first()).toContainText("(1, 1) is good for nobody");
  });
});
