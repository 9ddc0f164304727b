// The service worker. It keeps the pages that have been visited, and no others.

importScripts("offline-files.js");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other apps, and other copies of this one, may share the origin.
const prefix = `filotto ${worker.registration.scope} `;
const cacheName = prefix + BUILD;

worker.addEventListener("install", (event) => event.waitUntil(install()));

worker.addEventListener("activate", (event) => {
  event.waitUntil(forgetOlderBuilds().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const page = request.mode === "navigate" && pageAt(request.url);
  if (page) {
    event.respondWith(navigate(request, page));
    event.waitUntil(keepPage(page).catch(() => {}));
  } else if (request.method === "GET") {
    event.respondWith(answer(request));
  }
});

/** @param {string} url */
function pageAt(url) {
  const name = url
    .slice(worker.registration.scope.length)
    .split(/[?#]/)[0]
    .replace(/\.html$/, "");
  const page = name === "" || name === "index" ? "./" : `${name}.html`;
  return url.startsWith(worker.registration.scope) && page in PROGRAMS && page;
}

/** @param {string[]} files */
async function keep(files) {
  const cache = await caches.open(cacheName);
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
}

/** @param {string} page */
async function keepPage(page) {
  const program = `${BUILD}/${PROGRAMS[page]}`;
  if (!(await caches.match(page, { cacheName }))) await keep([page, `${program}.js`, `${program}_bg.wasm`]);
}

/** Keeps the pages that are open now, and those that an older build had. */
async function install() {
  const open = (await worker.clients.matchAll({ includeUncontrolled: true })).map(({ url }) => pageAt(url));
  await keep(SHARED);
  for (const page of Object.keys(PROGRAMS)) {
    if (open.includes(page) || (await caches.match(page))) await keepPage(page);
  }
  await worker.skipWaiting();
}

async function forgetOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/**
 * A page comes from the network when there is one, so a new version arrives with the next load.
 * @param {Request} request
 * @param {string} page
 */
async function navigate(request, page) {
  const online = await fetch(request, { cache: "no-cache", signal: AbortSignal.timeout(4000) }).catch(() => undefined);
  if (online) return online;
  const kept = await caches.match(page, { cacheName });
  // A host may have redirected hex.html to hex, and a browser refuses such a response for a page.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

/** @param {Request} request */
async function answer(request) {
  const response = (await caches.match(request, { cacheName })) ?? (await fetch(request));
  if (response.ok && request.url.endsWith(".dat")) await (await caches.open(cacheName)).put(request, response.clone());
  return response;
}
