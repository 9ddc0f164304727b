// What must work even when the wasm does not. It is plain JavaScript so that Trunk alone can build the page.

// This build's files lie beside this one.
const folder = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const program = document.documentElement.dataset.page;
document.documentElement.toggleAttribute("data-in-room", window.frameElement?.className === "room-game");

const LANGUAGE_KEY = "filotto-language";
/** @type {Map<string, string>} */
const textsByLanguage = new Map();

/** The one that was chosen on any of the pages, or else the first of the browser's that they speak. */
function preferredLanguage() {
  const spoken = document.documentElement.dataset.languages?.split(" ") ?? [];
  const wanted = [...navigator.languages];
  try {
    wanted.unshift(localStorage.getItem(LANGUAGE_KEY) ?? "");
  } catch {
    // The browser denies its storage.
  }
  const withoutRegion = (/** @type {string} */ tag) => tag.split("-")[0];
  const closest = (/** @type {string} */ tag) =>
    [tag, withoutRegion(tag)].find((own) => spoken.includes(own)) ??
    spoken.find((own) => withoutRegion(own) === withoutRegion(tag));
  return wanted.map(closest).find(Boolean) ?? "en";
}

/** @param {string} name */
async function fetchFromBuild(name) {
  // Only with these options does every browser use what the HTML has preloaded.
  const response = await fetch(new URL(name, folder), { mode: "no-cors", credentials: "include" });
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

window.fetchTexts = async (tag) => {
  const response = await fetchFromBuild(`${program}.${tag}.txt`);
  textsByLanguage.set(tag, await response.text());
};
window.fetchedTexts = (tag) => textsByLanguage.get(tag);
window.currentLanguage = () => document.documentElement.lang;
window.rememberLanguage = (tag) => {
  document.documentElement.lang = tag;
  try {
    localStorage.setItem(LANGUAGE_KEY, tag);
  } catch {
    // The choice then lasts as long as the page.
  }
};

document.documentElement.lang = preferredLanguage();
const firstTexts = window.fetchTexts(window.currentLanguage());
// A failure is reported with the wasm's, once the page has a body.
const firstTextsSettled = firstTexts.catch(() => {});

/** @param {string} key */
function text(key) {
  return window.fetchedTexts(window.currentLanguage())?.match(new RegExp(`^${key} = (.*)`, "m"))?.[1];
}

window.reportCrash = async (cause) => {
  await firstTextsSettled;
  const box = document.getElementById("crash");
  if (!box?.hidden) return;
  const started = !document.querySelector(".loading");
  // It may be the texts that could not be loaded.
  const heading = text(started ? "boot_crashed" : "boot_failed") ?? "Filotto could not load.";
  const reload = text("boot_reload") ?? "Reload";
  box.append(
    Object.assign(document.createElement("h2"), { textContent: heading }),
    Object.assign(document.createElement("pre"), { textContent: cause }),
    Object.assign(document.createElement("button"), { textContent: reload, onclick: () => location.reload() }),
  );
  // An open dialog would cover it.
  document.querySelector("dialog")?.close();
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

// It is only for the browser's cache, so a failure does not matter.
window.prefetchProgram = (name) => {
  fetchFromBuild(`${name}_bg.wasm`)
    .then((response) => response.blob())
    .catch(() => {});
};

window.convertTable = (file, maxBytes) => {
  const worker = new Worker(new URL("sheets_start.js", folder));
  worker.postMessage([file, maxBytes]);
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve("unavailable");
  }).finally(() => worker.terminate());
};

window.startWorker = () => new Worker(new URL("worker_start.js", folder));

/** Whether the Filotto page is opened with no link, and has stored nothing here. */
async function isFirstVisit() {
  if (program !== "app" || location.hash) return false;
  const hasJournal = Object.keys(localStorage).some((key) => key.startsWith("filotto-journal "));
  const databases = await indexedDB.databases();
  return !hasJournal && !databases.some(({ name }) => name === "filotto");
}

/**
 * Presses a button of the wasm's welcome, once that is open.
 * @param {number} index
 */
function pressLater(index) {
  const observer = new MutationObserver(() => {
    const dialog = document.querySelector("dialog[open]");
    if (!dialog?.querySelector(".welcome")) return;
    observer.disconnect();
    dialog.querySelectorAll("button")[index].click();
  });
  observer.observe(document.body, { subtree: true, attributeFilter: ["open"] });
}

/** The wasm's first render takes its place. */
async function showWelcome() {
  const [isFirst] = await Promise.all([isFirstVisit(), firstTexts]);
  const loading = document.querySelector(".loading");
  if (!isFirst || !loading || !document.getElementById("crash")?.hidden) return;

  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("welcome"));
  const dialog = /** @type {HTMLDialogElement} */ (template.content.firstElementChild);
  for (const part of dialog.querySelectorAll("[data-text]")) {
    part.textContent = text(part.textContent ?? "") ?? "";
  }
  const buttons = [...dialog.querySelectorAll("button")];
  for (const [index, button] of buttons.entries()) {
    button.onclick = () => {
      dialog.close();
      pressLater(index);
    };
  }
  // Escape does what the first button does.
  dialog.oncancel = () => buttons[0].click();
  loading.after(dialog);
  dialog.showModal();
}

addEventListener("DOMContentLoaded", async () => {
  // Where storage is denied, the welcome waits for the wasm.
  showWelcome().catch(() => {});
  const [glue, wasm] = await Promise.all([import(`./${program}.js`), fetchFromBuild(`${program}_bg.wasm`), firstTexts]);
  await glue.default({ module_or_path: wasm });
  startServiceWorker();
});

/** @param {boolean} isInstalled */
function greetServiceWorker(isInstalled = matchMedia("(display-mode: standalone)").matches) {
  const build = folder.split("/").at(-2);
  navigator.serviceWorker?.controller?.postMessage({ build, isInstalled });
}

/** It fetches the bots, which would take half of a slow line from the page itself. */
function startServiceWorker() {
  // A new build changes only the list that the service worker imports, so that must not come from a cache.
  navigator.serviceWorker?.register("offline.js", { updateViaCache: "none" }).catch(() => {});
  greetServiceWorker();
}

navigator.serviceWorker?.addEventListener("controllerchange", () => greetServiceWorker());
addEventListener("appinstalled", () => greetServiceWorker(true));
