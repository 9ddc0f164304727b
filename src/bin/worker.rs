//! The worker, in which the pages' searches run. `worker_start.js` hands it each request.

use std::cell::RefCell;

use filotto::worker::Searcher;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &str);
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

thread_local!(static SEARCHER: RefCell<Searcher> = RefCell::default());

/// Works on a request, and posts its replies.
#[wasm_bindgen]
pub fn answer(request: &str) {
    SEARCHER.with_borrow_mut(|searcher| searcher.answer(request, &now, &post_message));
}

fn main() {}
