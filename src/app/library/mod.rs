//! The open document among the others: which are still unsaved, and where Undo and Redo lead.

mod listing;
mod opening;
mod saving;

pub use listing::LibraryAction;

use std::collections::VecDeque;

use super::document::Loader;
use super::storage::{Bookmark, DocumentId, LaterDocument, Listed, OpenDocument, StoredLoader};
use super::{Document, Facts, Outbox, ScreenAction, Travel};
use crate::play::history::{PositionId, StepId};
use crate::text;

/// How many documents back Undo goes.
const EARLIER_KEPT: usize = 50;

pub struct Library<D: Document> {
    open: OpenDocument<D>,
    /// Documents that were left before they were safely stored.
    parked: Vec<OpenDocument<D>>,
    /// The documents that Undo goes back to, the nearest last.
    earlier: Vec<DocumentId>,
    /// The documents that Redo goes on to, the nearest last.
    later: Vec<LaterDocument>,
    opening: Option<Opening<D>>,
    /// As it was when its dialog was opened, the newest first.
    listing: Option<Vec<Listed<D::Facts>>>,
    is_listing_incomplete: bool,
    pages: listing::Pages,
    stored_tables: Vec<DocumentId>,
    /// The documents that were found unreadable on opening.
    unreadable: Vec<DocumentId>,
    /// Nothing is written until the stored session has been read.
    is_restored: bool,
    /// When someone last changed a document, or chose another.
    played_at: f64,
    events: VecDeque<LibraryEvent>,
}

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum Opening<D> {
    Stored {
        id: DocumentId,
        arrival: Arrival,
        stage: Stage<D>,
    },
    /// From a file or a link.
    Brought(Box<dyn Loader<D>>),
}

enum Stage<D> {
    /// What another tab's journal has of it must be stored first.
    Waiting,
    Requested,
    Replaying(StoredLoader<D>),
}

pub enum LibraryEvent {
    /// Another document is open now.
    Arrived(Arrival),
    /// The open document shows another step than this one now.
    StepShown { left: StepId },
    /// The open document has been replaced by another tab's version, which may have more steps.
    Updated,
    /// With whether the list showed it as a finished game.
    Deleted { id: DocumentId, was_finished: bool },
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

impl<D: Document> Library<D> {
    pub(super) fn new(out: &mut Outbox) -> Self {
        let id = D::SOLE_ID.map_or_else(
            || DocumentId::random(&mut out.random),
            |id| DocumentId(id.into()),
        );
        Self {
            open: OpenDocument::new(id, D::first()),
            parked: Vec::new(),
            earlier: Vec::new(),
            later: Vec::new(),
            opening: None,
            listing: None,
            is_listing_incomplete: false,
            pages: listing::Pages::default(),
            stored_tables: Vec::new(),
            unreadable: Vec::new(),
            is_restored: false,
            played_at: 0.0,
            events: [LibraryEvent::Arrived(Arrival::REPLACEMENT)].into(),
        }
    }

    pub(super) fn next_event(&mut self) -> Option<LibraryEvent> {
        self.events.pop_front()
    }

    pub fn open(&self) -> &OpenDocument<D> {
        &self.open
    }

    pub fn document(&self) -> &D {
        &self.open.document
    }

    /// For work that changes nothing of its record, or of which the library is told afterwards.
    pub(super) fn document_mut(&mut self) -> &mut D {
        &mut self.open.document
    }

    /// For a change that someone makes. This tab is then the one that was played in last.
    pub(super) fn edit(&mut self, out: &Outbox) -> &mut D {
        self.played_at = out.now;
        self.annotate()
    }

    /// For a change that comes by itself, such as the result of a search.
    pub(super) fn annotate(&mut self) -> &mut D {
        self.open.mark_unsaved();
        &mut self.open.document
    }

    /// The open document has a new step, so Redo no longer leads to other documents.
    pub(super) fn note_new_step(&mut self, out: &Outbox) {
        self.edit(out);
        self.later.clear();
    }

    pub(super) fn set_has_guests(&mut self, has_guests: bool) {
        self.open.has_guests = has_guests;
    }

    pub fn can_undo(&self) -> bool {
        self.document().history().shown() != StepId::ROOT || !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        let history = self.document().history();
        history.shown() != history.tip() || self.document_reached_by(Travel::Redo).is_some()
    }

    /// The other document that Undo or Redo leads to from the shown step.
    pub(super) fn document_reached_by(&self, travel: Travel) -> Option<(DocumentId, Arrival)> {
        let shown = self.document().history().shown();
        match travel {
            Travel::Undo if shown == StepId::ROOT => {
                Some((self.earlier.last()?.clone(), Arrival::Undo))
            }
            Travel::Redo => {
                let later = self.later.last().filter(|later| later.from == shown)?;
                Some((later.id.clone(), Arrival::Redo))
            }
            _ => None,
        }
    }

    pub(super) fn travel(&mut self, travel: Travel, out: &mut Outbox) {
        if let Some((id, arrival)) = self.document_reached_by(travel) {
            self.open_by_id(id, arrival, out);
        } else if let Some(step) = travel.target_in(self.document().history()) {
            self.show_step(step, out);
        }
    }

    pub(super) fn show_step(&mut self, step: StepId, out: &Outbox) {
        let left = self.document().history().shown();
        if step != left {
            self.edit(out).show(step);
            self.events.push_back(LibraryEvent::StepShown { left });
        }
    }

    fn show_position(&mut self, position: PositionId, out: &Outbox) {
        if let Some(step) = self.document().history().find(position) {
            self.show_step(step, out);
        }
    }

