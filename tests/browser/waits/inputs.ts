// What the features are timed on. SEED gives other inputs.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { dice } from "../dice";

export const { FILOTTO = "", SEED = "1" } = process.env;

export const FOLDER = mkdtempSync(join(tmpdir(), "filotto-waits-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true }));

/** Returns the file's path. */
export function write(name: string, text: string | Buffer) {
  const path = join(FOLDER, name);
  writeFileSync(path, text);
  return path;
}

/** A script of `filotto gen`, with every command in it. */
export function randomScript(lines: number) {
  const options = ["gen", "--lines", String(lines), "--seed", SEED];
  return write(`script-${lines}.txt`, execFileSync(FILOTTO, options, { maxBuffer: 2 ** 30 }));
}

/** The records of five games of gomoku that one of two strong bots has won in about 40 moves. */
export function botsGames() {
  const folder = mkdtempSync(join(FOLDER, "games-"));
  const options = ["--games", "60", "--nodes", "20000", "--seed", SEED, "--save", folder];
  execFileSync(FILOTTO, ["arena", "level:4", "level:3", ...options], { stdio: "ignore" });
  const paths = readdirSync(folder).map((name) => join(folder, name));
  const distance = (path: string) => Math.abs(moveCount(path) - 40);
  return paths.toSorted((a, b) => distance(a) - distance(b)).slice(0, 5);
}

export const moveCount = (record: string): number => JSON.parse(readFileSync(record, "utf8")).steps.length - 1;

/** The side of `quietGame`'s board. */
export const quietSide = (moves: number) => (moves <= 40 ? 15 : 2 * Math.ceil(1.1 * Math.sqrt(moves)) + 1);

/** A game of gomoku in which no stone touches another, on the even columns and lines above the first. */
export function quietGame(moves: number, ending: [number, number][] = []) {
  const side = quietSide(moves);
  const roll = dice(moves);
  const across = (side + 1) / 2;
  const free = Array.from({ length: across * (across - 1) }, (_, index) => index + across);
  const cells = Array.from({ length: moves - ending.length }, () => {
    const [index] = free.splice(roll(free.length), 1);
    return [2 * (index % across), 2 * Math.floor(index / across)];
  });
  const lines = [...cells, ...ending].map(([x, y]) => `${x + 1},${y + 1},0\n`);
  return write(`quiet-${moves}-${ending.length}.psq`, `Piskvorky ${side}x${side}, 11:11, 0\n${lines.join("")}-1\n`);
}

/** The same, until the second player makes five along the first line. */
export function wonGame(moves: number) {
  const ending = [0, 1, 2, 3, 4].flatMap((step): [number, number][] => [
    [14 - 2 * (step % 3), step < 3 ? 0 : 1],
    [1 + step, 0],
  ]);
  return quietGame(moves, ending);
}

/** A table of named places in Europe. */
export function places(count: number) {
  const roll = dice(count);
  const row = (number: number) =>
    `${"Saint Bartholomew".slice(0, 3 + roll(9))}${number},${roll(30_000) / 1000},${36 + roll(24_000) / 1000},${roll(1e6)}\n`;
  const rows = Array.from({ length: count }, (_, number) => row(number));
  return write(`places-${count}.csv`, `name,lon,lat,population\n${rows.join("")}`);
}

/** A map in the format of MAPS.DAT, on 1,000 × 1,000 cells. */
export function cities(count: number) {
  const roll = dice(count);
  // Each city has a part of the map to itself, so that no two share a cell.
  const across = Math.ceil(Math.sqrt(count));
  const step = Math.floor(1000 / across);
  const row = (number: number) =>
    `${step * (number % across) + roll(step)} ${step * Math.floor(number / across) + roll(step)} 6 10 ${"Stellenbosch".slice(0, 3 + roll(9))}\n`;
  return write(
    `cities-${count}.dat`,
    `${count}\n${Array.from({ length: count }, (_, number) => row(number)).join("")}`,
  );
}

/** A review's usual time for a position, and Labels' for a map. */
export const SEARCH_MS = 250;
export const SOLVING_MS = 1000;
