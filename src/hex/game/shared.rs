//! The copy of a game that goes to someone else.

use super::{Change, Game, Step};
use crate::play::analysis::SavedAnalyses;
use crate::play::history::{Scope, Selection, StepId, Tree};

impl Game {
    pub fn shared(&self, scope: Scope) -> Self {
        let selection = Selection::of(&self.history, scope, self.notes.steps_brought);
        if scope == Scope::Shown && selection.steps().any(|id| self.removes_stones(id)) {
            self.without_removed_stones()
        } else if selection.steps().count() < self.history.step_count() {
            self.selected(
                Tree::new(self.history.step(StepId::ROOT).clone()),
                &selection,
            )
        } else {
            self.clone()
        }
    }

    /// Whether a step that was made here erases a stone, or paints over one.
    fn removes_stones(&self, id: StepId) -> bool {
        let (Change::Edit { side, cells }, Some(parent)) =
            (&self.history.step(id).change, self.history.parent(id))
        else {
            return false;
        };
        let before = &self.history.step(parent).position.board;
        let mut owners = cells
            .iter()
            .filter_map(|place| before.owner(place.spot(before)?));
        id.0 >= self.notes.steps_brought && owners.any(|owner| Some(owner) != *side)
    }

    /// The position after the last removal is set up, and the way to the shown step follows.
    fn without_removed_stones(&self) -> Self {
        let steps_back = self.history.back_from(self.history.shown());
        let mut later = Vec::from_iter(
            steps_back.take_while(|&id| id != StepId::ROOT && !self.removes_stones(id)),
        );
        later.reverse();
        let removal = later
            .first()
            .and_then(|&id| self.history.parent(id))
            .unwrap_or(self.history.shown());

        // A removal is an edit, so its turn is the one that setting its stones up gives.
        let start = Self::new(
            &self.history.step(removal).position.board,
            self.has_swap_rule,
            self.seats,
        );
        let mut originals = vec![StepId::ROOT];
        originals.resize(start.history.step_count(), removal);
        originals.extend(later);
        self.selected(start.history, &Selection(originals))
    }

    /// `start` has the selection's first steps already. The review is left out, since its searches
    /// tell of the other steps.
    fn selected(&self, start: Tree<Step>, selection: &Selection) -> Self {
        let in_copy = |id| selection.nearest_in_copy(&self.history, id);
        let mut history = start;
        for id in selection.steps().skip(history.step_count()) {
            history.show(in_copy(self.history.parent(id).unwrap_or_default()));
            history.push(self.history.step(id).clone());
        }
        history.show(in_copy(self.history.tip()));
        history.show(in_copy(self.history.shown()));
        history.restore_variations(&self.history.variations().selected(selection));
        let mut terms = self.terms.clone();
        terms.select(selection);
        Self {
            title: self.title.clone(),
            seats: self.seats,
            terms,
            analyses: SavedAnalyses::default(),
            notes: self.notes.selected(selection),
            names: self.names.clone(),
            has_swap_rule: self.has_swap_rule,
            history,
        }
    }
}
