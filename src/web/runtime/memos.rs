//! The memos, each of which is a key of `localStorage`.

use crate::app::Memo;
use crate::web::browser;

const PREFIX: &str = "filotto-memo ";

pub fn all() -> Vec<Memo> {
    let keys = browser::remembered_keys().into_iter();
    keys.filter_map(|key| Memo::read(key.strip_prefix(PREFIX)?))
        .collect()
}

/// Returns whether the browser has let it.
pub fn leave(memo: &Memo) -> bool {
    browser::remember(&format!("{PREFIX}{memo}"), "")
}

pub fn remove(memo: &Memo) {
    browser::forget(&format!("{PREFIX}{memo}"));
}
