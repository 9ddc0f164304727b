//! The parts of an invitation, or of a link that has a token, after its page's address.

pub const TABLE_PREFIX: &str = "#table=";
pub const SEAT_PREFIX: &str = "&seat=";
pub const HOST_PREFIX: &str = "&host=";

/// The id or the token. What follows it may be the punctuation of the sentence that the link was in.
pub fn word_after(prefix: &str, fragment: &str) -> Option<String> {
    let (_, rest) = fragment.split_once(prefix)?;
    Some(
        rest.chars()
            .take_while(char::is_ascii_alphanumeric)
            .collect(),
    )
}
