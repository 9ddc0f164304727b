//! What a tab keeps outside the database: its id, and its journal.

use std::cell::RefCell;

use js_sys::Date;
use web_sys::{Event, Storage};

use crate::app::storage::Tab;
use crate::web::browser;

/// These two are in `sessionStorage`, which outlasts a reload and is copied to a duplicate.
const ID_KEY: &str = "filotto-desk";
/// It is there only while a page is showing. A page that finds it at its start is a duplicate.
const SHOWING_KEY: &str = "filotto-showing";
const MS_PER_MINUTE: f64 = 60_000.0;

fn of_tab() -> Option<Storage> {
    browser::window().session_storage().ok()?
}

fn of_site() -> Option<Storage> {
    browser::window().local_storage().ok()?
}

fn get(storage: Option<Storage>, key: &str) -> Option<String> {
    storage?.get_item(key).ok()?
}

/// A value that does not fit removes the old one, which would mislead.
fn set(storage: Option<Storage>, key: &str, value: Option<&str>) {
    let Some(storage) = storage else { return };
    let was_set = value.is_some_and(|value| storage.set_item(key, value).is_ok());
    if !was_set {
        let _ = storage.remove_item(key);
    }
}

fn mark_as_showing(is_showing: bool) {
    set(of_tab(), SHOWING_KEY, is_showing.then_some(""));
}

/// Finds out which tab this is, and gives it an id if it needs one.
pub fn identify() -> Tab {
    let mut id = get(of_tab(), ID_KEY);
    let duplicate_of = id.take_if(|_| get(of_tab(), SHOWING_KEY).is_some());
    let id = id.unwrap_or_else(|| format!("{:x}", browser::random_seed()));
    set(of_tab(), ID_KEY, Some(&id));

    let window = browser::window();
    mark_as_showing(true);
    browser::listen(&window, "pageshow", |_: &Event| mark_as_showing(true)).forget();
    browser::listen(&window, "pagehide", |_: &Event| mark_as_showing(false)).forget();
    Tab {
        id,
        duplicate_of,
        utc_offset_ms: -Date::new_0().get_timezone_offset() * MS_PER_MINUTE,
        ..Tab::default()
    }
}

/// One tab's journal for one page, in `localStorage`, which outlasts the tab.
pub struct JournalFile {
    key: String,
    /// Other tabs' journals by their keys, as they were when this one took their documents over.
    taken_over: RefCell<Vec<(String, String)>>,
}

impl JournalFile {
    /// Also gives `tab` the journals that there are.
    pub fn open(format: &str, tab: &mut Tab) -> Self {
        let prefix = format!("{format}-journal ");
        let key = format!("{prefix}{}", tab.id);
        let mut others = browser::remembered_keys();
        others.retain(|other| other.starts_with(&prefix) && *other != key);
        let with_journal = |key: String| Some((key.clone(), get(of_site(), &key)?));
        let others: Vec<_> = others.into_iter().filter_map(with_journal).collect();
        tab.journal = get(of_site(), &key);
        tab.other_journals = others.iter().map(|(_, journal)| journal.clone()).collect();
        Self {
            key,
            taken_over: RefCell::new(others),
        }
    }

    /// The first journal that is written has the documents of the others, which can then go, unless
    /// their tabs are still open and have written more.
    pub fn write(&self, journal: Option<&str>) {
        set(of_site(), &self.key, journal);
        for (key, as_taken) in self.taken_over.take() {
            if get(of_site(), &key) == Some(as_taken) {
                set(of_site(), &key, None);
            }
        }
    }
}
