//! What happens when another tab has stored a document that this one has open.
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
    /// This tab had changed nothing, and now has what is stored. There is nothing to write.
    CaughtUp,
    /// This tab has changed nothing, and cannot read what is stored. It leaves that alone.
    Ignored,
    /// The two have different steps, or the other cannot be read. It has the first position that
    /// only this tab's version has.
    Diverged(PositionId),
}

impl<D: Document> OpenDocument<D> {
    /// The revision to compare with storage's, unless a write or a server will bring any news.
    pub fn revision_to_check(&self) -> Option<Revision> {
        let is_idle = self.is_saved() && self.write.is_none();
        self.base
            .revision
            .filter(|_| is_idle && self.id.table().is_none())
    }

    pub fn note_conflict(&mut self, theirs: StoredDocument) {
        self.write = Some(Write::InConflict(theirs.load().ok()));
    }

    pub fn is_in_conflict(&self) -> bool {
        matches!(self.write, Some(Write::InConflict(_)))
    }

    /// Reads a little of the other version, and resolves the conflict once all of it is read.
    pub fn advance_conflict(&mut self) -> Option<Resolution> {
        let unreadable = if self.is_saved() {
            Resolution::Ignored
        } else {
            Resolution::Diverged(self.document.history().position_id(StepId::ROOT))
        };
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
        if self.is_saved() && only_ours.is_none() {
            return self.catch_up(theirs, revision);
        }
        let mut details = Details::of(&self.document);
        match &self.base.details {
            Some(base) => details = details.merged_with(Details::of(&theirs), base),
            // Without a base, the stored result holds if ours is older: from another tab's journal,
            // or short of steps.
            None if self.is_taken_over || !ours_has_all => {
                details.played = theirs.history().played_position()
            }
            // Otherwise ours is this tab's own latest word.
            None => {}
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
        let history = self.document.history();
        if details.played != history.played_position()
            && let Some(end) = details.played.and_then(|position| history.find(position))
        {
            self.document.mark_as_played(end);
        }
        resolution
    }

    /// This tab has changed nothing. It follows the other to new steps or to another result, unless
    /// it was showing an earlier step.
    fn catch_up(&mut self, theirs: D, revision: Revision) -> Resolution {
        self.base = Base::of(&theirs, Some(revision));
        let left = std::mem::replace(&mut self.document, theirs);
        let (before, now) = (left.history(), self.document.history());

        let has_news = now.step_count() > before.step_count()
            || now.played_position() != before.played_position();
        let was_at_end =
            before.shown() == before.tip() || before.played_end() == Some(before.shown());
        let follows = has_news && was_at_end;
        let own_step = now.find(before.shown_position());
        if let Some(step) = own_step.filter(|&step| !follows && !now.is_deleted(step)) {
            self.document.show(step);
        }
        Resolution::CaughtUp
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
