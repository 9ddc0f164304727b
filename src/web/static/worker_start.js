// The worker. It hands each request to the wasm, which posts the replies.

importScripts("worker.js");
const started = wasm_bindgen({ module_or_path: "worker_bg.wasm" });

/** How long a search waits for its weights. */
const WEIGHTS_PATIENCE_MS = 8000;
/** Files that could not be fetched, with when that was. Each is tried again after a minute. */
const failures = new Map();
const RETRY_MS = 60_000;

/**
 * A club rule's weights are fetched when they are first needed. Without them its bot is only weaker.
 * @param {string} request
 */
async function fetchWeightsFor(request) {
  const file = wasm_bindgen.missing_weights(request);
  if (!file || Date.now() < (failures.get(file) ?? 0) + RETRY_MS) return;
  try {
    const response = await fetch(file, { signal: AbortSignal.timeout(WEIGHTS_PATIENCE_MS) });
    wasm_bindgen.add_weights(request, new Uint8Array(await response.arrayBuffer()));
  } catch {}
  if (wasm_bindgen.missing_weights(request)) failures.set(file, Date.now());
}

/** @param {string} request */
async function answer(request) {
  await started;
  await fetchWeightsFor(request);
  wasm_bindgen.answer(request);
}

// The page takes anything that is not a reply for a failure.
self.onmessage = ({ data }) => answer(data).catch(() => postMessage(""));
