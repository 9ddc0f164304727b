// Lighthouse's slow 4G, as a proxy. A browser's own throttling would spare its workers' requests.

import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export const ROUND_TRIP_MS = 150;
export const BYTES_PER_MS = 1_638_400 / 8 / 1000;
const PACKET_BYTES = 4096;

/** Passes connections on to a server on this machine. They share the line's bandwidth, packet by packet. */
export async function slowNetwork(serverUrl: string) {
  let lineFreeAt = 0;

  async function download(from: Socket, to: Socket) {
    let sentUntil = 0;
    for await (const chunk of from) {
      for (let start = 0; start < chunk.length && !to.destroyed; start += PACKET_BYTES) {
        const packet = chunk.subarray(start, start + PACKET_BYTES);
        // A timer that fires late must not cost the line any time.
        const wasBusy = performance.now() - sentUntil < 5;
        lineFreeAt = Math.max(lineFreeAt, wasBusy ? 0 : performance.now()) + packet.length / BYTES_PER_MS;
        sentUntil = lineFreeAt;
        await sleep(Math.max(0, sentUntil - performance.now()));
        to.write(packet);
      }
    }
    to.end();
  }

  const sockets = new Set<Socket>();
  const proxy = createServer({ noDelay: true }, (browser) => {
    const server = connect({ port: Number(new URL(serverUrl).port), host: "127.0.0.1", noDelay: true });
    // The handshake takes one round trip, and each request another.
    const connectedAt = performance.now() + ROUND_TRIP_MS;
    browser.on("data", (request) => {
      const wait = Math.max(0, connectedAt - performance.now()) + ROUND_TRIP_MS;
      setTimeout(() => server.write(request), wait);
    });
    browser.on("error", () => {}).on("close", () => server.destroy());
    sockets.add(browser);
    download(server, browser).catch(() => browser.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  function hangUp() {
    for (const socket of sockets) socket.destroy();
  }
  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/`,
    /** A later visit has no connection open. */
    hangUp,
    close() {
      proxy.close();
      hangUp();
    },
  };
}
