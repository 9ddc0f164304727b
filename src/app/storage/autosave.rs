//! Keeps a tab's session and its journal written, and brings them back when the tab starts.

use super::journal::{Journal, JournalStamp, fits_journal};
use super::save_state::SaveState;
use super::session::SessionWrite;
use super::{NamedText, OpenDocument, StorageRequest, StoredSession, Tab, TabSession, Unavailable};
use crate::app::{Document, Effect, Outbox, Timer};
use crate::play::history::record::{from_json, to_json};
use crate::text;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The pause after writing the session, which changes with every pixel of a drag.
const SESSION_PAUSE_MS: u32 = 100;
/// The wait before a failed write is tried again doubles from the first to the longest.
const FIRST_RETRY_MS: u32 = 1000;
const LONGEST_RETRY_MS: u32 = 60_000;

#[derive(Default)]
pub struct Autosave<Settings> {
    tab: Tab,
    /// Whether reading the session has failed, and nobody has been told yet.
    was_session_unreadable: bool,
    /// When a text was last changed, or else when the stored session was played in.
    played_at: f64,
    /// As they were after the last action.
    session: TabSession<Settings>,
    texts: Vec<NamedText>,
    session_state: SaveState,
    stored_texts: Vec<NamedText>,
    /// The texts of the write that is under way.
    sent_texts: Option<Vec<NamedText>>,
    is_pausing: bool,
    /// How many times in a row a retry has been set, and whether one is waiting.
    retries: u32,
    is_retry_set: bool,
    journal: JournalStamp,
}

/// What a tab had open, or else what was played last.
pub struct Restored<Settings, D: Document> {
    pub session: TabSession<Settings>,
    pub texts: Vec<NamedText>,
    /// Those of the journals, which have yet to be stored.
    pub documents: Vec<OpenDocument<D>>,
    pub is_own: bool,
    pub is_first_visit: bool,
}

impl<Settings: Clone + Default + PartialEq + Serialize + DeserializeOwned> Autosave<Settings> {
    pub fn start(&mut self, tab: Tab, out: &mut Outbox) {
        self.tab = tab.clone();
        out.request(StorageRequest::ReadSession(tab));
    }

    pub fn tab_id(&self) -> &str {
        &self.tab.id
    }

    pub fn restore<D: Document>(
        &mut self,
        stored: Result<Option<StoredSession>, Unavailable>,
    ) -> Restored<Settings, D> {
        let mut restored = Restored {
            session: TabSession::default(),
            texts: Vec::new(),
            documents: Vec::new(),
            is_own: false,
            is_first_visit: matches!(stored, Ok(None)) && self.tab.journal.is_none(),
        };
        match stored {
            Ok(Some(stored)) => {
                restored.session = from_json(&stored.session).unwrap_or_default();
                restored.texts = stored.texts;
                restored.is_own = stored.tab == self.tab.id;
            }
            Ok(None) => {}
            // It goes on under another id, so that a reload can still find the session that it has stored.
            Err(Unavailable) => {
                self.tab.id += "-unread";
                self.was_session_unreadable = true;
            }
        }
        // Texts that are taken over from another tab have yet to be stored as this one's.
        if restored.is_own {
            self.stored_texts = restored.texts.clone();
        }
        self.read_journals(&mut restored);
        self.played_at = restored
            .session
            .played_at
            .unwrap_or(restored.session.saved_at);
        restored
    }

    fn read_journals<D: Document>(&mut self, restored: &mut Restored<Settings, D>) {
        let read = |journal: String| from_json::<Journal<Settings>>(&journal).ok();
        if let Some(journal) = self.tab.journal.take().and_then(read) {
            restored.documents = journal.documents();
            restored.is_own = true;
            journal.update_texts(&mut restored.texts);
            if let Some(session) = journal.session {
                restored.session = session;
            }
        }
        for journal in self.tab.other_journals.drain(..).filter_map(read) {
            for mut document in journal.documents() {
                document.is_taken_over = true;
                restored.documents.push(document);
            }
        }
    }

    /// For the texts that a page has just restored.
    pub fn take_texts_as_unchanged(&mut self, texts: Vec<NamedText>) {
        self.texts = texts;
    }

