// The service worker. The build puts BUILD and FILES above this line.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other apps, and other copies of this one, may share the origin.
const prefix = `filotto ${worker.registration.scope} `;
const cacheName = prefix + BUILD;

worker.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(
    caches
      .open(cacheName)
      .then((cache) => cache.addAll(requests))
      .then(() => worker.skipWaiting()),
  );
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(forgetOlderBuilds().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

async function forgetOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/**
 * The page itself comes from the network when there is one, so a new version arrives with the next load.
 * @param {Request} request
 */
async function answer(request) {
  if (request.mode !== "navigate") return (await caches.match(request, { cacheName })) ?? fetch(request);
  const online = await fetch(request, { cache: "no-cache", signal: AbortSignal.timeout(4000) }).catch(() => undefined);
  return online ?? (await caches.match("./", { cacheName })) ?? fetch(request);
}
