//! A document in memory, and how it stands with storage.

use super::details::Details;
use super::request::DocumentWrite;
use super::save_state::SaveState;
use super::{DocumentId, Head, Revision, StoredLoader, Summary};
use crate::app::{Document, Form};
use crate::play::Chunk;
use crate::play::history::record::VERSION;

pub struct OpenDocument<D: Document> {
    pub document: D,
    pub id: DocumentId,
    /// Whether its players came with a file or a link, and so should not move on to the next game.
    pub has_guests: bool,
    /// Whether it comes from another tab's journal. It may be out of date, so it is only stored,
    /// and never opened from memory.
    pub is_taken_over: bool,
    pub(super) save_state: SaveState,
    /// What storage held when this tab last read or wrote it.
    pub(super) base: Base,
    pub(super) write: Option<Write<D>>,
}

/// One version of a document, as far as a later write needs to know it.
pub(super) struct Base {
    /// `None` if it has not been stored.
    pub revision: Option<Revision>,
    /// `None` if they are not known.
    pub details: Option<Details>,
    pub chunks: Vec<Chunk>,
}

/// A write that has not ended.
pub(super) enum Write<D: Document> {
    /// With what will be the base if it works.
    Sent(Base),
    /// With the other tab's version, unless that cannot be read.
    InConflict(Option<StoredLoader<D>>),
}

impl Base {
    pub fn of(document: &impl Document, revision: Option<Revision>) -> Self {
        Self {
            revision,
            details: Some(Details::of(document)),
            chunks: document.chunks(),
        }
    }

    /// One of which only the revision is known.
    pub fn unknown(revision: Option<Revision>) -> Self {
        Self {
            revision,
            details: None,
            chunks: Vec::new(),
        }
    }
}

impl<D: Document> OpenDocument<D> {
    /// One that is stored only once something is done to it.
    pub fn new(id: DocumentId, document: D) -> Self {
        Self {
            document,
            id,
            has_guests: false,
            is_taken_over: false,
            save_state: SaveState::default(),
            base: Base::unknown(None),
            write: None,
        }
    }

    /// One that storage may have already, under this id.
    pub fn known_as(id: DocumentId, document: D) -> Self {
        let mut known = Self::new(id.clone(), document);
        known.identify_as(id);
        known
    }

    /// One that has just been read from storage.
    pub fn stored(id: DocumentId, document: D, revision: Revision) -> Self {
        Self {
            base: Base::of(&document, Some(revision)),
            ..Self::new(id, document)
        }
    }

    /// Gives a document that was never stored an id that storage may have already. Its title,
    /// players and later steps there are then kept.
    pub fn identify_as(&mut self, id: DocumentId) {
        self.id = id;
        self.base.details = Some(Details::without_position(&self.document));
    }

    pub fn mark_unsaved(&mut self) {
        self.save_state.note_change();
    }

    pub fn is_saved(&self) -> bool {
        self.save_state.is_saved()
    }

    pub fn is_failing(&self) -> bool {
        self.save_state.is_failing()
    }

    /// Whether it is only a stand-in, like the empty board that a first visit starts with.
    pub fn is_unused(&self) -> bool {
        !self.was_ever_stored() && self.is_saved()
    }

    pub fn was_ever_stored(&self) -> bool {
        self.base.revision.is_some()
    }

    /// Starts a write, if one is needed and none is under way.
    pub fn start_write(&mut self, random: &mut fastrand::Rng, now: f64) -> Option<DocumentWrite> {
        if self.write.is_some() || !self.save_state.needs_write() {
            return None;
        }
        let revision = Revision::random(random);
        let sent = Base::of(&self.document, Some(revision));
        let pairs = sent.chunks.iter().zip(&self.base.chunks);
        let write = DocumentWrite {
            id: self.id.clone(),
            expected: self.base.revision,
            head: Head {
                version: VERSION,
                revision,
                summary: Summary::of(&self.document, now),
                has_guests: self.has_guests,
                record: self.document.to_json(Form::Outline),
            },
            chunks: sent.chunks.clone(),
            chunks_unchanged: pairs
                .take_while(|(new, old)| Chunk::ptr_eq(new, old))
                .count(),
        };
        self.save_state.start_write();
        self.write = Some(Write::Sent(sent));
        Some(write)
    }

    /// Has a write that has failed tried again.
    pub fn retry(&mut self) {
        if self.write.is_none() {
            self.save_state.retry();
        }
    }

    pub fn has_sent(&self, revision: Revision) -> bool {
        matches!(&self.write, Some(Write::Sent(sent)) if sent.revision == Some(revision))
    }

    pub fn note_written(&mut self) {
        if let Some(Write::Sent(sent)) = self.write.take() {
            self.base = sent;
            self.save_state.note_success();
        }
    }

    pub fn note_write_failed(&mut self) {
        self.write = None;
        self.save_state.note_failure();
    }
}
