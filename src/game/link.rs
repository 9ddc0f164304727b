//! A game in the fragment of a URL: `game=`, then its record, zlib-compressed, in URL-safe base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::Game;
use super::record::{OpenError, Record};

const PREFIX: &str = "#game=";
pub const MAX_LINK_LENGTH: usize = 8_000;
const MAX_UNPACKED_BYTES: usize = 1 << 20;

/// `page` with the game in its fragment, or `None` if that would be too long.
pub fn encode(page: &str, game: &Game) -> Option<String> {
    // No edit packs into less than half a byte, so a long game is refused without being written out.
    if game.log.len() > 2 * MAX_LINK_LENGTH {
        return None;
    }
    let json = Some(Record::of(game).to_json()).filter(|json| json.len() <= MAX_UNPACKED_BYTES)?;
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 9);
    Some(format!("{page}{PREFIX}{}", URL_SAFE_NO_PAD.encode(packed))).filter(|link| link.len() <= MAX_LINK_LENGTH)
}

/// The record in a fragment, `#` included, or `None` if the fragment is about something else.
pub fn decode(fragment: &str) -> Option<Result<Record, OpenError>> {
    fragment.strip_prefix(PREFIX).map(|text| {
        // A link at the end of a sentence often takes the punctuation with it.
        let packed =
            URL_SAFE_NO_PAD.decode(text.trim_end_matches(['.', ',', ')', '!'])).map_err(|_| OpenError::DamagedLink)?;
        let json =
            decompress_to_vec_zlib_with_limit(&packed, MAX_UNPACKED_BYTES).map_err(|error| match error.status {
                TINFLStatus::HasMoreOutput => OpenError::TooLarge,
                _ => OpenError::DamagedLink,
            })?;
        Record::from_json(&String::from_utf8_lossy(&json))
    })
}
