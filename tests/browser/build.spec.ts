import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { DIST } from "./host";
import { PAGES } from "./pages";

const HOOK = fileURLToPath(new URL("../../scripts/finish-build", import.meta.url));
const LANGUAGES = new URL("../../src/text/languages", import.meta.url);
const STYLES = fileURLToPath(new URL("../../styles", import.meta.url));
const TEMPLATE = '<link href="build/{{ program }}.css">{{ program }} {{ title }} {{ description }} ({{ languages }})';
const COPIED = ["icon.svg", "manifest.webmanifest", "maps/italy.csv", "puzzle-set/hex.txt"];
const BUILT = ["boot.js", "worker.js", ...PAGES.map(({ program }) => `${program}_bg.wasm`)];

/** Runs the hook on a folder such as Trunk leaves in a quick build. */
function finishBuild(template: string, built: string[]) {
  const folder = test.info().outputPath("stage");
  for (const name of ["index.html", ...COPIED, ...built.map((name) => `build/${name}`)]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), name === "index.html" ? template : name);
  }
  const env = { ...process.env, TRUNK_STAGING_DIR: folder, TRUNK_PROFILE: "debug" };
  const { status, stderr } = spawnSync(HOOK, { env, encoding: "utf8" });
  return { status, stderr, read: (name: string) => readFileSync(join(folder, name), "utf8") };
}

test("the build joins the stylesheets into one for each page, without the other pages' own", () => {
  const { status, read } = finishBuild(TEMPLATE, BUILT);
  expect(status).toBe(0);
  const [, sheet] = read("hex.html").match(/href="(.*?)">hex Hex Hex on boards/) ?? [];
  const isLeftOut = (name: string) => !read(sheet).includes(readFileSync(join(STYLES, name), "utf8"));
  expect(readdirSync(STYLES).filter(isLeftOut)).toEqual([
    "index.css",
    "labels.css",
    "puzzles.css",
    "room-projector.css",
    "room.css",
  ]);
});

test("the build takes each language from its file, for each page and for offline use", () => {
  const { read } = finishBuild(TEMPLATE, BUILT);
  const tags = readdirSync(LANGUAGES).map((name) => basename(name, ".txt"));
  const [, listed] = read("hex.html").match(/\((.*)\)/) ?? [];
  expect(listed.split(" ").sort()).toEqual(tags.sort());
  expect(read("offline-files.js")).toContain(`LANGUAGES = "${listed}"`);
  const [, build] = read("offline-files.js").match(/BUILD = "(.*)"/) ?? [];
  const [ofHex, ofLabels] = ["hex", "labels"].map((program) => read(`${build}/${program}.en.txt`));
  expect(ofHex.split("\n")).toHaveLength(ofLabels.split("\n").length);
  expect([ofHex, ofLabels].map((texts) => texts.includes("Open your data"))).toEqual([false, true]);
});

test("the release build has each of its files as Brotli and as gzip", () => {
  const entries = readdirSync(DIST, { recursive: true, encoding: "utf8" });
  const files = entries.filter((name) => /\.(html|css|js|wasm|txt)$/.test(name)).map((name) => join(DIST, name));
  expect(files).not.toEqual([]);
  for (const file of files) {
    expect(brotliDecompressSync(readFileSync(`${file}.br`)).equals(readFileSync(file)), file).toBe(true);
    expect(gunzipSync(readFileSync(`${file}.gz`)).equals(readFileSync(file)), file).toBe(true);
  }
});

for (const [lack, template, built, message] of [
  ["a page's wasm", TEMPLATE, BUILT.filter((name) => name !== "hex_bg.wasm"), "no link that builds the page hex"],
  ["a placeholder", TEMPLATE.replace("{{ title }}", ""), BUILT, "has no {{ title }}"],
  ["the worker", TEMPLATE, BUILT.filter((name) => name !== "worker.js"), "no match"],
  ["anything built", TEMPLATE, [], "nothing into build/"],
] as const) {
  test(`the build fails without ${lack}`, () => {
    const { status, stderr } = finishBuild(template, [...built]);
    expect(stderr).toContain(message);
    expect(status).toBe(1);
  });
}
