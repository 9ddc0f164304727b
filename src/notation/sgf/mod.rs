//! SGF for gomoku and for Hex, with its variations. Little Golem's `.hsgf` is a dialect of it.

mod dialect;
mod information;
mod read;
mod syntax;
mod write;

pub use dialect::read;
pub use information::{FACTS, read_rules};
pub use syntax::{MAX_BYTES, MAX_NODES, MAX_VALUES};
pub use write::write;

use super::GameList;

const GOMOKU: i64 = 4;
const HEX: i64 = 11;
/// The value of `RU` that stands for Hex's swap rule.
const SWAP_RULE: &str = "Swap";
/// SGF counts with the small letters, and then with the capitals.
const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// The properties that mark a cell, each with the label that stands for it.
const MARKS: [(&str, &str); 4] = [("CR", "○"), ("MA", "×"), ("SQ", "□"), ("TR", "△")];
const DEFAULT_ENCODING: &str = "ISO-8859-1";
const LONGEST_ENCODING_NAME: usize = 64;

pub fn games_in(text: &str) -> GameList {
    syntax::parse(text, true, 0)
        .map(|parsed| parsed.games)
        .unwrap_or_default()
}

pub fn is_sgf(text: &str) -> bool {
    syntax::start_of_game(text).is_some()
}

/// The encoding in which to read a file again, if it is SGF and has not come out whole as UTF-8.
/// One that has is UTF-8, since an editor that converts a file leaves its `CA` as it was.
pub fn encoding_of(as_utf8: &str) -> Option<&str> {
    let is_misread = is_sgf(as_utf8) && as_utf8.contains(char::REPLACEMENT_CHARACTER);
    is_misread.then(|| named_encoding(as_utf8).unwrap_or(DEFAULT_ENCODING))
}

/// The text is searched and not parsed, since half of a Shift JIS letter may look like an escape.
fn named_encoding(text: &str) -> Option<&str> {
    text.match_indices("CA").find_map(|(index, identifier)| {
        let is_whole = !text[..index].ends_with(|letter: char| letter.is_ascii_alphabetic());
        let value = text[index + identifier.len()..]
            .trim_start()
            .strip_prefix('[')?;
        let length = value
            .bytes()
            .take(LONGEST_ENCODING_NAME)
            .position(|byte| byte == b']')?;
        is_whole.then(|| value[..length].trim())
    })
}
