interface Window {
  reportCrash(cause: string): void;
  startWorker(): Worker;
}

// Written into the service worker by scripts/finish-build.
declare const BUILD: string;
declare const SHARED: string[];

// Made by wasm-bindgen, for the worker.
declare const wasm_bindgen: {
  (options: { module_or_path: string }): Promise<unknown>;
  answer(question: string): void;
};
