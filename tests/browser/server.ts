import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { DIST } from "./host";

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
/** `cargo test --features server` builds it. */
const PROGRAM = process.env.FILOTTO_SERVER_PROGRAM ?? join(TARGET, "debug", "filotto-server");

/** The program and the pages of one release. */
interface Release {
  program: string;
  dist: string;
  flags: string[];
}

// No test need wait long for someone to count as away.
const THIS_RELEASE: Release = { program: PROGRAM, dist: DIST, flags: ["--silence", "10", "--patience", "0"] };

/** filotto-server, with its games in one SQLite file. */
export class Server {
  url = "";
  private process?: ChildProcess;

  constructor(
    private readonly database: string,
    private readonly flags: string[] = [],
    private release = THIS_RELEASE,
  ) {}

  /** After the first time, it takes the same port again. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    const { program, dist, flags } = this.release;
    const options = ["--port", port, "--site", dist, "--database", `sqlite://${this.database}`];
    const started = spawn(program, [...options, ...flags, ...this.flags], { stdio: ["ignore", "ignore", "pipe"] });
    this.process = started;
    this.url = await new Promise((resolve, reject) => {
      started.on("error", reject).on("exit", () => reject(new Error("the server has not started")));
      createInterface(started.stderr).on("line", (line) => {
        const [, url] = line.match(/listening on (.*)/) ?? [];
        if (url) resolve(`${url}/`);
      });
    });
  }

  /** Starts this release in place of an earlier one, on the same port and database. */
  async upgrade() {
    await this.kill();
    this.release = THIS_RELEASE;
    await this.start();
  }

  async kill() {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }
}
