// The table of waits. Each test adds its rows to the file that scripts/bench-waits names.

import { appendFileSync } from "node:fs";

const { ROWS = "/dev/null" } = process.env;

/** Milliseconds, beside those of a floor or a peer that was timed on the same input. */
export type Timing = { ours: number; floor: number };

export type Row = {
  feature: string;
  through: string;
  floor: string;
  /** The usual size and its unit, if the feature has a size. */
  size?: [number, string];
};

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

function figure(value: number) {
  const digits = value < 1 ? 2 : value < 10 ? 1 : 0;
  return value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** `timings` are at the usual size and, if there is one, at ten times that. */
export function addRow({ feature, through, floor, size }: Row, timings: Timing[]) {
  const [usual, tenfold] = timings;
  const worst = Math.max(...timings.map(({ ours, floor }) => ours / floor));
  const cells = [
    feature,
    through,
    size ? `${size[0].toLocaleString("en")} ${size[1]}` : "",
    figure(usual.ours),
    tenfold ? figure(tenfold.ours) : "",
    floor,
    worst.toFixed(1),
  ];
  const line = `| ${cells.join(" | ")} |`;
  console.log(line);
  appendFileSync(ROWS, `${line}\n`);
}

/** Adds a row of what `time` finds at the usual size and at ten times that. */
export async function measure(row: Row, time: (size: number) => Timing | Promise<Timing>) {
  const timings: Timing[] = [];
  for (const size of row.size ? [row.size[0], 10 * row.size[0]] : [1]) timings.push(await time(size));
  addRow(row, timings);
}
