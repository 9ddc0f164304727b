// The service worker. It keeps the pages that have been visited, or all of them once the app is installed.

importScripts("offline-files.js");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other apps, and other copies of this one, may share the origin.
const prefix = `filotto ${worker.registration.scope} `;
const cacheName = prefix + BUILD;
/** Maps and puzzles have the same addresses in every build. */
const DATA_FOLDERS = ["maps/", "puzzle-set/"].map((folder) => worker.registration.scope + folder);
/** How long the host may take before what is kept stands in. */
const PATIENCE_MS = 4000;
const WEIGHTS = /[^/]+\.weights$/;
const PAGES = Object.keys(PROGRAMS);
/**
 * What a page needs offline, and may fetch at its first visit, before this worker can see it.
 * @type {Record<string, string[]>}
 */
const FIRST_VISIT_DATA = {
  "labels.html": ["maps/outlines-50m.txt"],
  "puzzles.html": PUZZLE_SET,
};

worker.addEventListener("install", (event) => event.waitUntil(install()));

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const page = request.mode === "navigate" && pageAt(request.url);
  if (page) {
    event.respondWith(navigate(request, page));
    event.waitUntil(keepPage(page).catch(() => {}));
  } else if (request.method === "GET" && isData(request.url)) {
    event.respondWith(answerWithData(request.url));
  } else if (request.method === "GET" && !request.url.startsWith(`${worker.registration.scope}api/`)) {
    event.respondWith(answer(request));
  }
});

// Its tag is the path of the page that has shown it.
worker.addEventListener("notificationclick", (event) => {
  const { notification } = event;
  notification.close();
  const tabs = worker.clients.matchAll({ type: "window" });
  event.waitUntil(tabs.then((all) => all.find((tab) => new URL(tab.url).pathname === notification.tag)?.focus()));
});

// Each page says which build it runs, and whether it runs as an installed app.
worker.addEventListener("message", (event) => {
  const { build, isInstalled } = event.data;
  if (build === BUILD) event.waitUntil(forgetOlderBuilds());
  if (isInstalled) event.waitUntil(Promise.allSettled(PAGES.map(keepPage)));
});

/** @param {string} url */
function isData(url) {
  return DATA_FOLDERS.some((folder) => url.startsWith(folder));
}

/** @param {string} url */
function pageAt(url) {
  const name = url
    .slice(worker.registration.scope.length)
    .split(/[?#]/)[0]
    .replace(/\.html$/, "");
  const page = name === "" || name === "index" ? "./" : `${name}.html`;
  return url.startsWith(worker.registration.scope) && PAGES.includes(page) && page;
}

/** @param {string[]} files */
async function keep(files) {
  const cache = await caches.open(cacheName);
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
}

/** @param {string} page */
async function keepPage(page) {
  const program = `${BUILD}/${PROGRAMS[page]}`;
  const texts = LANGUAGES.map((tag) => `${program}.${tag}.txt`);
  const files = [
    page,
    `${program}.js`,
    `${program}.css`,
    `${program}_bg.wasm`,
    ...texts,
    ...(FIRST_VISIT_DATA[page] ?? []),
  ];
  if (!(await caches.match(page, { cacheName }))) await keep(files);
}

/** Keeps the pages that are open now, and the pages, data and weights that an older build had. */
async function install() {
  const open = (await worker.clients.matchAll({ includeUncontrolled: true })).map(({ url }) => pageAt(url));
  await keep(SHARED);
  for (const page of PAGES) {
    if (open.includes(page) || (await caches.match(page))) await keepPage(page);
  }
  await Promise.all((await dataOfOlderBuilds()).map(keepData));
  await keep(await weightsOfOlderBuilds()).catch(() => {});
  await worker.skipWaiting();
}

async function olderCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
}

async function urlsOfOlderBuilds() {
  const requests = await Promise.all((await olderCaches()).map(async (name) => (await caches.open(name)).keys()));
  return requests.flat().map(({ url }) => url);
}

async function dataOfOlderBuilds() {
  return [...new Set(await urlsOfOlderBuilds())].filter(isData);
}

/** This build's files for the rules whose weights an older one had kept. */
async function weightsOfOlderBuilds() {
  const names = (await urlsOfOlderBuilds()).flatMap((url) => url.match(WEIGHTS) ?? []);
  return [...new Set(names)].map((name) => `${BUILD}/${name}`);
}

/**
 * It fails, and the update is tried again later, unless the file is kept or the host no longer has it.
 * @param {string} url
 */
async function keepData(url) {
  const response = await fetchData(url);
  if (!response.ok && response.status !== 404) throw new Error(`${url}: ${response.status}`);
}

/**
 * The address does not tell the build, so the host is asked whether it has changed.
 * @param {string} url
 * @param {AbortSignal} [signal]
 */
async function fetchData(url, signal) {
  const response = await fetch(url, { cache: "no-cache", signal });
  if (response.ok) await (await caches.open(cacheName)).put(url, response.clone());
  return response;
}

/** Any other tab may still run an older build, whose worker the host no longer has. */
async function forgetOlderBuilds() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (tabs.length > 1) return;
  await Promise.all((await olderCaches()).map((name) => caches.delete(name)));
}

/**
 * A page comes from the host while that works, so a new version arrives with the next load.
 * @param {Request} request
 * @param {string} page
 */
async function navigate(request, page) {
  const online = await fetch(request, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    () => undefined,
  );
  if (online && online.status < 500) return online;

  const kept = await caches.match(page, { cacheName });
  // A host may have redirected hex.html to hex, and a browser refuses such a response for a page.
  if (kept) return new Response(kept.body, kept);

  // The host may only be slow.
  const late = online ?? (await fetch(request).catch(() => undefined));
  if (late && late.status < 500) return late;
  // Another page is better than an error, unless that would lose the game in a link.
  const other = request.url.includes("#") ? undefined : await someKeptPage();
  return other ? Response.redirect(`${other}#offline`) : (late ?? Response.error());
}

async function someKeptPage() {
  for (const page of PAGES) {
    if (await caches.match(page, { cacheName })) return page;
  }
}

/** @param {Request} request */
async function answer(request) {
  const kept = (await caches.match(request, { cacheName })) ?? (await caches.match(request));
  if (kept) return kept;
  const response = await fetch(request);
  // A rule's weights are fetched only when it is first played, and are kept from then on.
  if (response.ok && WEIGHTS.test(request.url)) {
    await (await caches.open(cacheName)).put(request, response.clone()).catch(() => {});
  }
  return response;
}

/** @param {string} url */
async function answerWithData(url) {
  const kept = await caches.match(url, { cacheName });
  // A file that cannot be kept, since storage is full, is still used.
  if (!kept) return fetchData(url).catch(() => fetch(url));
  const online = await fetchData(url, AbortSignal.timeout(PATIENCE_MS)).catch(() => undefined);
  return online?.ok ? online : kept;
}
