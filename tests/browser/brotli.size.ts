import { testFirstLoad } from "./first-load";

/** For each page, in kB. It is never raised. */
const LIMIT = 400;

for (const path of ["", "hex.html", "labels.html"]) testFirstLoad(path, LIMIT, "br");
