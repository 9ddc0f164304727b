//! What every record has in common: JSON with a format, a version and a title.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The version that is written. Every earlier one is read too.
pub const VERSION: u32 = 2;
/// For a game with teams or a last stone, which a reader of version 2 would take for another game.
pub const GROUPS_VERSION: u32 = 3;

/// The most characters in a title or a player's name.
pub const MAX_NAME_LENGTH: usize = 1000;
/// The parser's message quotes what it did not expect, which may be a whole file.
const MAX_MESSAGE_LENGTH: usize = 160;

/// Why some JSON is not a record of the kind that was expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// The text ends in the middle of its JSON.
    CutOff,
    /// It is not JSON from this place on.
    Syntax {
        line: usize,
        column: usize,
    },
    /// It is JSON of another shape. The parser's message names the field, the line and the column.
    Json(String),
    /// With the format that it has instead.
    OtherFormat(Option<String>),
    /// With its version.
    Newer(u32),
    LongName,
}

impl From<serde_json::Error> for Unreadable {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() {
            return Self::CutOff;
        }
        if error.is_syntax() {
            return Self::Syntax {
                line: error.line(),
                column: error.column(),
            };
        }
        let message = error.to_string();
        let Some((end, _)) = message.char_indices().nth(MAX_MESSAGE_LENGTH) else {
            return Self::Json(message);
        };
        let place = format!("line {} column {}", error.line(), error.column());
        Self::Json(format!("{}… at {place}", &message[..end]))
    }
}

/// The fields that no version changes.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u32>,
    title: Option<String>,
}

pub fn check_name(name: &str) -> Result<(), Unreadable> {
    if name.chars().count() > MAX_NAME_LENGTH {
        return Err(Unreadable::LongName);
    }
    Ok(())
}

/// The version of a record, if it has this format and can be read.
pub fn version_of(json: &str, format: &str) -> Result<u32, Unreadable> {
    version_up_to(json, format, VERSION)
}

/// The same, for a format that has later versions than the others.
pub fn version_up_to(json: &str, format: &str, latest: u32) -> Result<u32, Unreadable> {
    // Another program's JSON may have a `version` or a `title` of any type.
    let is_foreign =
        |error: &Unreadable| matches!(error, Unreadable::Json(_)) && !json.contains("\"format\"");
    let header: Header = match from_json(json) {
        Err(error) if is_foreign(&error) => return Err(Unreadable::OtherFormat(None)),
        header => header?,
    };
    if header.format.as_deref() != Some(format) {
        return Err(Unreadable::OtherFormat(header.format));
    }
    match header.version {
        None | Some(0) => Err(Unreadable::OtherFormat(None)),
        Some(version) if version > latest => Err(Unreadable::Newer(version)),
        Some(version) => {
            check_name(&header.title.unwrap_or_default())?;
            Ok(version)
        }
    }
}

/// Whether some text is meant as a record of this format, even if it is damaged. Most others are
/// told without being parsed.
pub fn has_format(json: &str, format: &str) -> bool {
    let names_format = json.contains(&format!("\"{format}\""));
    names_format && !matches!(version_of(json, format), Err(Unreadable::OtherFormat(_)))
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, Unreadable> {
    Ok(serde_json::from_str(json)?)
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every map in a record has strings for keys")
}
