// Playwright drives only its own builds of Firefox and WebKit. These drive the stock ones.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";

const WINDOW = { width: 1280, height: 1600 };
const COMMAND_MS = 40_000;

export interface Tab {
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  /** Runs a function in the page. It can use nothing from outside but its argument. */
  run<Argument, Result>(script: (argument: Argument) => Result, argument: Argument): Promise<Result>;
  click(x: number, y: number): Promise<unknown>;
  screenshot(): Promise<Buffer>;
  close(): Promise<unknown>;
}

/** A proxy that takes every name to one port on loopback, so that a page can have a name which is not trusted. */
export async function proxyTo(port: number) {
  const proxy = createServer((browser) => {
    const server = connect(port, "127.0.0.1");
    for (const end of [browser, server]) end.on("error", () => [browser, server].map((each) => each.destroy()));
    browser.once("data", (first) => {
      // A WebSocket asks for a tunnel. Any other request is one that the server can take as it is.
      if (String(first).startsWith("CONNECT")) browser.write("HTTP/1.1 200 OK\r\n\r\n");
      else server.write(first);
      browser.pipe(server).pipe(browser);
    });
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return (proxy.address() as AddressInfo).port;
}

async function firefox(proxyPort: number): Promise<Tab> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    extraPrefsFirefox: {
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": proxyPort,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": proxyPort,
    },
  });
  const page = await browser.newPage();
  await page.setViewport(WINDOW);
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    run: (script, argument) => page.evaluate(`(${script})(${JSON.stringify(argument)})`) as never,
    click: (x, y) => page.mouse.click(x, y),
    screenshot: async () => Buffer.from(await page.screenshot()),
    close: () => browser.close(),
  };
}

async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

async function webkit(proxyPort: number): Promise<Tab> {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  const send = async (method: string, path: string, body?: object) => {
    const options = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(COMMAND_MS) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, options).catch((cause) => {
      throw new Error(`WebKit has not answered ${path} ${options.body}`, { cause });
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  await expect(() => send("GET", "/status")).toPass();
  const proxy = { proxyType: "manual", httpProxy: `127.0.0.1:${proxyPort}`, noProxy: ["127.0.0.1"] };
  const { sessionId } = await send("POST", "/session", { capabilities: { alwaysMatch: { proxy } } }).catch((error) => {
    driver.kill();
    throw error;
  });
  const session = `/session/${sessionId}`;
  const post = (path: string, body = {}) => send("POST", session + path, body);
  return {
    goto: (url) => post("/url", { url }),
    reload: () => post("/refresh"),
    run: (script, argument) => post("/execute/sync", { script: `return (${script})(arguments[0])`, args: [argument] }),
    click(x, y) {
      const move = { type: "pointerMove", x: Math.round(x), y: Math.round(y) };
      const actions = [move, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
      return post("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    screenshot: async () => Buffer.from(await send("GET", `${session}/screenshot`), "base64"),
    close: () => send("DELETE", session).finally(() => driver.kill()),
  };
}

/** WebKit's driver sometimes never starts its browser. No page is open yet, so a retry hides no fault of ours. */
const webkitWithRetry = (proxyPort: number) => webkit(proxyPort).catch(() => webkit(proxyPort));

export const ENGINES = { firefox, webkit: webkitWithRetry };
