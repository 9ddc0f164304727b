//! Everything that a model can ask of the world outside it.

use std::sync::Arc;

use super::Memo;
use super::live::LiveEffect;
use super::storage::StorageRequest;
use crate::play::history::Scope;
use crate::text::Language;
use crate::text::Site;
use crate::worker::protocol::{SearchId, SearchRequest};

pub enum Effect {
    /// Requests are carried out one at a time, in order, and each gets a reply.
    Storage(StorageRequest),
    /// Keeps this text as the tab's journal, or else forgets that. It is done at once.
    Journal(Option<String>),
    /// Sends a request to the worker, and starts one if there is none.
    Search(SearchRequest),
    EndWorker,
    Live(LiveEffect),
    SetTimer {
        milliseconds: u32,
        timer: Timer,
    },
    Download(Download),
    /// Downloads the canvas, under this name.
    DownloadPicture(String),
    /// Downloads a picture of the whole document, if its page draws one.
    DownloadWholePicture(String),
    /// Fetches one of the site's own files, by its path.
    Fetch(&'static str),
    Copy(String),
    /// Packs a record into a link, and hands that back with the scope.
    MakeLink(String, Scope),
    /// Unpacks the record in a link, and has it opened.
    UnpackLink(String),
    /// Goes to another page, with a text for it to open.
    OpenOnPage {
        site: Site,
        text: String,
        is_for_study: bool,
    },
    LeaveMemo(Memo),
    DropMemo(Memo),
    /// Each of the others that has this page open gets the text.
    TellOtherTabs(String),
    Focus(FocusTarget),
    Cue(Cue),
    /// Says by all means that a table waits for the player, and for what, or else stops saying so.
    Call(Option<&'static str>),
    KeepAwake(bool),
    FetchTexts(Language),
    RememberLanguage(Language),
}

pub struct Download {
    pub name: String,
    pub media_type: &'static str,
    /// A long output comes in pieces, so that it need not be joined.
    pub parts: Vec<Arc<[u8]>>,
}

impl Download {
    pub fn of_text(name: impl Into<String>, media_type: &'static str, text: &str) -> Self {
        Self {
            name: name.into(),
            media_type,
            parts: vec![text.as_bytes().into()],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FocusTarget {
    Board,
    Editor,
    Prompt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timer {
    /// This search has lasted long enough for its result to be shown.
    SearchMayEnd(SearchId),
    /// This search was cancelled, and should have ended by now.
    SearchOverdue(SearchId),
    /// A game's clock shows another second. Such timers are numbered.
    ClockTick(u64),
    LiveTick,
    LiveWatch,
    RetrySaving,
    SessionPauseOver,
}

/// Each has a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Stone,
    /// A table has begun to wait for the player.
    Call,
    /// Another of a clock's last seconds has gone.
    Tick,
    Win,
    /// The game has ended, and nobody here has won.
    End,
}
