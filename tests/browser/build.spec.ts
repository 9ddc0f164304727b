import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";

const HOOK = fileURLToPath(new URL("../../scripts/finish-build", import.meta.url));
const LANGUAGES = new URL("../../src/text/languages", import.meta.url);
const TEMPLATE = '<link href="build/two-words.css">{{ program }} {{ title }} {{ description }} ({{ languages }})';
const BUILT = ["two-words.css", "boot.js", "worker.js", "app_bg.wasm", "hex_bg.wasm", "labels_bg.wasm"];

/** Runs the hook on a folder such as Trunk leaves. */
function finishBuild(template: string, built: string[]) {
  const folder = test.info().outputPath("stage");
  for (const name of ["index.html", ...built.map((name) => `build/${name}`)]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), name === "index.html" ? template : name);
  }
  const { status, stderr } = spawnSync(HOOK, { env: { ...process.env, TRUNK_STAGING_DIR: folder }, encoding: "utf8" });
  return { status, stderr, read: (name: string) => readFileSync(join(folder, name), "utf8") };
}

test("the build keeps a stylesheet of any name, for each page and for offline use", () => {
  const { status, read } = finishBuild(TEMPLATE, BUILT);
  expect(status).toBe(0);
  const [, sheet] = read("hex.html").match(/href="(.*?)">hex Hex Hex on boards/) ?? [];
  expect(read(sheet)).toBe("build/two-words.css");
  expect(read("offline-files.js")).toContain(sheet);
});

test("the build takes each language from its file, for each page and for offline use", () => {
  const { read } = finishBuild(TEMPLATE, BUILT);
  const tags = readdirSync(LANGUAGES).map((name) => basename(name, ".txt"));
  const [, listed] = read("hex.html").match(/\((.*)\)/) ?? [];
  expect(listed.split(" ").sort()).toEqual(tags.sort());
  for (const tag of tags) expect(read("offline-files.js")).toContain(`/${tag}.txt`);
});

for (const [lack, template, built, message] of [
  ["a page's wasm", TEMPLATE, BUILT.slice(0, -1), "no link that builds the page labels"],
  ["a placeholder", TEMPLATE.replace("{{ title }}", ""), BUILT, "has no {{ title }}"],
  ["any stylesheet", TEMPLATE, BUILT.slice(1), "no match"],
  ["anything built", TEMPLATE, [], "nothing into build/"],
] as const) {
  test(`the build fails without ${lack}`, () => {
    const { status, stderr } = finishBuild(template, [...built]);
    expect(stderr).toContain(message);
    expect(status).toBe(1);
  });
}
