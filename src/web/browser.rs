//! Small conveniences over the browser's API.

use js_sys::{JsString, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Document, Event, FormData, HtmlElement, HtmlFormElement, MessageChannel, Window};
use yew::TargetCast;

// web-sys's binding takes a Rust string, which is what this is here to make.
#[wasm_bindgen]
extern "C" {
    type TextEncoder;
    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;
    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, text: &JsString) -> Uint8Array;
}

/// For a long text. `String::from` copies one a character at a time.
pub fn utf8(text: &JsString) -> Vec<u8> {
    TextEncoder::new().encode(text).to_vec()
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

/// Moves the focus once the page has been rendered again.
pub fn focus_soon(selector: &'static str) {
    gloo_timers::callback::Timeout::new(0, || {
        _ = find::<HtmlElement>(selector).map(|element| element.focus())
    })
    .forget();
}

/// Milliseconds on a clock that only goes forward.
pub fn now() -> f64 {
    window()
        .performance()
        .map_or(0.0, |performance| performance.now())
}

/// Lets the browser paint and handle input. A timer would do, but is slowed to 4 ms, and to 1 s in a hidden tab.
pub async fn next_task() {
    let channel = MessageChannel::new().unwrap_throw();
    let message = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    let _ = channel.port2().post_message(&JsValue::NULL);
    let _ = JsFuture::from(message).await;
    channel.port1().close();
}

/// The `value` of the input, select or text area that an event came from.
pub fn value_of(event: &impl AsRef<Event>) -> String {
    let target = event.as_ref().target().unwrap_or_else(|| document().into());
    js_sys::Reflect::get(&target, &"value".into())
        .ok()
        .and_then(|value| value.as_string())
        .unwrap_or_default()
}

/// Stops a form from leaving the page, and returns a reader of its fields by name.
pub fn submitted(event: &yew::SubmitEvent) -> impl Fn(&str) -> String + use<> {
    event.prevent_default();
    let data = FormData::new_with_form(&event.target_unchecked_into::<HtmlFormElement>()).ok();
    move |name| {
        data.as_ref()
            .and_then(|data| data.get(name).as_string())
            .unwrap_or_default()
    }
}

pub fn fresh_seed() -> u64 {
    (js_sys::Math::random() * 1e15) as u64
}

/// A name that no other tab or game has.
pub fn fresh_id() -> String {
    format!("{:x}-{:x}", js_sys::Date::now() as u64, fresh_seed())
}

/// Where keys and the clipboard are for typing.
pub const FIELDS: &str = "textarea, select, input:not([type=checkbox])";

pub fn is_within(event: &Event, selector: &str) -> bool {
    event
        .target()
        .and_then(|target| {
            target
                .dyn_into::<web_sys::Element>()
                .ok()?
                .closest(selector)
                .ok()?
        })
        .is_some()
}

/// Reads a string without copying it into wasm's memory, as web-sys's getters would.
pub fn property(object: &JsValue, name: &str) -> Option<JsString> {
    js_sys::Reflect::get(object, &name.into())
        .ok()?
        .dyn_into()
        .ok()
}

pub fn pasted_text(event: &Event) -> Option<JsString> {
    let data = event
        .dyn_ref::<web_sys::ClipboardEvent>()?
        .clipboard_data()?;
    let get_data: js_sys::Function = js_sys::Reflect::get(&data, &"getData".into())
        .ok()?
        .unchecked_into();
    get_data
        .call1(&data, &"text/plain".into())
        .ok()?
        .dyn_into()
        .ok()
}
