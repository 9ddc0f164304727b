import { testFirstLoad } from "./first-load";
import { PAGES } from "./pages";

/** For each page, in kB. It is never raised. */
const LIMIT = 400;

for (const { path } of PAGES) testFirstLoad(path, LIMIT, "br");
