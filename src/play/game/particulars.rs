//! What every game's record holds besides its rules, seats and steps.

use super::Game;
use crate::play::analysis::SavedAnalyses;
use crate::play::history::{Notes, Scope, Selection, StepId, Variations};
use crate::play::{Edit, Rules, Terms};

/// All of it names steps by their numbers in the record.
pub struct Particulars {
    pub shown: StepId,
    /// The end of the line that Redo follows.
    pub tip: StepId,
    pub variations: Variations,
    pub terms: Terms,
    pub notes: Notes,
    pub analyses: SavedAnalyses,
}

impl<R: Rules> Game<R> {
    pub fn particulars(&self) -> Particulars {
        Particulars {
            shown: self.history.shown(),
            tip: self.history.tip(),
            variations: self.history.variations(),
            terms: self.terms.clone(),
            notes: self.notes.clone(),
            analyses: self.analyses.clone(),
        }
    }

    /// Those of a copy with only some steps. The review is left out, since it tells of the others.
    pub fn particulars_of(&self, selection: &Selection) -> Particulars {
        let mut terms = self.terms.clone();
        terms.select(selection);
        Particulars {
            shown: selection.nearest_in_copy(&self.history, self.history.shown()),
            tip: selection.nearest_in_copy(&self.history, self.history.tip()),
            variations: self.history.variations().selected(selection),
            terms,
            notes: self.notes.selected(selection),
            analyses: SavedAnalyses::default(),
        }
    }

    /// Takes them from a record, whose steps have all been made. It heads for the shown one.
    pub fn restore(&mut self, particulars: Particulars) {
        self.show(particulars.tip);
        self.show(particulars.shown);
        self.history.restore_variations(&particulars.variations);
        // Version 1 does not mark the line of a game that has ended.
        self.mark_ending();
        self.terms = particulars.terms;
        self.notes = particulars.notes;
        self.analyses = particulars.analyses.sorted();
    }

    /// The steps that go to someone else.
    pub fn selection(&self, scope: Scope) -> Selection {
        Selection::of(&self.history, scope, self.notes.steps_brought)
    }

    /// Whether a step that was made here erases a stone, or starts another board. What is shared
    /// must not tell of those stones.
    pub fn removes_stones(&self, id: StepId) -> bool {
        let is_made_here = id.0 >= self.notes.steps_brought;
        let mut edits = self.edits_of(id).skip(usize::from(id == StepId::ROOT));
        let is_move = self.history.step(id).deed.is_move();
        is_made_here && !is_move && edits.any(|edit| !matches!(edit, Edit::Place(..)))
    }
}
