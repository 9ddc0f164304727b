import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: process.env.BENCHMARK ? "*.bench.ts" : "*.spec.ts",
  fullyParallel: true,
  workers: process.env.BENCHMARK ? 1 : 2,
  timeout: 60_000,
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    locale: "en-GB",
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: process.env.CHROMIUM || undefined,
      args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
    },
  },
});
