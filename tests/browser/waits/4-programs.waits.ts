import { execFileSync } from "node:child_process";
import { closeSync, copyFileSync, mkdtempSync, openSync, readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { test } from "./fixtures";
import {
  botsGames,
  cities,
  FILOTTO,
  FOLDER,
  moveCount,
  places,
  randomScript,
  SEARCH_MS,
  SEED,
  SOLVING_MS,
  wonGame,
  write,
} from "./inputs";
import { addRow, measure, type Row, type Timing } from "./table";

const { ENGINE_BENCH = "", LIBRARY_BENCH = "" } = process.env;
const CORES = availableParallelism();
const RUNS = 3;
const CAT = "`cat` of its output";

/** The least milliseconds of some runs of a program, and its output. */
function run(program: string, options: (string | number)[], { runs = RUNS, input = "/dev/null" } = {}) {
  const output = join(FOLDER, "output");
  const times = Array.from({ length: runs }, () => {
    const stdio = [openSync(input, "r"), openSync(output, "w")];
    const start = performance.now();
    execFileSync(program, options.map(String), { stdio: [...stdio, "ignore"], cwd: FOLDER });
    const time = performance.now() - start;
    stdio.forEach(closeSync);
    return time;
  });
  return { time: Math.min(...times), output };
}

const filotto = (...options: (string | number)[]) => run(FILOTTO, options).time;
const once = (...options: (string | number)[]) => run(FILOTTO, options, { runs: 1 }).time;

/** For a command that has little to do but write. */
function besideCat(...options: (string | number)[]): Timing {
  const { time, output } = run(FILOTTO, options);
  return { ours: time, floor: run("cat", [write("copy", readFileSync(output))]).time };
}

function command(feature: string, size: Row["size"], floor: string, time: (size: number) => Timing) {
  test(feature, () => measure({ feature, through: "command line", size, floor }, time));
}

command("A script", [100_000, "lines"], "the textbook solution", (lines) => {
  const input = randomScript(lines);
  return { ours: filotto(input), floor: run(ENGINE_BENCH, ["--baseline"], { input }).time };
});

command("`gen`", [100_000, "lines"], "running that script", (lines) => ({
  ours: filotto("gen", "--lines", lines, "--seed", SEED),
  floor: filotto(randomScript(lines)),
}));

command("`judge`", [40, "scripts"], "the solution's runs", (runs) => ({
  ours: filotto("judge", "--runs", runs, "--seed", SEED, "--", FILOTTO),
  floor: runs * filotto(randomScript(500)),
}));

command("`grade`", [3, "solutions"], "the solutions' runs", (count) => {
  const solutions = Array.from({ length: count }, (_, number) => join(FOLDER, `solution-${count}-${number}`));
  for (const solution of solutions) copyFileSync(FILOTTO, solution);
  return {
    ours: once("grade", "--seed", SEED, ...solutions),
    floor: (count * 40 * filotto(randomScript(500))) / CORES,
  };
});

command("`arena`", [4, "games"], "the bots' thinking", (games) => {
  const MOVE_MS = 20;
  const folder = mkdtempSync(join(FOLDER, "arena-"));
  const ours = once(
    "arena",
    "level:4",
    "level:4",
    "--games",
    games,
    "--time",
    MOVE_MS,
    "--seed",
    SEED,
    "--save",
    folder,
  );
  const moves = readdirSync(folder).reduce((sum, name) => sum + moveCount(join(folder, name)), 0);
  return { ours, floor: (moves * MOVE_MS) / CORES };
});

command("`review`", [40, "moves"], "its searches on one core", (moves) => {
  return { ours: once("review", moves === 40 ? botsGames()[0] : wonGame(moves)), floor: moves * SEARCH_MS };
});

command("`review --time 1`", [200, "moves"], "its searches on one core", (moves) => ({
  ours: once("review", "--time", 1, wonGame(moves)),
  floor: moves,
}));

command("`draw`", [200, "stones"], CAT, (count) => {
  const side = Math.ceil(Math.sqrt(2 * count));
  const stone = (number: number) => `i ${1 + (number % 3)} ${(2 * number) % side} ${Math.floor((2 * number) / side)}\n`;
  const stones = Array.from({ length: count }, (_, number) => stone(number));
  return besideCat("draw", "--blocks", "--good", 1, write("position.txt", `c ${side} 3 5\n${stones.join("")}`));
});

command("`puzzles list --json`", undefined, CAT, () => besideCat("puzzles", "list", "--json"));

command("`labels place`", [2000, "places"], "its search", (count) => ({
  ours: filotto("labels", "place", places(count)),
  floor: SOLVING_MS,
}));

command("`labels solve`, to a proof", [1000, "cities"], CAT, (count) => besideCat("labels", "solve", cities(count)));

command("`labels check`", [1000, "cities"], CAT, (count) => {
  const map = cities(count);
  const answer = join(FOLDER, "answer.out");
  once("labels", "solve", "--greedy", "--output", answer, map);
  return besideCat("labels", "check", "--best", count, map, answer);
});

test("the library", () => {
  const lines = execFileSync(LIBRARY_BENCH, [SEED], { encoding: "utf8" }).trim().split("\n");
  for (const line of lines) {
    const { timings, ...row } = JSON.parse(line);
    addRow({ ...row, through: "library" }, timings);
  }
});
