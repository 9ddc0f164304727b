//! What happens when another tab has stored a document that this one has changed too.
//!
//! The other version is read, and the two histories are compared. If one has all the steps of the
//! other, it stays. Only if each has steps of its own does this tab's version become a copy.

use super::details::{Details, merged};
use super::open_document::{Base, Write};
use super::{DocumentId, OpenDocument, Revision, StoredDocument};
use crate::app::Document;
use crate::app::document::Loader;
use crate::play::history::{PositionId, StepId};

/// How a conflict has ended.
pub enum Resolution {
    /// The document has the same steps as before, and shows the same one.
    OursKept,
    /// The document has gained the other tab's steps.
    TheirsTaken,
    /// The two have different steps, or the other cannot be read. It has the first position that
    /// only this tab's version has.
    Diverged(PositionId),
}

impl<D: Document> OpenDocument<D> {
    pub fn note_conflict(&mut self, theirs: StoredDocument) {
        self.write = Some(Write::InConflict(theirs.load().ok()));
    }

    pub fn is_in_conflict(&self) -> bool {
        matches!(self.write, Some(Write::InConflict(_)))
    }

    /// Reads a little of the other version, and resolves the conflict once all of it is read.
    pub fn advance_conflict(&mut self) -> Option<Resolution> {
        let unreadable = Resolution::Diverged(self.document.history().position_id(StepId::ROOT));
        let resolution = match &mut self.write {
            Some(Write::InConflict(Some(theirs))) => match theirs.advance() {
                Ok(None) => return None,
                Ok(Some(document)) => {
                    let revision = theirs.revision;
                    self.reconcile(document, revision)
                }
                Err(_) => unreadable,
            },
            _ => unreadable,
        };
        self.write = None;
        Some(resolution)
    }

    fn reconcile(&mut self, theirs: D, revision: Revision) -> Resolution {
        if self.id.table().is_some() {
            return self.keep_live_game(&theirs, revision);
        }
        let ours_has_all = self.document.history().includes(theirs.history());
        let only_ours = self.document.history().first_missing_from(theirs.history());
        if let Some(position) = only_ours.filter(|_| !ours_has_all) {
            return Resolution::Diverged(position);
        }
        let mut details = Details::of(&self.document);
        if let Some(base) = &self.base.details {
            details = details.merged_with(Details::of(&theirs), base);
        }
        self.base = Base::of(&theirs, Some(revision));
        let resolution = if ours_has_all {
            self.document.absorb(&theirs);
            Resolution::OursKept
        } else {
            let ours = std::mem::replace(&mut self.document, theirs);
            self.document.absorb(&ours);
            let history = self.document.history();
            if let Some(step) = details.shown.and_then(|position| history.find(position)) {
                self.document.show(step);
            }
            Resolution::TheirsTaken
        };
        self.document.set_title(details.title);
        self.document.set_seats(details.seats);
        resolution
    }

    /// The server has the truth about a live game, and may have withdrawn moves that were stored.
    fn keep_live_game(&mut self, theirs: &D, revision: Revision) -> Resolution {
        if let Some(base) = &self.base.details {
            let title = merged(self.document.title(), theirs.title(), &base.title.as_str());
            self.document.set_title(title.into());
        }
        self.base = Base::of(theirs, Some(revision));
        Resolution::OursKept
    }

    /// Leaves the stored version to the other tab, and becomes a document of its own.
    pub fn become_copy(&mut self, id: DocumentId) {
        self.document.title_as_copy();
        self.id = id;
        self.base = Base::unknown(None);
    }
}
