//! Reading a document from storage, a file or a link, a little at a time.

use super::{Arrival, Library};
use crate::app::FactsOf;
use crate::app::document::Loader;
use crate::app::storage::{
    Bookmark, DocumentId, OpenDocument, StorageRequest, StoredDocument, StoredLoader, Unavailable,
};
use crate::app::work::{Unfinished, Work};
use crate::app::{Document, Facts, Model, Page};
use crate::text;

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub(super) enum Opening<D> {
    Stored {
        id: DocumentId,
        arrival: Arrival,
        stage: Stage<D>,
    },
    /// From a file or a link.
    Brought(Box<dyn Loader<D>>),
}

pub(super) enum Stage<D> {
    /// What another tab's journal has of it must be stored first.
    Waiting,
    Requested,
    Replaying(StoredLoader<D>),
}

impl<D: Document> Library<D> {
    pub fn is_opening(&self) -> bool {
        self.opening.is_some()
    }

    /// Whether it waits for storage to hand a document over.
    pub fn is_reading(&self) -> bool {
        matches!(
            self.opening,
            Some(Opening::Stored {
                stage: Stage::Waiting | Stage::Requested,
                ..
            })
        )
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
    pub(in crate::app) fn being_restored(&self) -> Option<(&DocumentId, Bookmark)> {
        match &self.opening {
            Some(Opening::Stored {
                id,
                arrival: Arrival::Replacement(bookmark),
                ..
            }) => Some((id, *bookmark)),
            _ => None,
        }
    }
}

impl<P: Page> Model<P> {
    pub(in crate::app) fn open_by_id(&mut self, id: DocumentId, arrival: Arrival) {
        if let Some(parked) = self.library.take_parked(&id) {
            self.arrive(parked, arrival);
        } else if id != self.open.id {
            let stage = Stage::Waiting;
            self.library.opening = Some(Opening::Stored { id, arrival, stage });
        }
    }

    /// Opens a live game at once, as an empty stand-in if need be. What is stored of it then takes
    /// the stand-in's place, unless the server has been quicker.
    pub(in crate::app) fn open_stored_or_stand_in(&mut self, id: DocumentId) {
        if let Some(parked) = self.library.take_parked(&id) {
            return self.arrive(parked, Arrival::Chosen);
        }
        let stand_in = OpenDocument::awaited(id.clone(), P::Document::first());
        self.arrive(stand_in, Arrival::Chosen);
        self.library.opening = Some(Opening::Stored {
            id,
            arrival: Arrival::REPLACEMENT,
            stage: Stage::Waiting,
        });
    }

    /// Asks storage for the document that is to be opened, once nothing holds that back.
    pub(in crate::app) fn request_awaited_document(&mut self) {
        let Some(Opening::Stored {
            id,
            stage: stage @ Stage::Waiting,
            ..
        }) = &mut self.library.opening
        else {
            return;
        };
        let is_being_stored = |parked: &OpenDocument<_>| parked.id == *id && !parked.is_failing();
        if !self.library.parked.iter().any(is_being_stored) {
            *stage = Stage::Requested;
            let request = StorageRequest::ReadDocument(id.clone());
            self.request(request);
        }
    }

    pub(in crate::app) fn open_record(&mut self, json: &str) {
        self.start_opening(P::Document::load(json, Vec::new()));
    }

    /// Starts opening what was brought, or says why it cannot be.
    pub(in crate::app) fn start_opening(
        &mut self,
        loader: Result<Box<dyn Loader<P::Document>>, String>,
    ) {
        match loader {
            Ok(loader) => {
                if self.has_long_job() {
                    self.stop();
                }
                self.dialog = None;
                self.library.opening = Some(Opening::Brought(loader));
            }
            Err(why) => self.report(text::cannot_open(why)),
        }
    }

    pub(in crate::app) fn cancel_opening(&mut self) {
        // A document whose restoring is cut short is still one Undo away.
        if let Some((id, _)) = self.library.being_restored() {
            self.library.earlier.push(id.clone());
        }
        self.library.opening = None;
    }

    pub(in crate::app) fn on_document_read(
        &mut self,
        read_id: &DocumentId,
        stored: Result<Option<StoredDocument>, Unavailable>,
    ) {
        let is_awaited = |opening: &mut Opening<_>| match opening {
            Opening::Stored { id, stage, .. } => id == read_id && matches!(stage, Stage::Requested),
            Opening::Brought(_) => false,
        };
        let Some(Opening::Stored { id, arrival, .. }) = self.library.opening.take_if(is_awaited)
        else {
            return;
        };
        match stored.map(|stored| stored.map(StoredDocument::load)) {
            Ok(Some(Ok(loader))) => {
                let stage = Stage::Replaying(loader);
                self.library.opening = Some(Opening::Stored { id, arrival, stage });
            }
            Ok(Some(Err(why))) => self.report_unreadable(id, &why),
            Ok(None) | Err(Unavailable) if id == self.open.id => {}
            Ok(None) => self.on_document_missing(&id, arrival),
            Err(Unavailable) => {
                if let Arrival::Replacement(_) = arrival {
                    self.library.earlier.push(id);
                }
                self.report(text::storage_refused());
            }
        }
    }

    fn on_document_missing(&mut self, id: &DocumentId, arrival: Arrival) {
        self.library.forget(id);
        let Arrival::Replacement(bookmark) = arrival else {
            return self.report(text::save_is_gone());
        };
        // A document that was never touched, or that a script was still making, was not stored.
        match self.library.earlier.pop() {
            Some(earlier) => self.open_by_id(earlier, Arrival::REPLACEMENT),
            None => P::on_arrival(self, Arrival::Replacement(bookmark)),
        }
    }

    /// Replays a little of the document that is being opened.
    pub(in crate::app) fn advance_opening(&mut self) -> Work {
        match &mut self.library.opening {
            None
            | Some(Opening::Stored {
                stage: Stage::Waiting | Stage::Requested,
                ..
            }) => return Ok(()),
            Some(Opening::Brought(loader)) => {
                if let Some(loaded) = loader.advance().transpose() {
                    self.library.opening = None;
                    match loaded {
                        Ok(document) => self.open_brought(document),
                        Err(why) => self.report(text::cannot_open(why)),
                    }
                }
            }
            Some(Opening::Stored {
                id,
                arrival,
                stage: Stage::Replaying(loader),
            }) => {
                if let Some(loaded) = loader.advance().transpose() {
                    let id = id.clone();
                    let arrival = *arrival;
                    let revision = loader.revision;
                    let has_guests = loader.has_guests;
                    self.library.opening = None;
                    match loaded {
                        Ok(_) if id == self.open.id && !self.open.is_unused() => {}
                        Ok(document) => {
                            let mut stored = OpenDocument::stored(id, document, revision);
                            stored.has_guests = has_guests;
                            self.arrive(stored, arrival);
                        }
                        Err(why) => self.report_unreadable(id, &why),
                    }
                }
            }
        }
        Err(Unfinished)
    }

    fn report_unreadable(&mut self, id: DocumentId, why: &str) {
        self.library.forget(&id);
        self.library.unreadable.push(id);
        self.report(text::unreadable_save(why, FactsOf::<P>::list_name()));
    }
}
