import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const DIST = process.env.DIST ?? fileURLToPath(new URL("../../dist", import.meta.url));

/** A plain static host that serves a folder under a sub-path. */
export async function host(folder = DIST) {
  const base = "/some/path";
  const files = sirv(folder, { dev: true });
  const served = new Set<string>();
  let failure: number | undefined;
  const server = createServer((request, response) => {
    if (failure) return response.writeHead(failure).end();
    if (!request.url?.startsWith(`${base}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length);
    served.add(request.url);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    served,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}/`,
    /** Answers every request with this status. */
    failWith(status: number) {
      failure = status;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
