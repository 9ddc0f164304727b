//! Reading a document from storage, a file or a link, a little at a time.

use super::{Arrival, Library, LibraryEvent, Opening, Stage};
use crate::app::document::Loader;
use crate::app::storage::{
    Bookmark, DocumentId, OpenDocument, StorageRequest, StoredDocument, Unavailable,
};
use crate::app::work::{Unfinished, Work};
use crate::app::{Document, Facts, Outbox, ScreenAction};
use crate::text;

impl<D: Document> Library<D> {
    /// Whether another document may be about to take the open one's place.
    pub fn is_opening(&self) -> bool {
        !self.is_restored || self.opening.is_some()
    }

    /// Whether storage has handed over what the page should show.
    pub fn is_ready_to_show(&self) -> bool {
        let is_reading = matches!(
            self.opening,
            Some(Opening::Stored {
                stage: Stage::Waiting | Stage::Requested,
                ..
            })
        );
        self.is_restored && !is_reading
    }

    /// How much of the document that is being opened has been replayed, from 0 to 1.
    pub fn opening_progress(&self) -> Option<f64> {
        match self.opening.as_ref()? {
            Opening::Stored {
                stage: Stage::Replaying(loader),
                ..
            } => Some(loader.progress()),
            Opening::Stored { .. } => None,
            Opening::Brought(loader) => Some(loader.progress()),
        }
    }

    /// The stored document that is about to take the place of the empty board.
    pub(super) fn being_restored(&self) -> Option<(&DocumentId, Bookmark)> {
        match &self.opening {
            Some(Opening::Stored {
                id,
                arrival: Arrival::Replacement(bookmark),
                ..
            }) => Some((id, *bookmark)),
            _ => None,
        }
    }

    pub(super) fn open_by_id(&mut self, id: DocumentId, arrival: Arrival, out: &mut Outbox) {
        if let Some(parked) = self.take_parked(&id) {
            self.arrive(parked, arrival, out);
        } else if id != self.open.id {
            self.await_stored(id, arrival);
        }
    }

    pub(super) fn await_stored(&mut self, id: DocumentId, arrival: Arrival) {
        let stage = Stage::Waiting;
        self.opening = Some(Opening::Stored { id, arrival, stage });
    }

    /// Opens a live game at once, as an empty stand-in if need be. What is stored of it then takes
    /// the stand-in's place, unless the server has been quicker.
    pub(in crate::app) fn open_stored_or_stand_in(&mut self, id: DocumentId, out: &mut Outbox) {
        if let Some(parked) = self.take_parked(&id) {
            self.arrive(parked, Arrival::Chosen, out);
        } else if id != self.open.id {
            self.arrive(
                OpenDocument::known_as(id.clone(), D::first()),
                Arrival::Chosen,
                out,
            );
            self.await_stored(id, Arrival::REPLACEMENT);
        }
    }

    /// Asks storage for the document that is to be opened, once nothing holds that back.
    pub(super) fn request_awaited_document(&mut self, out: &mut Outbox) {
        let Some(Opening::Stored {
            id,
            stage: stage @ Stage::Waiting,
            ..
        }) = &mut self.opening
        else {
            return;
        };
        let is_being_stored = |parked: &OpenDocument<_>| parked.id == *id && !parked.is_failing();
        if !self.parked.iter().any(is_being_stored) {
            *stage = Stage::Requested;
            out.request(StorageRequest::ReadDocument(id.clone()));
        }
    }

    /// For a file or a link.
    pub(in crate::app) fn start_opening(&mut self, loader: Box<dyn Loader<D>>, out: &mut Outbox) {
        out.show(ScreenAction::CloseDialog);
        self.opening = Some(Opening::Brought(loader));
    }

    pub(in crate::app) fn cancel_opening(&mut self) {
        // A document whose restoring is cut short is still one Undo away.
        if let Some((id, _)) = self.being_restored() {
            self.earlier.push(id.clone());
        }
        self.opening = None;
    }

    pub(super) fn on_document_read(
        &mut self,
        read_id: &DocumentId,
        stored: Result<Option<StoredDocument>, Unavailable>,
        out: &mut Outbox,
    ) {
        let is_awaited = |opening: &mut Opening<_>| match opening {
            Opening::Stored { id, stage, .. } => id == read_id && matches!(stage, Stage::Requested),
            Opening::Brought(_) => false,
        };
        let Some(Opening::Stored { id, arrival, .. }) = self.opening.take_if(is_awaited) else {
            return;
        };
        match stored.map(|stored| stored.map(StoredDocument::load)) {
            Ok(Some(Ok(loader))) => {
                let stage = Stage::Replaying(loader);
                self.opening = Some(Opening::Stored { id, arrival, stage });
            }
            Ok(Some(Err(why))) => self.report_unreadable(id, &why, out),
            Ok(None) | Err(Unavailable) if id == self.open.id => {}
            Ok(None) => self.on_document_missing(&id, arrival, out),
            Err(Unavailable) => {
                if let Arrival::Replacement(_) = arrival {
                    self.earlier.push(id);
                }
                out.report(text::storage_refused());
            }
        }
    }

    fn on_document_missing(&mut self, id: &DocumentId, arrival: Arrival, out: &mut Outbox) {
        self.forget(id);
        let Arrival::Replacement(_) = arrival else {
            return out.report(text::save_is_gone());
        };
        // A document that was never touched, or that a script was still making, was not stored.
        match self.earlier.pop() {
            Some(earlier) => self.open_by_id(earlier, Arrival::REPLACEMENT, out),
            None => self.events.push_back(LibraryEvent::Arrived(arrival)),
        }
    }

    /// Replays a little of the document that is being opened.
    pub(in crate::app) fn advance_opening(&mut self, out: &mut Outbox) -> Work {
        let advanced = match &mut self.opening {
            Some(Opening::Brought(loader)) => loader.advance(),
            Some(Opening::Stored {
                stage: Stage::Replaying(loader),
                ..
            }) => loader.advance(),
            _ => return Ok(()),
        };
        let loaded = advanced.transpose().ok_or(Unfinished)?;
        match (self.opening.take(), loaded) {
            (Some(Opening::Stored { id, .. }), Err(why)) => self.report_unreadable(id, &why, out),
            (_, Err(why)) => out.report(text::cannot_open(why)),
            (Some(Opening::Stored { id, .. }), Ok(_))
                if id == self.open.id && !self.open.is_unused() => {}
            (
                Some(Opening::Stored {
                    id,
                    arrival,
                    stage: Stage::Replaying(loader),
                }),
                Ok(document),
            ) => {
                let mut stored = OpenDocument::stored(id, document, loader.revision);
                stored.has_guests = loader.has_guests;
                self.arrive(stored, arrival, out);
            }
            (_, Ok(document)) => self.open_brought(document, out),
        }
        Err(Unfinished)
    }

    fn report_unreadable(&mut self, id: DocumentId, why: &str, out: &mut Outbox) {
        self.forget(&id);
        self.unreadable.push(id);
        out.report(text::unreadable_save(why, D::Facts::list_name()));
    }
}
