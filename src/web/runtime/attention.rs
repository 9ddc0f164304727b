//! Reaching a player who is in another tab, and keeping the screen on during a game.

use wasm_bindgen::prelude::*;
use web_sys::Element;

use crate::web::browser;

// Defined in `static/attention.js`.
#[wasm_bindgen]
extern "C" {
    /// An empty text takes the last one back.
    fn notify(title: &str, text: &str);
    #[wasm_bindgen(js_name = keepAwake)]
    pub fn keep_awake(is_wanted: bool);
    /// `None` where the browser has no notifications, or denies them.
    #[wasm_bindgen(js_name = wantsNotifications)]
    pub fn wants_notifications() -> Option<bool>;
    /// It ends once the browser's question is answered.
    #[wasm_bindgen(js_name = chooseNotifications)]
    pub async fn choose_notifications(are_wanted: bool);
}

/// `call` says what a table waits for the player for, if it does.
pub fn show_call(site: &str, call: Option<&str>) {
    let title = call.map_or(site.into(), |call| format!("{call} · {site}"));
    browser::document().set_title(&title);
    if let Some(icon) = browser::find::<Element>("link[rel=icon]") {
        let _ = icon.set_attribute(
            "href",
            if call.is_some() {
                "icon-turn.svg"
            } else {
                "icon.svg"
            },
        );
    }
    notify(site, call.unwrap_or_default());
}
