//! Writes whichever documents have changed, and takes storage's replies.

use super::listing::download_rescued;
use super::{Arrival, Library, LibraryEvent};
use crate::app::storage::{
    Bookmark, DocumentId, LibraryReply, OpenDocument, Resolution, Revision, ShownStep,
    StorageRequest, TabSession, Unavailable, WriteOutcome,
};
use crate::app::viewport::View;
use crate::app::work::{Unfinished, Work};
use crate::app::{Document, Facts, Outbox};
use crate::play::history::record::VERSION;
use crate::text;

impl<D: Document> Library<D> {
    /// Takes up where a session left off. `unsaved` are the documents of the journals.
    pub(in crate::app) fn restore<S>(
        &mut self,
        session: &TabSession<S>,
        unsaved: Vec<OpenDocument<D>>,
        out: &mut Outbox,
    ) {
        self.is_restored = true;
        self.parked = unsaved;
        self.earlier = session.earlier.clone();
        self.later = session.later.clone();
        if D::SOLE_ID.is_some() {
            // A session has another id only if the stored document could not be read.
            // The stand-in has the usual id already. What the journals hold is stored first, and so merged.
            let id = session.document.clone().unwrap_or(self.open.id.clone());
            self.await_stored(id, Arrival::REPLACEMENT);
        } else if let Some(id) = session.document.clone() {
            let bookmark = Bookmark {
                shown: session.shown,
                view: session.view,
            };
            self.open_by_id(id, Arrival::Replacement(bookmark), out);
        }
    }

    pub(in crate::app) fn is_restored(&self) -> bool {
        self.is_restored
    }

    /// A step that a script is still making has no position to return to.
    pub(in crate::app) fn session<S>(
        &self,
        view: View,
        is_step_made: bool,
        settings: S,
    ) -> TabSession<S> {
        // The empty board that stands in for a document being restored must not take its place.
        let (id, bookmark) = self.being_restored().unwrap_or_else(|| {
            let shown = is_step_made.then(|| ShownStep::of(self.document()));
            (
                &self.open.id,
                Bookmark {
                    shown,
                    view: Some(view),
                },
            )
        });
        TabSession {
            version: VERSION,
            saved_at: 0.0,
            played_at: Some(self.played_at),
            document: Some(id.clone()),
            shown: bookmark.shown,
            view: bookmark.view,
            earlier: self.earlier.clone(),
            later: self.later.clone(),
            settings,
        }
    }

    pub fn unsaved_documents(&self) -> impl Iterator<Item = &OpenDocument<D>> {
        let in_memory = self.parked.iter().chain([&self.open]);
        in_memory.filter(|open| !open.is_saved())
    }

    pub(in crate::app) fn is_saving_failing(&self) -> bool {
        self.unsaved_documents().any(OpenDocument::is_failing)
    }

    /// The open document waits until its step is made.
    pub(in crate::app) fn save_changes(&mut self, is_step_made: bool, out: &mut Outbox) {
        let open = is_step_made.then_some(&mut self.open);
        for document in self.parked.iter_mut().chain(open) {
            if let Some(write) = document.start_write(&mut out.random, out.now) {
                out.request(StorageRequest::WriteDocument(write));
            }
        }
        self.request_awaited_document(out);
    }

    pub(in crate::app) fn retry_saving(&mut self) {
        self.in_memory_mut().for_each(OpenDocument::retry);
    }

    /// Another tab may have stored the open document while this one was not in use.
    pub(in crate::app) fn look_for_news(&self, out: &mut Outbox) {
        if let Some(revision) = self.open.revision_to_check() {
            out.request(StorageRequest::ReadNewerDocument(
                self.open.id.clone(),
                revision,
            ));
        }
    }

    pub(in crate::app) fn on_reply(&mut self, reply: LibraryReply, out: &mut Outbox) {
        match reply {
            LibraryReply::Read(id, stored) => self.on_document_read(&id, stored, out),
            LibraryReply::NewerRead(replaced, Ok(Some(theirs)))
                if self.open.revision_to_check() == Some(replaced) =>
            {
                self.open.note_conflict(theirs)
            }
            // The next write finds out whatever this has not.
            LibraryReply::NewerRead(..) => {}
            LibraryReply::Written(revision, outcome) => self.on_written(revision, outcome),
            LibraryReply::Listed(listing) => self.on_listing(listing, out.now),
            LibraryReply::Rescued(Ok(stored)) => download_rescued(stored, out),
            LibraryReply::RenamedOrDeleted(Ok(())) => {}
            LibraryReply::Rescued(Err(Unavailable))
            | LibraryReply::RenamedOrDeleted(Err(Unavailable)) => {
                out.report(text::storage_refused());
            }
        }
    }

    fn on_written(&mut self, revision: Revision, result: Result<WriteOutcome, Unavailable>) {
        // It is no longer in memory if it has been deleted.
        let Some(open) = self.in_memory_mut().find(|open| open.has_sent(revision)) else {
            return;
        };
        match result {
            Ok(WriteOutcome::Written) => open.note_written(),
            Ok(WriteOutcome::Conflict(theirs)) => open.note_conflict(theirs),
            Err(Unavailable) => open.note_write_failed(),
        }
        self.parked.retain(|parked| !parked.is_saved());
    }

    /// Does a little toward resolving a conflict with another tab.
    pub(in crate::app) fn advance_conflicts(&mut self, out: &mut Outbox) -> Work {
        let is_parked = self.parked.iter().any(OpenDocument::is_in_conflict);
        let Some(open) = self.in_memory_mut().find(|open| open.is_in_conflict()) else {
            return Ok(());
        };
        let resolution = open.advance_conflict().ok_or(Unfinished)?;
        // The result of a merge has yet to be written.
        if !matches!(resolution, Resolution::CaughtUp | Resolution::Ignored) {
            open.mark_unsaved();
        }
        match resolution {
            Resolution::TheirsTaken | Resolution::CaughtUp if !is_parked => {
                self.events.push_back(LibraryEvent::Updated)
            }
            Resolution::TheirsTaken
            | Resolution::CaughtUp
            | Resolution::OursKept
            | Resolution::Ignored => {}
            Resolution::Diverged(position) => {
                let old_id = open.id.clone();
                let new_id = old_id.of_copy(position);
                open.become_copy(new_id.clone());
                if !open.is_taken_over {
                    self.follow_new_id(&old_id, &new_id);
                }
                out.remark(text::saved_as_copy(D::Facts::list_name()));
            }
        }
        Err(Unfinished)
    }

    fn follow_new_id(&mut self, old: &DocumentId, new: &DocumentId) {
        let later_ids = self.later.iter_mut().map(|later| &mut later.id);
        for id in self
            .earlier
            .iter_mut()
            .chain(later_ids)
            .filter(|id| *id == old)
        {
            *id = new.clone();
        }
    }
}
