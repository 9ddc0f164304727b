//! What a tab keeps in `sessionStorage`, which outlasts a reload and is copied to a duplicate.

use web_sys::{Event, Storage};

use crate::app::storage::Tab;
use crate::web::browser;

const ID_KEY: &str = "filotto-desk";
/// It is there only while a page is showing. A page that finds it at its start is a duplicate.
const SHOWING_KEY: &str = "filotto-showing";

fn storage() -> Option<Storage> {
    browser::window().session_storage().ok()?
}

fn get(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

/// A value that does not fit removes the old one, which would mislead.
fn set(key: &str, value: Option<&str>) {
    let Some(storage) = storage() else { return };
    let was_set = value.is_some_and(|value| storage.set_item(key, value).is_ok());
    if !was_set {
        let _ = storage.remove_item(key);
    }
}

fn journal_key(format: &str) -> String {
    format!("{format}-journal")
}

/// Finds out which tab this is, and gives it an id if it needs one.
pub fn identify(format: &str) -> Tab {
    let mut id = get(ID_KEY);
    let duplicate_of = id.take_if(|_| get(SHOWING_KEY).is_some());
    let id = id.unwrap_or_else(|| format!("{:x}", browser::random_seed()));
    set(ID_KEY, Some(&id));

    let window = browser::window();
    set(SHOWING_KEY, Some(""));
    browser::listen(&window, "pageshow", |_: &Event| set(SHOWING_KEY, Some(""))).forget();
    browser::listen(&window, "pagehide", |_: &Event| set(SHOWING_KEY, None)).forget();
    Tab {
        id,
        duplicate_of,
        journal: get(&journal_key(format)),
    }
}

pub fn keep_journal(format: &str, journal: Option<String>) {
    set(&journal_key(format), journal.as_deref());
}
