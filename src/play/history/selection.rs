//! The steps of a history that go to someone else, and their numbers in that copy.

use super::{Step, StepId, Tree};

/// How much of a document is shared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    /// Nothing that was undone, removed or only tried.
    #[default]
    Shown,
    /// Every step that has not been deleted.
    History,
}

/// For each step of the copy, the step of the original that it stands for. They are in order.
pub struct Selection(pub Vec<StepId>);

impl Selection {
    /// What is shown is the way to the shown step, the game as it was played with its main line,
    /// and the first `steps_brought` steps, which came with another program's record.
    pub fn of<T: Step>(tree: &Tree<T>, scope: Scope, steps_brought: usize) -> Self {
        let is_wanted =
            |id: StepId| scope == Scope::History || id.0 < steps_brought || tree.is_played(id);
        let mut is_kept =
            Vec::from_iter(tree.ids().map(|id| is_wanted(id) && !tree.is_deleted(id)));
        let main_end = tree.played_end().map(|_| tree.main_end());
        for end in [tree.shown(), main_end.unwrap_or_default()] {
            tree.back_from(end).for_each(|id| is_kept[id.0] = true);
        }
        Self(tree.ids().filter(|id| is_kept[id.0]).collect())
    }

    pub fn steps(&self) -> impl Iterator<Item = StepId> {
        self.0.iter().copied()
    }

    /// `None` if the step is left out. Where several stand for it, this is the last.
    pub fn id_in_copy(&self, original: StepId) -> Option<StepId> {
        let index = self
            .0
            .partition_point(|&kept| kept <= original)
            .checked_sub(1)?;
        (self.0[index] == original).then_some(StepId(index))
    }

    /// The same for the step, or else for the nearest one before it that is kept.
    pub fn nearest_in_copy<T: Step>(&self, tree: &Tree<T>, original: StepId) -> StepId {
        let nearest = tree.back_from(original).find_map(|id| self.id_in_copy(id));
        nearest.unwrap_or_default()
    }
}