    pub fn is_saved(&self) -> bool {
        self.session_state.is_saved()
    }

    pub fn is_failing(&self) -> bool {
        self.session_state.is_failing()
    }

    pub fn on_visibility(&mut self, is_hidden: bool) {
        if is_hidden {
            self.end_pause();
        } else {
            // Another tab may have cleared this one's session away, since it could not know that it is open.
            self.session_state.note_change();
        }
    }

    pub fn end_pause(&mut self) {
        self.is_pausing = false;
    }

    /// Takes the session and the texts as they are now, and writes them if they have changed.
    pub fn save(
        &mut self,
        mut session: TabSession<Settings>,
        texts: Vec<NamedText>,
        out: &mut Outbox,
    ) {
        if texts != self.texts {
            self.texts = texts;
            self.played_at = out.now;
            self.session_state.note_change();
        }
        session.played_at = Some(self.played_at.max(session.played_at.unwrap_or(0.0)));
        if session != self.session {
            self.session = session;
            self.session_state.note_change();
        }
        let must_wait = self.sent_texts.is_some() || self.is_pausing;
        if !must_wait && self.session_state.needs_write() {
            self.write_session(out);
        }
    }

    fn write_session(&mut self, out: &mut Outbox) {
        let session = TabSession {
            saved_at: out.now,
            ..self.session.clone()
        };
        out.request(StorageRequest::WriteSession(SessionWrite {
            tab: self.tab.id.clone(),
            session: to_json(&session),
            texts: self.texts.clone(),
            changed_texts: self.changed_texts(),
        }));
        self.sent_texts = Some(self.texts.clone());
        self.session_state.start_write();
    }

    /// The names of the texts that are new, changed or gone since the last write.
    fn changed_texts(&self) -> Vec<String> {
        let new = self
            .texts
            .iter()
            .filter(|text| !self.stored_texts.contains(text));
        let is_gone = |stored: &&NamedText| self.texts.iter().all(|text| text.name != stored.name);
        let gone = self.stored_texts.iter().filter(is_gone);
        new.chain(gone).map(|text| text.name.clone()).collect()
    }

    pub fn on_written(&mut self, result: Result<(), Unavailable>, out: &mut Outbox) {
        let sent_texts = self.sent_texts.take().unwrap_or_default();
        match result {
            Ok(()) => {
                self.stored_texts = sent_texts;
                self.session_state.note_success();
            }
            Err(Unavailable) => self.session_state.note_failure(),
        }
        self.is_pausing = true;
        out.set_timer(SESSION_PAUSE_MS, Timer::SessionPauseOver);
        // While writes fail too, their own notice says enough.
        if result.is_ok() && std::mem::take(&mut self.was_session_unreadable) {
            out.report(text::session_unread());
        }
    }

    pub fn write_journal<'a, D: Document>(
        &mut self,
        unsaved: impl Iterator<Item = &'a OpenDocument<D>>,
        out: &mut Outbox,
    ) {
        let documents = Vec::from_iter(unsaved.filter(|open| fits_journal(&open.document)));
        let session_changes = (!self.is_saved()).then(|| self.session_state.changes());
        let stamp = JournalStamp::new(&documents, session_changes);
        if stamp != self.journal {
            let has_unsaved = stamp != JournalStamp::default();
            let journal = || {
                Journal::new(
                    &documents,
                    self.session.clone(),
                    &self.texts,
                    self.changed_texts(),
                )
            };
            out.emit(Effect::Journal(has_unsaved.then(|| to_json(&journal()))));
            self.journal = stamp;
        }
    }

    /// One timer serves the session and the documents.
    pub fn set_retry_timer(&mut self, are_documents_failing: bool, out: &mut Outbox) {
        if !are_documents_failing && !self.is_failing() {
            self.retries = 0;
        } else if !self.is_retry_set {
            let wait = FIRST_RETRY_MS.saturating_mul(2_u32.saturating_pow(self.retries));
            self.retries += 1;
            self.is_retry_set = true;
            out.set_timer(wait.min(LONGEST_RETRY_MS), Timer::RetrySaving);
        }
    }

    pub fn retry(&mut self) {
        self.is_retry_set = false;
        if self.sent_texts.is_none() {
            self.session_state.retry();
        }
    }
}
