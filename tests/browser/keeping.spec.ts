import { App, expect, test } from "./app";

test("the game, its history, the script and the view survive a reload", async ({ app, page }) => {
  await app.click(15, [1, 1], [2, 2], [3, 3]);
  await app.button("Undo").click();
  await page.getByRole("textbox", { name: "Script" }).fill("# half a thought");
  await app.button("Zoom in").click();
  await page.mouse.move(300, 200);
  await page.mouse.wheel(80, 120);
  await app.saved();
  const cell = await app.readout.innerText();

  await app.reload();
  await page.mouse.move(301, 200);
  await expect(app.readout).toHaveText(cell);
  await expect(page.getByRole("textbox", { name: "Script" })).toHaveValue("# half a thought");
  expect(await app.ask("l 1")).toEqual(["1 1"]);
  await app.button("Redo").click();
  expect(await app.ask("l 1")).toEqual(["1 1", "3 3"]);
});

test("earlier games are listed, to rename, reopen and delete", async ({ app, page }) => {
  await app.click(15, [1, 1]);
  await app.newGame("Tic-tac-toe");
  await app.click(3, [2, 2]);
  await app.button("Games").click();
  const gomoku = page.getByRole("dialog").getByRole("listitem").filter({ hasText: "15 × 15" });
  await gomoku.getByRole("textbox").pressSequentially("<b>First");
  await expect.poll(async () => String((await app.storage("games")).values)).toContain("<b>First");
  await app.reload();
  await app.button("Games").click();
  await expect(gomoku.getByRole("textbox")).toHaveValue("<b>First");
  await gomoku.getByRole("button", { name: "Open" }).click();
  await expect(page.locator(".rules")).toContainText("15 × 15");
  expect(await app.ask("l 1")).toEqual(["1 1"]);

  await app.button("Games").click();
  page.once("dialog", (question) => question.accept());
  await gomoku.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/3\s×\s3/]);
});

test("two tabs never overwrite each other's game", async ({ app, context, url }) => {
  await app.click(15, [0, 0], [0, 1]);
  await app.saved();
  const other = await new App(await context.newPage()).open(url);
  await other.click(15, [5, 5]);
  await other.saved();
  await app.click(15, [9, 9]);
  await expect(app.page.locator(".remark")).toContainText("Both versions are kept");
  for (const [tab, stones] of [
    [other, ["0 0", "5 5"]],
    [app, ["0 0", "9 9"]],
  ] as const) {
    await tab.reload();
    expect(await tab.ask("l 1")).toEqual(stones);
  }
});

test("when the store is full, the page says so and offers the file", async ({ page, context, url }) => {
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(url).origin, quotaSize: 1 });
  const app = await new App(page).open(url);
  await app.click(15, [4, 4]);
  await expect(page.locator(".problem")).toContainText("storage is full or denied");
  expect(JSON.parse(String(await app.download("Save file"))).script).toEqual(["c 15 2 5", "i 1 4 4"]);
  const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(question.type()).toBe("beforeunload");
  await question.accept();
});

test("when storage is denied, earlier games still come back", async ({ page, url }) => {
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  const app = await new App(page).open(url);
  await expect(page.locator(".problem")).toContainText("storage is full or denied");
  await app.click(15, [4, 4]);
  await app.newGame("Tic-tac-toe");
  await app.button("Undo").click();
  expect(await app.ask("l 1")).toEqual(["4 4"]);
});

test("a save that cannot be read is reported and kept", async ({ app, page }) => {
  await app.click(15, [4, 4]);
  await app.saved();
  const [id] = (await app.storage("games")).keys;
  await app.storage("chunks", [[id, 0], "c 15 2 5\ni 1 4 four\n"]);
  await app.reload();
  await expect(page.locator(".problem")).toContainText('cannot be read: line 2 of its script: "four"');
  await app.click(15, [5, 5]);
  await app.button("Games").click();
  expect(String(await app.download("Download it as it is"))).toContain("i 1 4 four");
});

