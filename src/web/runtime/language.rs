//! Gets a language's texts from `static/boot.js`, which chooses the first, and fetches them.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::text::{Language, Texts};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = currentLanguage)]
    fn current_language() -> String;
    #[wasm_bindgen(js_name = fetchedTexts)]
    fn fetched_texts(tag: &str) -> Option<String>;
    #[wasm_bindgen(js_name = fetchTexts)]
    fn fetch_texts(tag: &str) -> Promise;
    #[wasm_bindgen(js_name = rememberLanguage)]
    fn remember_language(tag: &str);
}

/// Those that came side by side with the wasm.
pub fn first_texts() -> Option<Texts> {
    fetched(Language::of_tag(&current_language())?)
}

pub async fn fetch(language: Language) -> Option<Texts> {
    JsFuture::from(fetch_texts(language.tag)).await.ok()?;
    fetched(language)
}

fn fetched(language: Language) -> Option<Texts> {
    // A view may hold on to a text after the language has changed, so a file is never freed.
    Texts::read(language, fetched_texts(language.tag)?.leak())
}

pub fn remember(language: Language) {
    remember_language(language.tag);
}
