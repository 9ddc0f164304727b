//! Which language the pages speak in this browser.

use crate::app::language::Language;
use crate::web::browser;

const KEY: &str = "filotto-language";

/// The one that was chosen on any of the pages, or else the first of the browser's that they speak.
pub fn preferred() -> Language {
    let chosen = browser::recall(KEY);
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
    browser::remember(KEY, language.tag());
}