test("a move made back in a game keeps the moves that came next", async ({ app }) => {
  await app.click(15, [0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [5, 0]);
  await app.button("To the start").click();
  await app.click(15, [7, 7]);
  await app.reload();
  await expect(app.steps).toHaveText(["New game", "Player 1", "Player 1"]);
  await app.page.getByRole("button", { name: "or Player 1 (0, 0) 6 steps" }).click();
  await app.button("To the end").click();
  expect(await app.ask("l 2")).toEqual(["1 0", "3 0", "5 0"]);
});

test("the output survives a reload, and a replaced script comes back", async ({ app, page }) => {
  await app.run("i 1 2 3\nl 1");
  await app.button("Example").click();
  await app.choose("picture.png", Buffer.from([0x89, 0x50, 0, 0]));
  await expect(page.getByRole("alert")).toContainText("“picture.png” is not text");
  await app.button("Figure").click();
  await app.reload();
  await app.button("Earlier scripts").click();
  await page.getByRole("listitem").filter({ hasText: "i 1 2 3" }).getByRole("button", { name: "Bring back" }).click();
  await expect(page.getByRole("textbox", { name: "Script" })).toHaveValue("i 1 2 3\nl 1");
  expect(await app.output()).toBe("l 1\n2 3\n");
});

test("quick moves outlast a tab that is closed before any of them is stored", async ({ app, page, context, url }) => {
  await app.saved();
  // A transaction that never ends keeps the page's own waiting.
  await page.evaluate(async () => {
    const opening = indexedDB.open("filotto");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const games = opening.result.transaction("games", "readwrite").objectStore("games");
    const keepBusy = () => games.count().addEventListener("success", keepBusy);
    keepBusy();
  });
  await app.click(15, [0, 0], [1, 0], [2, 0], [3, 0]);
  await page.close();
  const next = await new App(await context.newPage()).open(url);
  expect(await next.ask("l 2")).toEqual(["1 0", "3 0"]);
});

test("after the browser closes its connection, the page makes another", async ({ page, context, url }) => {
  await page.addInitScript(() => {
    const begin = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...options) {
      Object.assign(window, { closeConnection: () => this.close() });
      return begin.apply(this, options);
    };
  });
  const app = await new App(page).open(url);
  await app.click(15, [0, 0]);
  await app.saved();
  await page.evaluate("closeConnection()");
  await app.click(15, [1, 0]);
  await app.saved();
  await expect(page.locator(".problem")).toHaveCount(0);
  const other = await new App(await context.newPage()).open(url);
  expect(await other.ask("l 2")).toEqual(["1 0"]);
});

test("the page asks for persistent storage, and lets a later version upgrade the database", async ({ app, page }) => {
  const asked = await page.evaluateHandle(() => {
    const calls: string[] = [];
    navigator.storage.persist = async () => calls.push("persist") > 0;
    return calls;
  });
  await app.click(15, [0, 0], [1, 0]);
  await app.saved();
  expect(await asked.jsonValue()).toEqual(["persist"]);
  const outcome = await page.evaluate(() => {
    const upgrade = indexedDB.open("filotto", 2);
    return new Promise((resolve) => {
      for (const kind of ["success", "blocked"]) upgrade.addEventListener(kind, () => resolve(kind));
    });
  });
  expect(outcome).toBe("success");
});

test("a duplicate of a tab and its original each come back with their own game", async ({ app, page, url }) => {
  await app.click(15, [0, 0]);
  await app.saved();
  // A window that a page opens gets a copy of its sessionStorage, as a duplicate does.
  const [opened] = await Promise.all([page.waitForEvent("popup"), page.evaluate((url) => void open(url), url)]);
  const duplicate = new App(opened);
  await duplicate.newGame("Tic-tac-toe");
  await duplicate.click(3, [2, 2]);
  await duplicate.reload();
  await app.reload();
  expect(await duplicate.ask("l 1")).toEqual(["2 2"]);
  expect(await app.ask("l 1")).toEqual(["0 0"]);
});
