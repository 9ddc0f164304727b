import { deflateSync, inflateSync } from "node:zlib";
import { App, expect, LAST, sample, test } from "./app";

test("a link carries the game, and opening it keeps the current one", async ({ app, page, browser }) => {
  await app.click(15, [7, 7], [8, 8], [6, 7]);
  await app.button("Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();

  const context = await browser.newContext();
  const friend = await new App(await context.newPage()).open(page.url());
  await friend.click(15, [0, 0]);
  await friend.saved();
  await friend.page.goto("about:blank");
  await friend.open(link);
  expect(await friend.ask("l 1")).toEqual(["6 7", "7 7"]);
  expect(friend.page.url()).not.toContain("#");
  await friend.button("Games").click();
  await expect(friend.page.getByRole("dialog").getByRole("listitem")).toHaveText([/3 stones/, /1 stone/]);
  await context.close();
});

test("without a clipboard, as over plain http, Copy copies in a dialog and outside one", async ({ app, page }) => {
  const clipboard = await page.evaluateHandle(() => navigator.clipboard);
  const copied = () => clipboard.evaluate((clipboard) => clipboard.readText());
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await app.run("c 9 2 4\ni 1 2 3\nl 1\n");
  await app.button("Copy output").click();
  expect(await copied()).toBe("l 1\n2 3\n");
  await app.button("Share").click();
  await app.button("Copy link").click();
  await expect(page.getByRole("dialog")).toContainText("Copied");
  expect(await copied()).toBe(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(app.button("Copy link")).toBeFocused();
});

test("if the browser refuses to copy, the link stays on show", async ({ app, page }) => {
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject();
  });
  await app.button("Share").click();
  await app.button("Copy link").click();
  await expect(page.getByRole("dialog")).toContainText("did not allow copying");
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(/#game=/);
});

test("a cut-off link is explained and changes nothing", async ({ app, page, url }) => {
  await app.click(15, [7, 7]);
  await page.goto(url + sample("formats/link-1.txt").slice(0, -20));
  await expect(page.locator(".problem")).toContainText("the link is cut off or damaged");
  expect(await app.ask("l 1")).toEqual(["7 7"]);
});

test("a link of version 1 opens, even with a sentence's full stop", async ({ app, page, url }) => {
  await page.goto(`${url}${sample("formats/link-1.txt").trim()}.`);
  await expect(app.status).toContainText("Ada wins");
  expect(await app.ask("l 3")).toEqual([`${LAST} 0`]);
});

test("a link cannot unpack without bound", async ({ app, url }) => {
  await app.page.goto(`${url}#game=${deflateSync(Buffer.alloc(5e6, " ")).toString("base64url")}`);
  await expect(app.page.locator(".problem")).toContainText("larger than the page’s limits");
});

test("a game too long for a link is offered as a file, which opens whole", async ({ app, page }) => {
  const stones = Array.from({ length: 3000 }, (_, index) => `i 1 ${index} ${(index ** 3 * 7919) % 1000003}\n`);
  await app.run(`c 2000000 2 5\n${stones.join("")}`);
  const before = await app.ask("l 1");
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("over 8,000 characters");
  const record = await app.download("Save file");
  await page.keyboard.press("Escape");
  await app.newGame("Gomoku");
  await app.choose("game.json", record);
  await expect(page.locator(".rules")).toContainText("2,000,000");
  expect(await app.ask("l 1")).toEqual(before);
});

test("a record of version 1 opens, and a newer one is refused by its version", async ({ app, page }) => {
  await app.choose("old.json", `\ufeff${sample("formats/record-1.json")}`);
  await expect(app.status).toContainText("Ada wins");
  await app.choose("new.json", sample("formats/record-1.json").replace('"version":1', '"version":99'));
  await expect(page.locator(".problem")).toContainText("format version 99");
  expect(await app.ask("l 3")).toEqual([`${LAST} 0`]);
});

test("a .psq record can be replayed", async ({ app, page }) => {
  await app.choose("game.psq", "Piskvorky 20x20, 11:11, 0\r\n10,10,5\r\n11,12,7\r\n1,1,0\r\nA.exe\r\nB.exe\r\n-1\r\n");
  await expect(app.status).toContainText("B.exe to move");
  await app.button("One step back").click();
  await expect(page.locator("[aria-current=step]")).toContainText("B.exe (10, 8)");
});

test("the position is exported as a script, and the view as a PNG", async ({ app }) => {
  await app.click(15, [7, 7], [8, 8], [6, 7]);
  await app.button("Undo").click();
  await app.button("Share").click();
  expect(String(await app.download("Export script"))).toBe("c 15 2 5\ni 1 7 7\ni 2 8 8\nf\n");
  const picture = await app.download("Export picture");
  expect([picture.toString("latin1", 1, 4), picture.readUInt32BE(16)]).toEqual(["PNG", (await app.box()).width]);
});

test("moves that are typed in Games open", async ({ app, page }) => {
  await app.button("Games").click();
  await page.getByRole("textbox", { name: "Paste here" }).pressSequentially("h8 i9 g7");
  await page.keyboard.press("Enter");
  await expect(app.steps).toHaveCount(4);
});

test("an undone move is in the link and the file only on request", async ({ app, page }) => {
  await app.click(15, [7, 7], [8, 8]);
  await app.button("Undo").click();
  await app.button("Share").click();
  const link = page.getByRole("textbox", { name: "Link" });
  const scripts = async () => {
    await expect(link).toHaveValue(/#game=/);
    const packed = Buffer.from((await link.inputValue()).split("#game=")[1], "base64url");
    return [inflateSync(packed), await app.download("Save file")].map((record) => JSON.parse(String(record)).script);
  };
  const shown = ["c 15 2 5", "i 1 7 7"];
  expect(await scripts()).toEqual([shown, shown]);
  await page.getByRole("switch", { name: "Include the history" }).check();
  const all = [...shown, "i 2 8 8"];
  expect(await scripts()).toEqual([all, all]);
  await page.keyboard.press("Escape");
  await app.button("Share").click();
  expect(await scripts()).toEqual([shown, shown]);
});
