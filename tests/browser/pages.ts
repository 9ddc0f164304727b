import { readFileSync } from "node:fs";

const rows = readFileSync(new URL("../../src/pages.tsv", import.meta.url), "utf8")
  .trimEnd()
  .split("\n")
  .slice(1);

/** Every page of the site. A path is from the site's folder. */
export const PAGES = rows.map((row) => {
  const [program, address] = row.split("\t");
  return { program, path: address.replace("./", "") };
});
