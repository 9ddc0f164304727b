//! Which language the pages speak in this browser.

use web_sys::Storage;

use crate::app::language::Language;
use crate::web::browser;

const KEY: &str = "filotto-language";

fn storage() -> Option<Storage> {
    browser::window().local_storage().ok()?
}

/// The one that was chosen on any of the pages, or else the first of the browser's that they speak.
pub fn preferred() -> Language {
    let chosen = storage().and_then(|storage| storage.get_item(KEY).ok()?);
    let of_browser = browser::window().navigator().languages();
    let mut tags = chosen
        .into_iter()
        .chain(of_browser.iter().filter_map(|tag| tag.as_string()));
    tags.find_map(|tag| Language::of_tag(&tag))
        .unwrap_or(Language::English)
}

/// Tells the browser, and so a screen reader, which language the page is in.
pub fn declare(language: Language) {
    if let Some(root) = browser::document().document_element() {
        let _ = root.set_attribute("lang", language.tag());
    }
}

pub fn choose(language: Language) {
    declare(language);
    if let Some(storage) = storage() {
        let _ = storage.set_item(KEY, language.tag());
    }
}
