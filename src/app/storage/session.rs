//! A tab's session: which document it has open, where it looks, and the page's settings.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::DocumentId;
use crate::app::Document;
use crate::app::viewport::View;
use crate::play::history::{PositionId, StepId};

const SESSIONS_KEPT: usize = 20;

/// What a page knows of its tab when it starts.
#[derive(Clone, Debug, Default)]
pub struct Tab {
    pub id: String,
    /// The id of the tab that the browser has copied to make this one.
    pub duplicate_of: Option<String>,
    /// What it had not stored when it was reloaded.
    pub journal: Option<String>,
    /// What other tabs had not stored. They may have been closed, so this one stores their documents.
    pub other_journals: Vec<String>,
    /// How far the clock on the wall is ahead of UTC.
    pub utc_offset_ms: f64,
}

pub struct SessionWrite {
    pub tab: String,
    pub session: String,
    pub texts: Vec<NamedText>,
    /// The names of the texts that are new, changed or gone.
    pub changed_texts: Vec<String>,
}

#[derive(Clone)]
pub struct StoredSession {
    /// The tab that stored it.
    pub tab: String,
    pub session: String,
    pub texts: Vec<NamedText>,
}

/// A field is never renamed, and a new one needs a default.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TabSession<Settings> {
    /// Version 1 had none.
    pub version: u32,
    pub saved_at: f64,
    /// When someone last changed a document or a text in this tab. Version 1 had none.
    pub played_at: Option<f64>,
    #[serde(rename = "game")]
    pub document: Option<DocumentId>,
    pub shown: Option<ShownStep>,
    #[serde(rename = "outlook")]
    pub view: Option<View>,
    #[serde(rename = "trail")]
    pub earlier: Vec<DocumentId>,
    #[serde(rename = "ahead")]
    pub later: Vec<LaterDocument>,
    #[serde(rename = "page")]
    pub settings: Settings,
}

/// Version 1 lists its fields by position, so their order must stay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LaterDocument {
    pub id: DocumentId,
    /// The step of the document before it from which Redo leads to it.
    pub from: StepId,
}

/// Where a tab was in a document, which other tabs may have changed since.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bookmark {
    pub shown: Option<ShownStep>,
    pub view: Option<View>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShownStep {
    position: PositionId,
    /// A tab that was at the end of a line follows it on, as far as another tab's script. That
    /// one's board would not fit this tab's console.
    is_last: bool,
}

impl ShownStep {
    pub fn of(document: &impl Document) -> Self {
        let history = document.history();
        Self {
            position: history.shown_position(),
            is_last: history.shown() == history.tip(),
        }
    }

    pub fn show_in(self, document: &mut impl Document) {
        let history = document.history();
        let Some(step) = history.find(self.position) else {
            return;
        };
        let later_steps = history.on_from(step).skip(1);
        let followed = later_steps.take_while(|&later| self.is_last && !document.is_script(later));
        document.show(followed.last().unwrap_or(step));
    }
}

/// A text that is stored beside the session. It has changed when it is another allocation.
#[derive(Clone, Debug)]
pub struct NamedText {
    pub name: String,
    pub text: Rc<String>,
}

impl PartialEq for NamedText {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && Rc::ptr_eq(&self.text, &other.text)
    }
}

impl NamedText {
    /// `None` if the text is empty, which is not worth storing.
    pub fn unless_empty(name: impl Into<String>, text: &Rc<String>) -> Option<Self> {
        (!text.is_empty()).then(|| Self {
            name: name.into(),
            text: text.clone(),
        })
    }

    pub fn find(texts: &[Self], name: &str) -> Rc<String> {
        let found = texts.iter().find(|text| text.name == name);
        found.map(|found| found.text.clone()).unwrap_or_default()
    }
}

/// What is read of every stored session, to choose among them.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SessionDates {
    saved_at: f64,
    played_at: Option<f64>,
}

/// A tab's own session, or that of the tab that it is a duplicate of, or else the last one played.
pub fn choose_session<'a>(sessions: &'a [(String, SessionDates)], tab: &Tab) -> Option<&'a str> {
    let rank = |(name, dates): &&(String, SessionDates)| {
        let is_own = *name == tab.id;
        let is_original = Some(name) == tab.duplicate_of.as_ref();
        let played_at = dates.played_at.unwrap_or(dates.saved_at);
        (is_own, is_original, played_at as u64, dates.saved_at as u64)
    };
    sessions
        .iter()
        .max_by_key(rank)
        .map(|(name, _)| name.as_str())
}

/// The session that makes room for a new one, if there are many. It is one that was only taken over
/// from another tab and never played in, or else the oldest.
pub fn session_to_clear<'a>(
    sessions: &'a [(String, SessionDates)],
    in_use: &str,
) -> Option<&'a str> {
    if sessions.len() < SESSIONS_KEPT {
        return None;
    }
    let rank = |(_, dates): &&(String, SessionDates)| {
        let is_its_original = |(_, other): &(String, SessionDates)| {
            dates.played_at.is_some()
                && other.played_at == dates.played_at
                && other.saved_at < dates.saved_at
        };
        let was_played_in = !sessions.iter().any(is_its_original);
        (was_played_in, dates.saved_at as u64)
    };
    let others = sessions.iter().filter(|(name, _)| name != in_use);
    others.min_by_key(rank).map(|(name, _)| name.as_str())
}