    /// Opens a document that has just been made here.
    pub(super) fn open_new(&mut self, document: D, out: &mut Outbox) {
        let id = DocumentId::random(&mut out.random);
        self.arrive(OpenDocument::new(id, document), Arrival::Chosen, out);
        self.edit(out);
    }

    /// Opens a document from a file or a link. If the same one was opened before, that comes back.
    pub(super) fn open_brought(&mut self, document: D, out: &mut Outbox) {
        let id = DocumentId::of_content(&document);
        let position = document.history().shown_position();
        if id != self.open.id && id != DocumentId::of_content(self.document()) {
            self.open_as(id, document, out);
        }
        out.show(ScreenAction::CloseDialog);
        out.show(ScreenAction::DismissNotice);
        self.show_position(position, out);
    }

    /// Opens a copy of the open document. There is only one, whichever step is shown.
    pub(super) fn open_copy(&mut self, out: &mut Outbox)
    where
        D: Clone,
    {
        let position = self.document().history().shown_position();
        let mut copy = self.document().clone();
        copy.show(copy.history().tip());
        copy.title_as_copy();
        self.open_as(DocumentId::of_content(&copy), copy, out);
        self.show_position(position, out);
    }

    /// The id is the one that its content implies, so that it is stored only once.
    fn open_as(&mut self, id: DocumentId, document: D, out: &mut Outbox) {
        if let Some(parked) = self.take_parked(&id) {
            return self.arrive(parked, Arrival::Chosen, out);
        }
        self.arrive(OpenDocument::known_as(id, document), Arrival::Chosen, out);
        self.set_has_guests(true);
        self.edit(out);
    }

    /// Stores a copy of the open document, which is about to lose this position.
    pub(super) fn keep_copy_with(&mut self, position: PositionId)
    where
        D: Clone,
    {
        let mut copy = OpenDocument::new(self.open.id.of_copy(position), self.document().clone());
        copy.has_guests = true;
        copy.mark_unsaved();
        self.parked.push(copy);
    }

    /// Gives the open document, which a script has just made, the id of the last one made so.
    pub(super) fn identify_open_by_content(&mut self) {
        let id = DocumentId::of_content(self.document());
        // One that is parked may have unsaved steps of its own.
        let twin = self.parked.iter().find(|parked| parked.id == id);
        if twin.is_none_or(|twin| self.document().history().includes(twin.document.history())) {
            self.forget(&id);
            self.open.identify_as(id);
        }
    }

    /// Drops the open document, and goes back to the one before.
    pub(super) fn discard_open_document(&mut self, out: &mut Outbox) {
        self.replace_open_with(D::first(), out);
        if let Some(id) = self.earlier.pop() {
            self.open_by_id(id, Arrival::REPLACEMENT, out);
        }
    }

    fn replace_open_with(&mut self, document: D, out: &mut Outbox) {
        let id = DocumentId::random(&mut out.random);
        self.arrive(OpenDocument::new(id, document), Arrival::REPLACEMENT, out);
    }

    fn arrive(&mut self, mut arrived: OpenDocument<D>, arrival: Arrival, out: &mut Outbox) {
        if let Some(shown) = arrival.bookmark().shown {
            shown.show_in(&mut arrived.document);
        }
        let left = std::mem::replace(&mut self.open, arrived);
        self.events.push_back(LibraryEvent::Arrived(arrival));
        let left_id = left.id.clone();
        match arrival {
            Arrival::Replacement(_) => return,
            Arrival::Chosen => {
                self.later.clear();
                self.earlier.retain(|earlier| *earlier != self.open.id);
                self.earlier.push(left_id);
                self.earlier
                    .drain(..self.earlier.len().saturating_sub(EARLIER_KEPT));
                out.show(ScreenAction::DismissNotice);
            }
            Arrival::Undo => {
                self.earlier.pop();
                let from = self.document().history().shown();
                self.later.push(LaterDocument { id: left_id, from });
                out.remark(text::undone_to(self.describe_open()));
            }
            Arrival::Redo => {
                self.later.pop();
                self.earlier.push(left_id);
                out.remark(text::redone_to(self.describe_open()));
            }
        }
        self.park(left);
        self.played_at = out.now;
        out.show(ScreenAction::CloseDialog);
    }

    /// Keeps a document in memory until it is stored. Even an untouched one is, for Undo.
    fn park(&mut self, mut left: OpenDocument<D>) {
        // The stand-in for a live game must not replace a stored one.
        if !left.was_ever_stored() && left.id.table().is_none() {
            left.mark_unsaved();
        }
        if !left.is_saved() {
            // A debugger may have left its board in the middle of that step.
            left.document.show(left.document.history().shown());
            self.parked.push(left);
        }
    }

    fn take_parked(&mut self, id: &DocumentId) -> Option<OpenDocument<D>> {
        let is_wanted = |parked: &OpenDocument<D>| parked.id == *id && !parked.is_taken_over;
        let index = self.parked.iter().position(is_wanted)?;
        Some(self.parked.remove(index))
    }

    /// Drops every mention of a document.
    pub(super) fn forget(&mut self, id: &DocumentId) {
        self.parked.retain(|parked| parked.id != *id);
        self.earlier.retain(|earlier| earlier != id);
        self.later.retain(|later| later.id != *id);
    }

    fn in_memory_mut(&mut self) -> impl Iterator<Item = &mut OpenDocument<D>> {
        self.parked.iter_mut().chain([&mut self.open])
    }

    fn describe_open(&self) -> String {
        let document = self.document();
        format!("{} ({})", document.name(), document.facts().description())
    }
}
