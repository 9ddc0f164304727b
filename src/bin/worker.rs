//! The worker, in which the pages' searches run. `static/worker_start.js` hands it each question.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &str);
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Works on a question, and posts its answers.
#[wasm_bindgen]
pub fn answer(question: &str) {
    filotto::worker::answer(question, &now, &post_message);
}

fn main() {}
