//! The open document among the others: which are still unsaved, and where Undo and Redo lead.

mod listing;
mod opening;

pub use listing::{LibraryAction, Listed};

use serde::{Deserialize, Serialize};

use super::storage::{Bookmark, DocumentId, OpenDocument};
use super::{Document, Facts, Model, Page};
use crate::play::history::StepId;
use crate::text;
use opening::Opening;

/// How many documents back Undo goes.
const EARLIER_KEPT: usize = 50;

pub struct Library<D: Document> {
    /// Documents that were left before they were safely stored.
    pub(super) parked: Vec<OpenDocument<D>>,
    /// The documents that Undo goes back to, the nearest last.
    pub(super) earlier: Vec<DocumentId>,
    /// The documents that Redo goes on to, the nearest last.
    pub(super) later: Vec<LaterDocument>,
    opening: Option<Opening<D>>,
    /// As it was when its dialog was opened, the newest first.
    pub listing: Option<Vec<Listed<D::Facts>>>,
    /// Whether it lacks the stored documents, because storage could not be read.
    pub is_listing_incomplete: bool,
    /// The documents that were found unreadable on opening.
    pub unreadable: Vec<DocumentId>,
}

/// Version 1 lists its fields by position, so their order must stay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LaterDocument {
    id: DocumentId,
    /// The step of the document before it from which Redo leads to it.
    from: StepId,
}

/// How a document comes to be the open one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    /// It was made, chosen or brought by the user.
    Chosen,
    Undo,
    Redo,
    /// In place of one that is dropped: at the start, or after a deletion.
    Replacement(Bookmark),
}

impl Arrival {
    pub const REPLACEMENT: Self = Self::Replacement(Bookmark {
        shown: None,
        view: None,
    });

    pub fn bookmark(self) -> Bookmark {
        match self {
            Self::Replacement(bookmark) => bookmark,
            _ => Bookmark::default(),
        }
    }
}

impl<D: Document> Default for Library<D> {
    fn default() -> Self {
        Self {
            parked: Vec::new(),
            earlier: Vec::new(),
            later: Vec::new(),
            opening: None,
            listing: None,
            is_listing_incomplete: false,
            unreadable: Vec::new(),
        }
    }
}

impl<D: Document> Library<D> {
    pub fn has_earlier(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn has_later_from(&self, step: StepId) -> bool {
        self.later.last().is_some_and(|later| later.from == step)
    }

    pub(super) fn forget_later(&mut self) {
        self.later.clear();
    }

    /// Drops every mention of a document.
    pub(super) fn forget(&mut self, id: &DocumentId) {
        self.parked.retain(|parked| parked.id != *id);
        self.earlier.retain(|earlier| earlier != id);
        self.later.retain(|later| later.id != *id);
    }

    pub(super) fn follow_new_id(&mut self, old: &DocumentId, new: &DocumentId) {
        let later_ids = self.later.iter_mut().map(|later| &mut later.id);
        for id in self.earlier.iter_mut().chain(later_ids) {
            if id == old {
                *id = new.clone();
            }
        }
    }

    fn take_parked(&mut self, id: &DocumentId) -> Option<OpenDocument<D>> {
        let is_wanted = |parked: &OpenDocument<D>| parked.id == *id && !parked.is_taken_over;
        let index = self.parked.iter().position(is_wanted)?;
        Some(self.parked.remove(index))
    }

    /// Notes where Undo and Redo lead, now that `arrived` is open in place of `left`.
    fn note_arrival(&mut self, arrival: Arrival, left: DocumentId, arrived: &OpenDocument<D>) {
        match arrival {
            Arrival::Chosen => {
                self.later.clear();
                self.earlier.retain(|earlier| *earlier != arrived.id);
                self.earlier.push(left);
                let excess = self.earlier.len().saturating_sub(EARLIER_KEPT);
                self.earlier.drain(..excess);
            }
            Arrival::Undo => {
                self.earlier.pop();
                let from = arrived.document.history().shown();
                self.later.push(LaterDocument { id: left, from });
            }
            Arrival::Redo => {
                self.later.pop();
                self.earlier.push(left);
            }
            Arrival::Replacement(_) => {}
        }
    }
}

impl<P: Page> Model<P> {
    pub(super) fn documents_in_memory(&self) -> impl Iterator<Item = &OpenDocument<P::Document>> {
        self.library.parked.iter().chain([&self.open])
    }

