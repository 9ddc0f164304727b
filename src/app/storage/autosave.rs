//! Writes whatever has changed after each action, and tries again what has failed.

use super::journal::JournalStamp;
use super::request::{SessionWrite, WriteOutcome};
use super::save_state::SaveState;
use super::session::{ShownStep, TabSession};
use super::{Bookmark, NamedText, Revision, StorageReply, StorageRequest, Tab, Unavailable};
use crate::app::FactsOf;
use crate::app::{Effect, Model, Page, Timer};
use crate::play::history::record::{VERSION, to_json};
use crate::text;

/// The pause after writing the session, which changes with every pixel of a drag.
const SESSION_PAUSE_MS: u32 = 100;
/// The wait before a failed write is tried again doubles from the first to the longest.
const FIRST_RETRY_MS: u32 = 1000;
const LONGEST_RETRY_MS: u32 = 60_000;

#[derive(Default)]
pub struct Autosave<P: Page> {
    pub(super) tab: Tab,
    /// Nothing is written until the stored session has been read.
    pub(super) has_read_session: bool,
    /// Whether that failed, and nobody has been told yet.
    pub(super) was_session_unreadable: bool,
    pub(super) played_at: f64,
    /// As they were after the last action.
    pub(super) session: TabSession<P::Settings>,
    pub(super) texts: Vec<NamedText>,
    pub(super) session_state: SaveState,
    pub(super) stored_texts: Vec<NamedText>,
    /// The texts of the write that is under way.
    sent_texts: Option<Vec<NamedText>>,
    is_pausing: bool,
    /// How many times in a row a retry has been set, and whether one is waiting.
    retries: u32,
    is_retry_set: bool,
    pub(super) journal: JournalStamp,
}

impl<P: Page> Autosave<P> {
    pub fn has_read_session(&self) -> bool {
        self.has_read_session
    }

    /// The names of the texts that are new, changed or gone since the last write.
    pub(super) fn changed_texts(&self) -> Vec<String> {
        let new = self
            .texts
            .iter()
            .filter(|text| !self.stored_texts.contains(text));
        let is_gone = |stored: &&NamedText| self.texts.iter().all(|text| text.name != stored.name);
        let gone = self.stored_texts.iter().filter(is_gone);
        new.chain(gone).map(|text| text.name.clone()).collect()
    }

    pub fn note_play(&mut self, now: f64) {
        self.played_at = now;
    }
}

impl<P: Page> Model<P> {
    /// Whether storage has handed over what the page should show.
    pub fn is_ready_to_show(&self) -> bool {
        self.autosave.has_read_session && !self.library.is_reading()
    }

    pub fn has_unsaved_documents(&self) -> bool {
        self.documents_in_memory().any(|open| !open.is_saved())
    }

    /// Whether storage holds all that the page shows.
    pub fn is_saved(&self) -> bool {
        !self.has_long_job()
            && !self.has_unsaved_documents()
            && self.autosave.session_state.is_saved()
    }

    pub fn is_saving_failing(&self) -> bool {
        let mut documents = self.documents_in_memory();
        self.autosave.session_state.is_failing() || documents.any(|open| open.is_failing())
    }

    /// The open document must be stored again, and this tab is now the one that was played in last.
    pub(in crate::app) fn note_change(&mut self) {
        self.open.mark_unsaved();
        self.autosave.note_play(self.now);
    }

    /// The open document has a new step, so Redo no longer leads to other documents.
    pub(in crate::app) fn note_new_step(&mut self) {
        self.note_change();
        self.library.forget_later();
    }

    pub(in crate::app) fn request(&mut self, request: StorageRequest<FactsOf<P>>) {
        self.emit(Effect::Storage(request));
    }

    pub(in crate::app) fn request_other_texts(&mut self) {
        let tab = self.autosave.tab.id.clone();
        self.request(StorageRequest::ReadOtherTexts { tab });
    }

    pub(in crate::app) fn save_changes(&mut self) {
        if !self.autosave.has_read_session {
            return;
        }
        self.write_documents();
        self.request_awaited_document();
        self.note_session_changes();
        self.write_session();
        self.write_journal();
        self.set_retry_timer();
    }

    fn write_documents(&mut self) {
        let open = (!self.page.is_changing_document()).then_some(&mut self.open);
        let documents = self.library.parked.iter_mut().chain(open);
        let writes: Vec<_> = documents
            .filter_map(|open| open.start_write(&mut self.random, self.now))
            .collect();
        for write in writes {
            self.request(StorageRequest::WriteDocument(write));
        }
    }

    fn note_session_changes(&mut self) {
        let texts = self.page.texts();
        if texts != self.autosave.texts {
            self.autosave.texts = texts;
            self.autosave.note_play(self.now);
            self.autosave.session_state.note_change();
        }
        let session = self.current_session();
        if session != self.autosave.session {
            self.autosave.session = session;
            self.autosave.session_state.note_change();
        }
    }

