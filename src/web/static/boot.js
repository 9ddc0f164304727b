// What must work even when the wasm does not. It is plain JavaScript so that Trunk alone can build the page.

/** @param {string} cause */
window.reportCrash = (cause) => {
  const box = document.getElementById("crash");
  if (!box?.hidden) return;
  const started = !document.querySelector(".loading");
  const italian = (started ? document.documentElement.lang : navigator.language).startsWith("it");
  const [failed, crashed, reload] = italian
    ? ["Filotto non è riuscito a caricarsi.", "Filotto si è bloccato. Le partite salvate sono al sicuro.", "Ricarica"]
    : ["Filotto could not load.", "Filotto has crashed. Your saved games are safe.", "Reload"];
  box.append(
    Object.assign(document.createElement("h2"), { textContent: started ? crashed : failed }),
    Object.assign(document.createElement("pre"), { textContent: cause }),
    Object.assign(document.createElement("button"), { textContent: reload, onclick: () => location.reload() }),
  );
  box.hidden = false;
};

/** @param {unknown} error */
function noticeError(error) {
  // Once the page runs, other errors may well be a browser extension's.
  const fatal = document.querySelector(".loading") || (window.WebAssembly && error instanceof WebAssembly.RuntimeError);
  if (fatal) window.reportCrash(String(error));
}

addEventListener("unhandledrejection", (event) => noticeError(event.reason));
addEventListener(
  "error",
  (event) => {
    if (event.target instanceof HTMLScriptElement) noticeError("A script could not be fetched.");
    else if (event.target === window) noticeError(event.error ?? event.message);
  },
  true,
);

// This build's files lie beside this one.
const folder = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const program = document.documentElement.dataset.page;

window.startWorker = () => new Worker(new URL("worker_start.js", folder));

addEventListener("DOMContentLoaded", async () => {
  const [glue, wasm] = await Promise.all([import(`./${program}.js`), fetch(new URL(`${program}_bg.wasm`, folder))]);
  if (!wasm.ok) throw new Error(`${wasm.url}: ${wasm.status}`);
  await glue.default({ module_or_path: wasm });
});

/** @param {boolean} isInstalled */
function greetServiceWorker(isInstalled = matchMedia("(display-mode: standalone)").matches) {
  const build = folder.split("/").at(-2);
  navigator.serviceWorker?.controller?.postMessage({ build, isInstalled });
}

addEventListener("load", () => {
  // A new build changes only the list that the service worker imports, so that must not come from a cache.
  navigator.serviceWorker?.register("offline.js", { updateViaCache: "none" }).catch(() => {});
  greetServiceWorker();
});
navigator.serviceWorker?.addEventListener("controllerchange", () => greetServiceWorker());
addEventListener("appinstalled", () => greetServiceWorker(true));
