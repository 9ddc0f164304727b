import { join } from "node:path";
import { test as base } from "@playwright/test";
import { Server } from "../server";
import { FOLDER } from "./inputs";

export const test = base.extend<object, { url: string }>({
  url: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const limits = ["--requests-per-second=1000000", "--games-per-hour=1000000"];
      const server = new Server(join(FOLDER, "games.db"), limits);
      await server.start();
      await use(server.url);
      await server.kill();
    },
    { scope: "worker" },
  ],
});
