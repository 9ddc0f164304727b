import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { DIST } from "./host";

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
/** `cargo test --features server` builds it. */
const PROGRAM = process.env.FILOTTO_SERVER_PROGRAM ?? join(TARGET, "debug", "filotto-server");

/** filotto-server, with its games in one SQLite file. */
export class Server {
  url = "";
  private process?: ChildProcess;

  constructor(
    private readonly database: string,
    private readonly flags: string[] = [],
  ) {}

  /** After the first time, it takes the same port again. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    const options = ["--port", port, "--site", DIST, "--database", `sqlite://${this.database}`];
    // No test need wait long for someone to count as away.
    options.push("--silence", "10", "--patience", "0", ...this.flags);
    const started = spawn(PROGRAM, options, { stdio: ["ignore", "ignore", "pipe"] });
    this.process = started;
    this.url = await new Promise((resolve, reject) => {
      started.on("error", reject).on("exit", () => reject(new Error("the server has not started")));
      createInterface(started.stderr).on("line", (line) => {
        const [, url] = line.match(/listening on (.*)/) ?? [];
        if (url) resolve(`${url}/`);
      });
    });
  }

  async kill() {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }
}
