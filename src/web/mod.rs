//! The page. `docs/architecture.md` shows how its parts fit.

mod browser;
mod files;
mod filotto;
mod language;
mod link;
mod storage;
mod viewport;
mod widgets;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Defined in `static/boot.js`, which must work when the wasm does not.
    #[wasm_bindgen(js_name = reportCrash)]
    fn report_crash(cause: &str);
}

/// Opens the app in the document.
pub fn start() {
    std::panic::set_hook(Box::new(|panic| report_crash(&panic.to_string())));
    wasm_bindgen_futures::spawn_local(filotto::start());
}
