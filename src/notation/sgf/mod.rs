//! SGF for gomoku and for Hex, with its variations. Little Golem's `.hsgf` is a dialect of it.

mod read;
mod write;

pub use read::read;
pub use write::write;

const GO: i64 = 1;
const GOMOKU: i64 = 4;
const HEX: i64 = 11;
/// The value of `RU` that stands for Hex's swap rule.
const SWAP_RULE: &str = "Swap";
/// SGF counts with the small letters, and then with the capitals.
const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn is_sgf(text: &str) -> bool {
    let after_bracket = text.trim_start().strip_prefix('(');
    after_bracket.is_some_and(|rest| rest.trim_start().starts_with(';'))
}
