//! The worker, in which the pages' searches run. `worker_start.js` hands it each request.

use std::cell::RefCell;

use filotto::worker::{Searcher, shelf_for};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &str);
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

thread_local!(static SEARCHER: RefCell<Searcher> = RefCell::default());

/// The file of weights that a request needs, if the worker lacks it.
#[wasm_bindgen]
pub fn missing_weights(request: &str) -> Option<String> {
    shelf_for(request)?.missing_file()
}

/// Takes that file. With a damaged one, the weights stay missing.
#[wasm_bindgen]
pub fn add_weights(request: &str, file: &[u8]) {
    let _ = shelf_for(request).map(|shelf| shelf.fill(file));
}

/// Works on a request, and posts its replies.
#[wasm_bindgen]
pub fn answer(request: &str) {
    SEARCHER.with_borrow_mut(|searcher| searcher.answer(request, &now, &post_message));
}

fn main() {}
