// Counts the names that overlap in Chromium, as Filotto places them and as adjustText does. TOWNS lists the tables,
// with colons between them, and PYTHON is one that has adjustText.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { test } from "@playwright/test";
import { overlappingNames } from "./overlaps";

const { FILOTTO = "", PYTHON = "python3", TOWNS = "" } = process.env;
const FONT = fileURLToPath(new URL("../../src/web/static/maps/noto-sans.ttf", import.meta.url));

// It gets only the names that Filotto has found room for, in the same font and sizes on the same sheet. It prints
// where the middle of each one's baseline ends up.
const DRIVER = `
import json, sys, pathlib, adjustText, matplotlib.pyplot as plt
font, labels, width, height = pathlib.Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
figure = plt.figure(figsize=(width / 72, height / 72), dpi=72)
axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
points = [feature["properties"] for feature in json.load(open(labels))["features"]]
texts = [axes.text(p["dot_x"], height - p["dot_y"], p["name"], font=font, size=p["type_size"]) for p in points]
adjustText.adjust_text(texts, time_lim=10)
boxes = [text.get_window_extent() for text in texts]
print(json.dumps([[(b.x0 + b.x1) / 2, height - b.y0 - 0.24 * t.get_size()] for b, t in zip(boxes, texts)]))
`;

test.describe.configure({ timeout: 600_000 });

for (const table of TOWNS.split(":").filter(Boolean)) {
  test(`the names that overlap on ${basename(table)}`, async ({ page }, info) => {
    const svg = info.outputPath("map.svg");
    const labels = info.outputPath("labels.geojson");
    const rows = readFileSync(table, "utf8").trim().split("\n").length - 1;
    // As in the benchmark of the solver.
    const width = String(Math.max(1000, Math.floor(30 * Math.sqrt(rows))));
    execFileSync(FILOTTO, ["labels", "place", table, "--width", width, "-o", svg, "-o", labels], { stdio: "pipe" });
    await page.goto(pathToFileURL(svg).href);
    const countOverlapping = async () => new Set((await overlappingNames(page)).flat()).size;
    const ours = await countOverlapping();

    const height = (await page.locator("svg").getAttribute("height")) ?? "";
    const printed = execFileSync(PYTHON, ["-c", DRIVER, FONT, labels, width, height], { encoding: "utf8" });
    const anchors: number[][] = JSON.parse(printed.trim().split("\n").at(-1) ?? "");
    await page.locator("#names text").evaluateAll((texts, anchors) => {
      for (const [index, text] of texts.entries()) {
        text.setAttribute("text-anchor", "middle");
        text.setAttribute("x", String(anchors[index][0]));
        text.setAttribute("y", String(anchors[index][1]));
      }
    }, anchors);
    const theirs = await countOverlapping();
    console.log(`${basename(table)}: of ${anchors.length} names, ${ours} overlap, and ${theirs} with adjustText`);
  });
}
