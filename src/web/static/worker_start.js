// The worker. It hands each request to the wasm, which posts the replies.

importScripts("worker.js");
const started = wasm_bindgen({ module_or_path: "worker_bg.wasm" });

// The page takes anything that is not a reply for a failure.
self.onmessage = ({ data }) => started.then(() => wasm_bindgen.answer(data)).catch(() => postMessage(""));