    pub(super) fn documents_in_memory_mut(
        &mut self,
    ) -> impl Iterator<Item = &mut OpenDocument<P::Document>> {
        self.library.parked.iter_mut().chain([&mut self.open])
    }

    /// Opens a document that has just been made here.
    pub(super) fn open_new(&mut self, document: P::Document) {
        let id = DocumentId::random(&mut self.random);
        self.arrive(OpenDocument::new(id, document), Arrival::Chosen);
        self.note_change();
    }

    /// Opens a document from a file or a link. If the same one was opened before, that comes back.
    pub(super) fn open_brought(&mut self, document: P::Document) {
        let id = DocumentId::of_content(&document);
        let position = document.history().shown_position();
        if id != self.open.id && id != DocumentId::of_content(self.document()) {
            self.open_by_content(document);
        }
        self.dialog = None;
        self.notice = None;
        if let Some(step) = self.document().history().find(position) {
            self.show_step(step);
        }
    }

    /// Opens a document under the id that its content implies, so that it is stored only once.
    pub(super) fn open_by_content(&mut self, document: P::Document) {
        let id = DocumentId::of_content(&document);
        if let Some(parked) = self.library.take_parked(&id) {
            return self.arrive(parked, Arrival::Chosen);
        }
        let mut brought = OpenDocument::new(id, document);
        brought.identify_by_content();
        brought.has_guests = true;
        self.arrive(brought, Arrival::Chosen);
        self.note_change();
    }

    /// Gives the open document, which a script has just made, the id of the last one made so.
    pub(super) fn identify_open_by_content(&mut self) {
        let id = DocumentId::of_content(self.document());
        // One that is parked may have unsaved steps of its own.
        let twin = self.library.parked.iter().find(|parked| parked.id == id);
        if twin.is_none_or(|twin| self.document().history().includes(twin.document.history())) {
            self.library.forget(&id);
            self.open.identify_by_content();
        }
    }

    pub(super) fn open_earlier_document(&mut self) {
        if let Some(id) = self.library.earlier.last() {
            self.open_by_id(id.clone(), Arrival::Undo);
        }
    }

    pub(super) fn open_later_document(&mut self) {
        if let Some(later) = self.library.later.last() {
            self.open_by_id(later.id.clone(), Arrival::Redo);
        }
    }

    /// Drops the open document, and goes back to the one before.
    pub(super) fn discard_open_document(&mut self) {
        let id = DocumentId::random(&mut self.random);
        self.arrive(
            OpenDocument::new(id, P::Document::first()),
            Arrival::REPLACEMENT,
        );
        if let Some(id) = self.library.earlier.pop() {
            self.open_by_id(id, Arrival::REPLACEMENT);
        }
    }

    fn arrive(&mut self, mut arrived: OpenDocument<P::Document>, arrival: Arrival) {
        P::before_leaving_step(self);
        self.cancel_search();
        if let Some(shown) = arrival.bookmark().shown {
            shown.show_in(&mut arrived.document);
        }
        self.library
            .note_arrival(arrival, self.open.id.clone(), &arrived);
        let left = std::mem::replace(&mut self.open, arrived);
        self.hover = None;
        self.cursor = None;
        if !matches!(arrival, Arrival::Replacement(_)) {
            self.park(left);
            self.autosave.note_play(self.now);
            self.dialog = None;
        }
        match arrival {
            Arrival::Chosen => self.notice = None,
            Arrival::Undo => self.remark(text::undone_to(self.describe_open())),
            Arrival::Redo => self.remark(text::redone_to(self.describe_open())),
            Arrival::Replacement(_) => {}
        }
        P::on_arrival(self, arrival);
    }

    /// Keeps a document in memory until it is stored. Even an untouched one is, for Undo.
    fn park(&mut self, mut left: OpenDocument<P::Document>) {
        // The stand-in for a live game must not replace a stored one.
        if !left.was_ever_stored() && left.id.table().is_none() {
            left.mark_unsaved();
        }
        if !left.is_saved() {
            self.library.parked.push(left);
        }
    }

    /// Looks where the tab looked before, and returns whether there was such a view.
    pub(super) fn restore_view(&mut self, arrival: Arrival) -> bool {
        let saved = arrival.bookmark().view;
        saved.is_some_and(|saved| self.view.restore(saved))
    }

    fn describe_open(&self) -> String {
        let document = self.document();
        format!("{} ({})", document.name(), document.facts().description())
    }
}
