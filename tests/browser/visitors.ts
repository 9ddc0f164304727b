import { mkdirSync } from "node:fs";
import type { BrowserContext } from "@playwright/test";
import { App, test as base, expect } from "./app";
import { Server } from "./server";

export const test = base.extend<{ flags: string[]; server: Server; visitor: (url: string) => Promise<App> }>({
  flags: [[], { option: true }],
  server: async ({ flags }, use, info) => {
    mkdirSync(info.outputDir, { recursive: true });
    const server = new Server(info.outputPath("games.db"), flags);
    await server.start();
    await use(server);
    await server.kill();
  },
  // Each has a browser of their own, in which nothing is stored yet.
  visitor: async ({ browser }, use) => {
    const contexts: BrowserContext[] = [];
    const errors: string[] = [];
    await use(async (url) => {
      const context = await browser.newContext();
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => errors.push(error.message));
      return new App(page).visit(url);
    });
    for (const context of contexts) await context.close();
    expect(errors).toEqual([]);
  },
});
