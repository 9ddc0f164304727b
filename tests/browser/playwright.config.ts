import { defineConfig } from "@playwright/test";

// The other suites are "bench", "fuzz", "release", "size" and "waits".
const suite = process.env.SUITE ?? "spec";

export default defineConfig({
  testMatch: `*.${suite}.ts`,
  fullyParallel: true,
  workers: ["bench", "release", "waits"].includes(suite) ? 1 : 2,
  timeout: suite === "waits" ? 300_000 : 90_000,
  // A flaky test fails the run.
  retries: 0,
  // These only bound the wait on a busy machine. No test is about speed.
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    actionTimeout: suite === "waits" ? 30_000 : 0,
    viewport: { width: 1280, height: 800 },
    locale: "en-GB",
    // Tests read the canvas, which must not be in the middle of an animation.
    contextOptions: { reducedMotion: "reduce" },
    // It would fetch and store the whole build in each test. The tests that are about it allow it.
    serviceWorkers: suite === "spec" ? "block" : "allow",
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: process.env.CHROMIUM || undefined,
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        // The context's reduced motion does not reach an SVG in an <img>.
        "--force-prefers-reduced-motion",
      ],
    },
  },
});
