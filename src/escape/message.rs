//! People's text in a message.

const CHARACTERS_QUOTED: usize = 40;

/// As much of a bad value as a message quotes.
pub fn shortened(text: &str) -> String {
    text.chars().take(CHARACTERS_QUOTED).collect()
}

/// The same in quotation marks, with escapes for what would not show.
pub fn quoted(text: &str) -> String {
    format!("{:?}", shortened(text))
}
