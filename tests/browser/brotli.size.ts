import { readFileSync } from "node:fs";
import { testFirstLoad } from "./first-load";

/** For each page, in kB. It is never raised. */
const LIMIT = 400;

const pages = readFileSync(new URL("../../src/pages.tsv", import.meta.url), "utf8");
for (const row of pages.trimEnd().split("\n").slice(1)) {
  const [, address] = row.split("\t");
  testFirstLoad(address.replace("./", ""), LIMIT, "br");
}
