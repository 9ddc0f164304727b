//! The list of stored documents, and what can be done from it.

use super::Arrival;
use crate::app::FactsOf;
use crate::app::live::LiveAction;
use crate::app::storage::{
    DocumentId, OpenDocument, Revision, StorageRequest, StoredDocument, Summary, Unavailable,
};
use crate::app::{Document, Download, Effect, Model, Page};
use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub struct Listed<Facts> {
    pub id: DocumentId,
    /// `None` if the save cannot be read.
    pub summary: Option<Summary<Facts>>,
}

#[derive(Clone, Debug)]
pub enum LibraryAction {
    Open(DocumentId),
    Rename(DocumentId, String),
    Delete(DocumentId),
    /// Downloads a save as it is, readable or not.
    Rescue(DocumentId),
}

impl<Facts> Listed<Facts> {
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

impl<P: Page> Model<P> {
    pub(in crate::app) fn update_library(&mut self, action: LibraryAction) {
        match action {
            LibraryAction::Open(id) => self.unless_busy(|model| {
                model.dialog = None;
                model.open_by_id(id, Arrival::Chosen);
            }),
            LibraryAction::Rename(id, title) => self.rename(id, title),
            LibraryAction::Delete(id) => self.unless_busy(|model| model.delete(id)),
            LibraryAction::Rescue(id) => self.request(StorageRequest::RescueDocument(id)),
        }
    }

    pub(in crate::app) fn request_listing(&mut self) {
        self.library.listing = None;
        self.request(StorageRequest::ListDocuments);
    }

    /// Lists the stored documents, and those that are only in memory.
    pub(in crate::app) fn on_listing(
        &mut self,
        stored: Result<Vec<Listed<FactsOf<P>>>, Unavailable>,
    ) {
        self.library.is_listing_incomplete = stored.is_err();
        let mut listing = stored.unwrap_or_default();
        for unsaved in self.documents_in_memory().filter(|open| !open.is_saved()) {
            listing.retain(|listed| listed.id != unsaved.id);
            listing.push(Listed {
                id: unsaved.id.clone(),
                summary: Some(Summary::of(&unsaved.document, self.now)),
            });
        }
        listing.retain(Listed::is_worth_listing);
        listing.sort_unstable_by_key(|listed| std::cmp::Reverse(listed.saved_at()));
        self.library.listing = Some(listing);
    }

    fn rename(&mut self, id: DocumentId, title: String) {
        let mut listing = self.library.listing.iter_mut().flatten();
        let listed = listing.find(|listed| listed.id == id);
        if let Some(summary) = listed.and_then(|listed| listed.summary.as_mut()) {
            summary.title = title.clone();
        }
        let is_own = |open: &&mut OpenDocument<_>| open.id == id && !open.is_taken_over;
        if let Some(open) = self.documents_in_memory_mut().find(is_own) {
            open.document.set_title(title);
            return open.mark_unsaved();
        }
        let revision = Revision::random(&mut self.random);
        self.request(StorageRequest::RenameDocument {
            id,
            title,
            revision,
        });
    }

    fn delete(&mut self, id: DocumentId) {
        if let Some(table) = id.table() {
            P::on_live(self, LiveAction::Leave(table.into()));
        }
        self.library.forget(&id);
        if let Some(listing) = &mut self.library.listing {
            listing.retain(|listed| listed.id != id);
        }
        if id == self.open.id {
            let blank_id = DocumentId::random(&mut self.random);
            let blank = OpenDocument::new(blank_id, self.document().blank());
            self.arrive(blank, Arrival::REPLACEMENT);
            self.note_change();
        }
        self.request(StorageRequest::DeleteDocument(id));
    }

    pub(in crate::app) fn on_document_rescued(&mut self, stored: Option<StoredDocument>) {
        let Some(StoredDocument { head, chunks }) = stored else {
            return self.report(text::save_is_gone());
        };
        let contents = format!("{head}\n{}", chunks.concat());
        let download = Download::of_text("filotto-save.txt", "text/plain", &contents);
        self.emit(Effect::Download(download));
    }
}
