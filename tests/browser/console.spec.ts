import { expect, sample, test } from "./app";

test("the example gives its output byte for byte, and its stones appear", async ({ app }) => {
  await app.run(sample("cases/example.in"));
  expect(await app.output()).toBe(sample("cases/example.out"));
  await app.page.getByRole("switch", { name: "Blocks" }).uncheck();
  await app.settled();
  expect(await app.painted(20, ["#0072b2"], [0.2, 0.2])).toEqual(["3 2", "3 3", "3 5"]);
  await expect(app.status).toContainText("Player 3 wins");
});

test("the built-in examples run, and each run replaces the output", async ({ app }) => {
  for (const name of ["Example", "Figure"]) {
    await app.button(name).click();
    await app.page.getByRole("textbox", { name: "Script" }).press("Control+Enter");
    const whole = sample(`cases/${name.toLowerCase()}.out`);
    // The test case goes on from the exam's figure to a win, which v 2 reports.
    expect(await app.output()).toBe(name === "Figure" ? whole.slice(0, whole.lastIndexOf("1\nt 3 4")) : whole);
  }
  await expect(app.status).toContainText("to move");
});

test("a script needs no c, acts on the board that is shown, and f ends only the run", async ({ app }) => {
  await app.click(15, [7, 7]);
  await app.run("i 1 8 7\ns 1\nf\nl 1\n");
  expect(await app.output()).toBe("s 1\n6 7\n9 7\nf\n");
  expect(await app.ask("l 1")).toEqual(["7 7", "8 7"]);
  await expect(app.status).toContainText("Player 2 to move");
});

test("a diagnostic stands apart from the output, stays text, and leads to its line", async ({ app, page }) => {
  await app.run("l 1\n\n<b>é</b> 2\ni 1 15 0\nl 2\n");
  expect(await app.output()).toBe("l 1\nl 2\n");
  const diagnostics = page.getByRole("list", { name: "Rejected lines" }).getByRole("button");
  await expect(diagnostics).toHaveText([/Line 3: unknown command "<b>é<\/b>"/, /Line 4: \(15, 0\) is off the board/]);
  await diagnostics.last().click();
  expect(await page.evaluate(() => getSelection()?.toString())).toBe("i 1 15 0");
});

test("the prompt adds to the output and remembers", async ({ app, page }) => {
  const prompt = page.getByRole("textbox", { name: "One command" });
  for (const line of ["l 1", "i 1 2 3"]) {
    await prompt.fill(line);
    await prompt.press("Enter");
  }
  for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await prompt.press(key);
  expect(await app.output()).toBe("l 1\nl 1\n2 3\n");
});

test("a file is read as Windows saves it, whether chosen or dropped", async ({ app, page }) => {
  const editor = page.getByRole("textbox", { name: "Script" });
  await app.choose("a.txt", Buffer.from(`\ufeff${sample("cases/figure.in").replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(editor).toHaveValue(sample("cases/figure.in"));
  await app.button("Run").click();
  expect(await app.output()).toBe(sample("cases/figure.out"));

  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["v 1\n"], "b.txt"));
    return data;
  });
  await editor.dispatchEvent("drop", { dataTransfer });
  await expect(editor).toHaveValue("v 1\n");
});

test("the console can be resized and folded", async ({ app, page }) => {
  const before = await app.box();
  await page.getByRole("separator").hover();
  await page.mouse.down();
  await page.mouse.move(400, before.y + before.height - 100);
  await page.mouse.up();
  expect((await app.box()).height).toBeCloseTo(before.height - 100, -1);
  await app.button("Console").click();
  expect((await app.box()).height).toBeGreaterThan(before.height + 150);
});

test("lines that are pasted at the prompt run one by one", async ({ app, page }) => {
  await page.evaluate(() => navigator.clipboard.writeText("i 1 2 3\r\nl 1\r\n"));
  await page.getByRole("textbox", { name: "One command" }).press("Control+v");
  await expect(page.locator(".output")).toHaveText("l 12 3");
  expect(await app.output()).toBe("l 1\n2 3\n");
});

test("a script too long for the editor is mended in its card", async ({ app, page }) => {
  await app.run(`c 9 2 4\n${"# note\n".repeat(6000)}i 1 2\nl 1\n`);
  await page.getByRole("button", { name: "Line 6002" }).click();
  const line = page.getByRole("textbox", { name: "Its text" });
  await expect(line).toHaveValue("i 1 2");
  await line.fill("i 1 2 3");
  // This makes the page render, which must not undo the typing.
  await app.board.hover();
  await expect(app.readout).toBeVisible();
  await line.press("Enter");
  await expect(page.locator(".diagnostics")).toBeHidden();
  await app.button("Run").click();
  await app.settled();
  expect(await app.output()).toBe("l 1\n2 3\n");
});

test("Share gives a figure that a browser can draw", async ({ app, page }) => {
  await app.run(sample("cases/figure.in"));
  await app.button("Share").click();
  const svg = String(await app.download("Export figure"));
  const legend = await page.evaluate((svg) => {
    const figure = new DOMParser().parseFromString(svg, "image/svg+xml");
    return figure.querySelector("parsererror") ? null : figure.querySelector("#legend")?.textContent;
  }, svg);
  expect(legend).toContain("Good for Player");
});
