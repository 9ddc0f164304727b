// The worker. It hands each question to the wasm, which posts the answers.

importScripts("worker.js");
const started = wasm_bindgen({ module_or_path: "worker_bg.wasm" });

// The page takes an empty message for a failure.
self.onmessage = ({ data }) => started.then(() => wasm_bindgen.answer(data)).catch(() => postMessage(""));
