//! What the pages' saved files have in common: a label that says what they are, and a history to undo.

mod history;

pub use history::History;

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// A few steps taken back are a change of mind. More are something that may be wanted again.
pub const STEPS_TAKEN_BACK_FOR_GOOD: usize = 4;

/// The most characters in a title or a player's name.
pub const MAX_NAME_LENGTH: usize = 1000;
/// The parser's message quotes what it did not expect, which may be a whole file.
const MESSAGE_LENGTH: usize = 160;

/// Why some JSON is not a record of the kind that was expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// The parser's message, which names the line and column.
    Json(String),
    /// With the format that it has instead.
    OtherFormat(Option<String>),
    Newer {
        found: u32,
        known: u32,
    },
    LongName,
}

impl From<serde_json::Error> for Unreadable {
    fn from(error: serde_json::Error) -> Self {
        let message = error.to_string();
        Self::Json(match message.char_indices().nth(MESSAGE_LENGTH) {
            Some((end, _)) => format!(
                "{}… at line {} column {}",
                &message[..end],
                error.line(),
                error.column()
            ),
            None => message,
        })
    }
}

/// What every record has, whatever else its version changes.
#[derive(Deserialize)]
struct Label {
    format: Option<String>,
    version: Option<u32>,
    title: Option<String>,
}

pub fn check_name(name: &str) -> Result<(), Unreadable> {
    name.chars()
        .nth(MAX_NAME_LENGTH)
        .map_or(Ok(()), |_| Err(Unreadable::LongName))
}

pub fn read<T: DeserializeOwned>(json: &str, format: &str, known: u32) -> Result<T, Unreadable> {
    let label: Label = serde_json::from_str(json)?;
    match label
        .version
        .filter(|_| label.format.as_deref() == Some(format))
    {
        Some(found) if found == known => {
            check_name(&label.title.unwrap_or_default())?;
            Ok(serde_json::from_str(json)?)
        }
        Some(found) if found > known => Err(Unreadable::Newer { found, known }),
        _ => Err(Unreadable::OtherFormat(
            label.format.filter(|other| other != format),
        )),
    }
}

pub fn write(record: &impl serde::Serialize) -> String {
    serde_json::to_string(record).expect("a record has only strings, numbers and lists")
}
