//! Small conveniences over the browser's API.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use gloo_events::{EventListener, EventListenerOptions};
use js_sys::{JsString, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ClipboardEvent, Document, Element, Event, EventTarget, MessageChannel, Window};

use crate::text::Language;

/// Where keys and the clipboard are for typing.
pub const FIELDS: &str = "textarea, select, input:not([type=checkbox])";
/// Copying this many UTF-16 units of a text takes a few milliseconds.
const UNITS_COPIED_AT_ONCE: u32 = 1 << 20;

// web-sys's bindings take or give Rust strings, which wasm-bindgen copies a character at a time.
#[wasm_bindgen]
extern "C" {
    type TextEncoder;
    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;
    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, text: &JsString) -> Uint8Array;

    type ClipboardData;
    #[wasm_bindgen(method, js_name = getData)]
    fn get_data(this: &ClipboardData, media_type: &str) -> JsString;
}

pub fn window() -> Window {
    web_sys::window().unwrap_throw()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

pub fn create<T: JsCast>(tag: &str) -> Option<T> {
    document().create_element(tag).ok()?.dyn_into().ok()
}

pub fn find<T: JsCast>(selector: &str) -> Option<T> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

/// Listens until the result is dropped. Unlike Yew's listeners, it may prevent any default.
pub fn listen<E: JsCast>(
    target: &EventTarget,
    kind: &'static str,
    handle: impl Fn(&E) + 'static,
) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(target, kind, options, move |event| {
        handle(event.unchecked_ref())
    })
}

/// Milliseconds on a clock that only goes forward.
pub fn now() -> f64 {
    window()
        .performance()
        .map_or(0.0, |performance| performance.now())
}

/// In the page's language.
pub fn date_and_time(milliseconds: f64) -> String {
    let style = js_sys::JSON::parse(r#"{"dateStyle":"medium","timeStyle":"short"}"#);
    let date = js_sys::Date::new(&milliseconds.into());
    let tag = Language::current().tag;
    date.to_locale_string(tag, &style.unwrap_or(JsValue::UNDEFINED))
        .into()
}

/// Gives the root element an attribute, or takes it away.
pub fn flag_root(attribute: &str, is_set: bool) {
    if let Some(root) = document().document_element() {
        let _ = root.toggle_attribute_with_force(attribute, is_set);
    }
}

/// Returns whether there was one.
pub fn close_open_menu() -> bool {
    let menu = find::<Element>("details[open]");
    menu.is_some_and(|menu| menu.remove_attribute("open").is_ok())
}

pub fn confirm(question: &str) -> bool {
    window().confirm_with_message(question) == Ok(true)
}

/// `None` if it is cancelled.
pub fn prompt(question: &str) -> Option<String> {
    window().prompt_with_message(question).ok()?
}

/// Without its fragment.
pub fn page_url() -> String {
    let url = window().location().href().unwrap_or_default();
    url.split('#').next().unwrap_or_default().into()
}

/// It adds nothing to the browser's history, and is no `hashchange`.
pub fn replace_fragment(fragment: &str) {
    if let Ok(history) = window().history() {
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&(page_url() + fragment)));
    }
}

/// Reads `localStorage`.
pub fn recall(key: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(key).ok()?
}

/// Writes to `localStorage`, and returns whether the browser has let it.
pub fn remember(key: &str, value: &str) -> bool {
    let storage = window().local_storage().ok().flatten();
    storage.is_some_and(|storage| storage.set_item(key, value).is_ok())
}

pub fn remembered_keys() -> Vec<String> {
    let storage = window().local_storage().ok().flatten();
    let keys = storage
        .map(|storage| js_sys::Object::keys(&storage))
        .unwrap_or_default();
    keys.iter().filter_map(|key| key.as_string()).collect()
}

pub fn forget(key: &str) {
    if let Ok(Some(storage)) = window().local_storage() {
        let _ = storage.remove_item(key);
    }
}

/// A secret that nobody can guess. Unlike `randomUUID`, this works on plain `http://` too.
pub fn random_key() -> Option<String> {
    let mut bytes = [0; 24];
    window()
        .crypto()
        .ok()?
        .get_random_values_with_u8_array(&mut bytes)
        .ok()?;
    Some(URL_SAFE_NO_PAD.encode(bytes))
}

pub fn random_seed() -> u64 {
    (js_sys::Math::random() * 2_f64.powi(53)) as u64
}

/// Lets the browser paint and handle input. A timer would do, but it is slowed to 4 ms, and to 1 s
/// in a hidden tab.
pub async fn next_task() {
    let channel = MessageChannel::new().unwrap_throw();
    let message = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    let _ = channel.port2().post_message(&JsValue::NULL);
    let _ = JsFuture::from(message).await;
    channel.port1().close();
}

pub fn is_within(event: &Event, selector: &str) -> bool {
    let element = event
        .target()
        .and_then(|target| target.dyn_into::<Element>().ok());
    element.is_some_and(|element| matches!(element.closest(selector), Ok(Some(_))))
}

/// Reads a property that is a string, without copying it into wasm's memory.
pub fn string_property(object: &JsValue, name: &str) -> Option<JsString> {
    Reflect::get(object, &name.into()).ok()?.dyn_into().ok()
}

/// The `value` of the input, select or text area that an event came from.
pub fn value_of(event: &Event) -> String {
    let value = event
        .target()
        .and_then(|target| string_property(&target, "value"));
    value.as_ref().map(copy_text).unwrap_or_default()
}

pub fn pasted_text(event: &Event) -> Option<JsString> {
    let data = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?;
    Some(data.unchecked_ref::<ClipboardData>().get_data("text/plain"))
}

pub fn copy_text(text: &JsString) -> String {
    String::from_utf8(TextEncoder::new().encode(text).to_vec()).unwrap_or_default()
}

/// Copies a text of any length without freezing the page.
pub async fn copy_long_text(text: &JsString) -> String {
    let mut copy = String::with_capacity(text.length() as usize);
    let mut rest = text.clone();
    while rest.length() > UNITS_COPIED_AT_ONCE {
        // The task that has brought a long text was long enough already.
        next_task().await;
        let end = end_of_whole_characters(&rest, UNITS_COPIED_AT_ONCE);
        copy += &copy_text(&rest.slice(0, end));
        rest = rest.slice(end, rest.length());
    }
    copy + &copy_text(&rest)
}

/// `end`, or one less if that would part the two UTF-16 units of a character.
pub fn end_of_whole_characters(text: &JsString, end: u32) -> u32 {
    let last_unit = text.char_code_at(end.saturating_sub(1)) as u16;
    let is_high_surrogate = (0xd800..0xdc00).contains(&last_unit);
    end - u32::from(is_high_surrogate)
}