    fn current_session(&self) -> TabSession<P::Settings> {
        // The empty board that stands in for a document being restored must not take its place.
        let (id, bookmark) = self.library.being_restored().unwrap_or_else(|| {
            // A step that a script is still making has no position to return to.
            let is_step_made = !self.page.is_changing_document();
            let bookmark = Bookmark {
                shown: is_step_made.then(|| ShownStep::of(self.document())),
                view: Some(self.view),
            };
            (&self.open.id, bookmark)
        });
        TabSession {
            version: VERSION,
            saved_at: 0.0,
            played_at: Some(self.autosave.played_at),
            document: Some(id.clone()),
            shown: bookmark.shown,
            view: bookmark.view,
            earlier: self.library.earlier.clone(),
            later: self.library.later.clone(),
            settings: self.page.settings(),
        }
    }

    fn write_session(&mut self) {
        let autosave = &mut self.autosave;
        let must_wait = autosave.sent_texts.is_some() || autosave.is_pausing;
        if must_wait || !autosave.session_state.needs_write() {
            return;
        }
        let session = TabSession {
            saved_at: self.now,
            ..autosave.session.clone()
        };
        let write = SessionWrite {
            tab: autosave.tab.id.clone(),
            session: to_json(&session),
            texts: autosave.texts.clone(),
            changed_texts: autosave.changed_texts(),
        };
        autosave.sent_texts = Some(autosave.texts.clone());
        autosave.session_state.start_write();
        self.request(StorageRequest::WriteSession(write));
    }

    /// Another tab may have cleared this one's session away, since it could not know that it is
    /// open.
    pub(in crate::app) fn write_session_again(&mut self) {
        self.autosave.session_state.note_change();
    }

    pub(in crate::app) fn end_session_pause(&mut self) {
        self.autosave.is_pausing = false;
    }

    fn set_retry_timer(&mut self) {
        if !self.is_saving_failing() {
            self.autosave.retries = 0;
        } else if !self.autosave.is_retry_set {
            let wait = FIRST_RETRY_MS.saturating_mul(2_u32.saturating_pow(self.autosave.retries));
            self.autosave.retries += 1;
            self.autosave.is_retry_set = true;
            self.set_timer(wait.min(LONGEST_RETRY_MS), Timer::RetrySaving);
        }
    }

    pub(in crate::app) fn retry_saving(&mut self) {
        self.autosave.is_retry_set = false;
        if self.autosave.sent_texts.is_none() {
            self.autosave.session_state.retry();
        }
        for open in self.documents_in_memory_mut() {
            if open.write.is_none() {
                open.save_state.retry();
            }
        }
    }

    pub(in crate::app) fn on_storage_reply(&mut self, reply: StorageReply<FactsOf<P>>) {
        match reply {
            StorageReply::SessionRead(Ok(stored)) => {
                let is_first_visit = stored.is_none() && self.autosave.tab.journal.is_none();
                self.restore_session(stored);
                if is_first_visit {
                    P::on_first_visit(self);
                }
            }
            StorageReply::SessionRead(Err(Unavailable)) => self.start_without_session(),
            StorageReply::SessionWritten(result) => self.on_session_written(result),
            StorageReply::OtherTextsRead(texts) => {
                self.page.take_other_texts(&texts.unwrap_or_default())
            }
            StorageReply::DocumentRead(id, stored) => self.on_document_read(&id, stored),
            StorageReply::DocumentWritten(revision, outcome) => {
                self.on_document_written(revision, outcome);
            }
            StorageReply::DocumentsListed(listing) => self.on_listing(listing),
            StorageReply::DocumentRescued(Ok(stored)) => self.on_document_rescued(stored),
            StorageReply::RenamedOrDeleted(Ok(())) => {}
            StorageReply::DocumentRescued(Err(Unavailable))
            | StorageReply::RenamedOrDeleted(Err(Unavailable)) => {
                self.report(text::storage_refused());
            }
        }
    }

    fn on_session_written(&mut self, result: Result<(), Unavailable>) {
        let autosave = &mut self.autosave;
        let sent_texts = autosave.sent_texts.take().unwrap_or_default();
        match result {
            Ok(()) => {
                autosave.stored_texts = sent_texts;
                autosave.session_state.note_success();
            }
            Err(Unavailable) => autosave.session_state.note_failure(),
        }
        autosave.is_pausing = true;
        self.set_timer(SESSION_PAUSE_MS, Timer::SessionPauseOver);
        // While writes fail too, their own notice says enough.
        if result.is_ok() && std::mem::take(&mut self.autosave.was_session_unreadable) {
            self.report(text::session_unread());
        }
    }

    fn on_document_written(
        &mut self,
        revision: Revision,
        result: Result<WriteOutcome, Unavailable>,
    ) {
        // It is no longer in memory if it has been deleted.
        let Some(open) = self
            .documents_in_memory_mut()
            .find(|open| open.has_sent(revision))
        else {
            return;
        };
        match result {
            Ok(WriteOutcome::Written) => open.note_written(),
            Ok(WriteOutcome::Conflict(theirs)) => open.note_conflict(theirs),
            Err(Unavailable) => open.note_write_failed(),
        }
        self.library.parked.retain(|parked| !parked.is_saved());
    }
}
