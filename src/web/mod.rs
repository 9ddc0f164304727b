//! The pages. `docs/architecture.md` shows how their parts fit.

mod browser;
mod files;
mod filotto;
mod hex;
mod labels;
mod language;
mod link;
mod shell;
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

fn start<P: shell::Page>() {
    std::panic::set_hook(Box::new(|panic| report_crash(&panic.to_string())));
    wasm_bindgen_futures::spawn_local(shell::start::<P>());
}

/// Opens the Filotto page in the document.
pub fn start_filotto() {
    start::<filotto::Filotto>();
}

/// Opens the Hex page in the document.
pub fn start_hex() {
    start::<hex::Hex>();
}

/// Opens the Labels page in the document.
pub fn start_labels() {
    start::<labels::Labels>();
}
