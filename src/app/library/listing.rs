//! The list of stored documents, and what can be done from it.

use super::{Arrival, Library, LibraryEvent};
use crate::app::preview::Progress;
use crate::app::storage::{
    DocumentId, Listed, Listing, OpenDocument, RawFacts, Revision, StorageRequest, StoredDocument,
    Summary, Unavailable, sort_newest_first,
};
use crate::app::{Document, Download, Effect, Facts, Outbox, ScreenAction};
use crate::text;

/// Where the list is among its pages.
#[derive(Default)]
pub(super) struct Pages {
    /// Where each page after the first starts, up to the shown one.
    starts: Vec<usize>,
    next_start: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum LibraryAction {
    ListOlder,
    ListNewer,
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
}

impl<D: Document> Library<D> {
    pub(in crate::app) fn update(&mut self, action: LibraryAction, out: &mut Outbox) {
        match action {
            LibraryAction::ListOlder => {
                self.pages.starts.extend(self.pages.next_start.take());
                self.request_page(out);
            }
            LibraryAction::ListNewer => {
                self.pages.starts.pop();
                self.pages.next_start = None;
                self.request_page(out);
            }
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

    /// Whether a live game is among the documents, even if it is too old to be listed.
    pub fn has_table(&self, table: &str) -> bool {
        let id = DocumentId::of_table(table);
        self.stored_tables.contains(&id) || self.listed(&id).is_some()
    }

    /// The listing's page, from 0.
    pub fn page(&self) -> usize {
        self.pages.starts.len()
    }

    pub fn has_older_page(&self) -> bool {
        self.pages.next_start.is_some()
    }

    pub fn was_found_unreadable(&self, id: &DocumentId) -> bool {
        self.unreadable.contains(id)
    }

    pub(in crate::app) fn request_listing(&mut self, out: &mut Outbox) {
        self.listing = None;
        self.pages = Pages::default();
        self.request_page(out);
    }

    fn request_page(&self, out: &mut Outbox) {
        let start = self.pages.starts.last().copied().unwrap_or(0);
        let open = self.open.id.clone();
        out.request(StorageRequest::ListDocuments { start, open });
    }

    /// Lists the stored documents, and those that are only in memory.
    pub(super) fn on_listing(&mut self, stored: Result<Listing, Unavailable>, now: f64) {
        self.is_listing_incomplete = stored.is_err();
        let stored = stored.unwrap_or_default();
        self.pages.next_start = stored.next_start;
        self.stored_tables = stored.tables;
        let mut all = stored.documents;
        // A live game may be waiting for its player, however old it is.
        let is_pressing = |listed: &Listed<RawFacts>| {
            listed.id == self.open.id || !Self::read(listed.clone()).is_finished()
        };
        all.extend(stored.older.into_iter().filter(is_pressing));
        for unsaved in self.unsaved_documents().filter(|_| self.page() == 0) {
            all.retain(|listed| listed.id != unsaved.id);
            all.push(Listed {
                id: unsaved.id.clone(),
                summary: Some(Summary::of(&unsaved.document, now)),
            });
        }
        all.retain(Listed::is_worth_listing);
        sort_newest_first(&mut all);
        self.listing = Some(all.into_iter().map(Self::read).collect());
    }

    fn read(Listed { id, summary }: Listed<RawFacts>) -> Listed<D::Facts> {
        let summary = summary.and_then(Summary::read);
        Listed { id, summary }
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
        // An older one takes its place.
        if self.has_older_page() {
            self.request_page(out);
        }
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
