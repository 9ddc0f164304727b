import { readFileSync } from "node:fs";
import { join } from "node:path";
import { App, expect, test } from "./app";
import { DIST, host } from "./host";

/** Makes a test that a first visit to a page fetches at most so many kB of the files that the build has compressed. */
export function testFirstLoad(path: string, limit: number, extension: "gz" | "br") {
  test.describe(() => {
    test.use({ serviceWorkers: "allow" });

    test(`a first load of ./${path} is at most ${limit} kB as .${extension}, and stays on its host`, async ({
      page,
      context,
    }) => {
      const [server, origins] = [await host(), new Set<string>()];
      context.on("request", (request) => origins.add(new URL(request.url()).origin));
      await new App(page).open(server.url + path);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      server.close();
      expect([...origins]).toEqual([new URL(server.url).origin]);

      const served = [...server.served].map((name) => (name === "/" ? "index.html" : name));
      expect(served.filter((name) => /(?<!worker_bg)\.(wasm|dat|csv)$|-10m/.test(name))).toHaveLength(1);
      // The worker and the coasts of the first map come after the page has started.
      const files = served.filter((name) => !/worker|outlines/.test(name));
      const sizes = files.map((name) => readFileSync(join(DIST, `${name}.${extension}`)).length);
      const kilobytes = sizes.reduce((sum, size) => sum + size) / 1000;
      console.log(`./${path}: ${kilobytes.toFixed(1)} kB as .${extension}`);
      expect(kilobytes).toBeLessThanOrEqual(limit);
    });
  });
}
