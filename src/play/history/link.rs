//! A record in a link. The browser and the command line each unpack it in their own way.

pub const MAX_LINK_LENGTH: usize = 8_000;
/// The most that a link may unpack to.
pub const MAX_UNPACKED_BYTES: usize = 1 << 20;

/// The packed record, if the text is a link to a game or a map.
pub fn packed_in_link(text: &str) -> Option<&str> {
    let text = text.trim();
    let (_, packed) = text
        .split_once("#game=")
        .filter(|_| !text.contains(char::is_whitespace))?;
    // A link at the end of a sentence often takes the punctuation with it.
    Some(packed.trim_end_matches(['.', ',', ')', '!']))
}
