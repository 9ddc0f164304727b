//! The list of stored documents, and what can be done from it.

use super::{Arrival, Library, LibraryEvent};
use crate::app::preview::Progress;
use crate::app::storage::{
    DocumentId, Listed, OpenDocument, RawFacts, Revision, StorageRequest, StoredDocument, Summary,
    Unavailable,
};
use crate::app::{Document, Download, Effect, Facts, Outbox, ScreenAction};
use crate::text;

#[derive(Clone, Debug)]
pub enum LibraryAction {
    Open(DocumentId),
    Rename(DocumentId, String),
    Delete(DocumentId),
    /// Downloads a save as it is, readable or not.
    Rescue(DocumentId),
}

impl<F: Facts> Listed<F> {
    pub fn is_finished(&self) -> bool {
        let progress = self
            .summary
            .as_ref()
            .and_then(|summary| summary.facts.preview()?.progress.as_ref());
        matches!(
            progress,
            Some(Progress::Won(_) | Progress::TeamWon(_) | Progress::Drawn)
        )
    }

    /// An untouched board is stored only so that Undo can return to it.
    fn is_worth_listing(&self) -> bool {
        let summary = self.summary.as_ref();
        let is_touched = summary.is_none_or(|summary| !summary.blank || !summary.title.is_empty());
        is_touched || self.id.table().is_some()
    }

    fn saved_at(&self) -> u64 {
        let summary = self.summary.as_ref();
        summary.map_or(u64::MAX, |summary| summary.saved_at as u64)
    }
}

impl<D: Document> Library<D> {
    pub(in crate::app) fn update(&mut self, action: LibraryAction, out: &mut Outbox) {
        match action {
            LibraryAction::Open(id) => {
                out.show(ScreenAction::CloseDialog);
                self.open_by_id(id, Arrival::Chosen, out);
            }
            LibraryAction::Rename(id, title) => self.rename(id, title, out),
            LibraryAction::Delete(id) => self.delete(id, out),
            LibraryAction::Rescue(id) => out.request(StorageRequest::RescueDocument(id)),
        }
    }

    /// `None` until storage has answered.
    pub fn listing(&self) -> Option<&[Listed<D::Facts>]> {
        self.listing.as_deref()
    }

    pub fn listed(&self, id: &DocumentId) -> Option<&Listed<D::Facts>> {
        self.listing()?.iter().find(|listed| listed.id == *id)
    }

    /// Whether the listing lacks the stored documents, because storage could not be read.
    pub fn is_listing_incomplete(&self) -> bool {
        self.is_listing_incomplete
    }

    pub fn was_found_unreadable(&self, id: &DocumentId) -> bool {
        self.unreadable.contains(id)
    }

    pub(in crate::app) fn request_listing(&mut self, out: &mut Outbox) {
        self.listing = None;
        out.request(StorageRequest::ListDocuments);
    }

    /// Lists the stored documents, and those that are only in memory.
    pub(super) fn on_listing(
        &mut self,
        stored: Result<Vec<Listed<RawFacts>>, Unavailable>,
        now: f64,
    ) {
        self.is_listing_incomplete = stored.is_err();
        let mut all = stored.unwrap_or_default();
        for unsaved in self.unsaved_documents() {
            all.retain(|listed| listed.id != unsaved.id);
            all.push(Listed {
                id: unsaved.id.clone(),
                summary: Some(Summary::of(&unsaved.document, now)),
            });
        }
        let read = |Listed { id, summary }| Listed {
            id,
            summary: summary.and_then(Summary::read),
        };
        let mut listing: Vec<Listed<D::Facts>> = all.into_iter().map(read).collect();
        listing.retain(Listed::is_worth_listing);
        listing.sort_unstable_by_key(|listed| std::cmp::Reverse(listed.saved_at()));
        self.listing = Some(listing);
    }

    fn rename(&mut self, id: DocumentId, title: String, out: &mut Outbox) {
        let listed = self
            .listing
            .iter_mut()
            .flatten()
            .find(|listed| listed.id == id);
        if let Some(summary) = listed.and_then(|listed| listed.summary.as_mut()) {
            summary.title = title.clone();
        }
        let is_own = |open: &&mut OpenDocument<_>| open.id == id && !open.is_taken_over;
        if let Some(open) = self.in_memory_mut().find(is_own) {
            open.document.set_title(title);
            return open.mark_unsaved();
        }
        let revision = Revision::random(&mut out.random);
        out.request(StorageRequest::RenameDocument {
            id,
            title,
            revision,
        });
    }

    fn delete(&mut self, id: DocumentId, out: &mut Outbox) {
        self.events.push_back(LibraryEvent::Deleted {
            id: id.clone(),
            was_finished: self.listed(&id).is_some_and(Listed::is_finished),
        });
        self.forget(&id);
        if let Some(listing) = &mut self.listing {
            listing.retain(|listed| listed.id != id);
        }
        if id == self.open.id {
            self.replace_open_with(self.document().blank(), out);
            self.edit(out);
        }
        out.request(StorageRequest::DeleteDocument(id));
    }
}

pub(super) fn download_rescued(stored: Option<StoredDocument>, out: &mut Outbox) {
    let Some(StoredDocument { head, chunks }) = stored else {
        return out.report(text::save_is_gone());
    };
    let contents = format!("{head}\n{}", chunks.concat());
    out.emit(Effect::Download(Download::of_text(
        "filotto-save.txt",
        "text/plain",
        &contents,
    )));
}
