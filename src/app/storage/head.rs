//! A stored document's head: its record, its revision, and what the list shows of it.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use crate::app::{Document, Form};
use crate::play::history::PositionId;
use crate::play::history::record::{Unreadable, VERSION, from_json};

pub(super) const TABLE_PREFIX: &str = "table-";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DocumentId(pub String);

impl DocumentId {
    pub fn random(random: &mut fastrand::Rng) -> Self {
        Self(format!("{:016x}", random.u64(..)))
    }

    /// The id of a copy that parts from this document at a position. Two tabs can hold that copy,
    /// if one has taken over the other's journal, and they must not store it twice.
    pub fn of_copy(&self, parting: PositionId) -> Self {
        Self(parting.with_text(&self.0).to_string())
    }

    /// A live game is stored under its table's id. A copy of it has another, and so is not live.
    pub fn of_table(table: &str) -> Self {
        Self(format!("{TABLE_PREFIX}{table}"))
    }

    pub fn table(&self) -> Option<&str> {
        self.0.strip_prefix(TABLE_PREFIX)
    }

    /// The same for the same link, file or script, so that opening one twice stores it once.
    pub fn of_content(document: &impl Document) -> Self {
        let steps = document.history().fingerprint();
        Self(
            steps
                .with_text(&document.to_json(Form::Outline))
                .to_string(),
        )
    }
}

/// Names one write of a document. It is random, so two tabs never make the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision(u64);

impl Revision {
    pub fn random(random: &mut fastrand::Rng) -> Self {
        // JavaScript reads integers exactly up to 2⁵³.
        Self(random.u64(..1 << 53))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Head {
    /// Version 1 had none.
    #[serde(default)]
    pub version: u32,
    pub revision: Revision,
    pub summary: Summary<RawFacts>,
    /// Whether its players came with a file or a link.
    #[serde(default)]
    pub has_guests: bool,
    /// JSON of its own, so that its version is checked as a file's is.
    pub record: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary<Facts> {
    /// It outranks the title in the record.
    pub title: String,
    pub facts: Facts,
    pub blank: bool,
    /// Milliseconds since 1970.
    pub saved_at: f64,
}

impl Head {
    pub fn read(json: &str) -> Result<Self, Unreadable> {
        let head: Self = from_json(json)?;
        if head.version > VERSION {
            return Err(Unreadable::Newer(head.version));
        }
        Ok(head)
    }
}

/// A document's facts as JSON, which storage need not understand.
pub type RawFacts = Box<RawValue>;

impl Summary<RawFacts> {
    pub fn of(document: &impl Document, now: f64) -> Self {
        Self {
            title: document.title().into(),
            facts: to_raw_value(&document.facts()).expect("facts have strings for keys"),
            blank: document.is_blank(),
            saved_at: now,
        }
    }

    /// `None` if the facts are not of this type.
    pub fn read<Facts: DeserializeOwned>(self) -> Option<Summary<Facts>> {
        Some(Summary {
            title: self.title,
            facts: from_json(self.facts.get()).ok()?,
            blank: self.blank,
            saved_at: self.saved_at,
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listed<Facts> {
    pub id: DocumentId,
    /// `None` if the save cannot be read.
    pub summary: Option<Summary<Facts>>,
}
