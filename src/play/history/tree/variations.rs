//! The game as it was played, the main line, and the variations that were deleted.
//!
//! A deleted step keeps its id and its place in the record, and is only hidden. So deleting never
//! makes two tabs' versions differ in their steps, and making the step again brings it back.

use serde::{Deserialize, Serialize};

use super::{Step, StepId, Tree};
use crate::play::history::{PositionId, Selection};

/// As a record holds them. Each line is given by its last step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Variations {
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<StepId>,
    /// Given only once a variation has been promoted.
    #[serde(skip_serializing_if = "Option::is_none")]
    main: Option<StepId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    deleted: Vec<StepId>,
}

impl Variations {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Those of a copy, which has no deleted step.
    pub fn selected(&self, selection: &Selection) -> Self {
        let in_copy = |end: Option<StepId>| selection.id_in_copy(end?);
        Self {
            played: in_copy(self.played),
            main: in_copy(self.main),
            deleted: Vec::new(),
        }
    }
}

impl<T: Step> Tree<T> {
    /// The last step of the game as it was played, once that has been marked.
    pub fn played_end(&self) -> Option<StepId> {
        self.played_end
    }

    /// The same, as every copy of the game knows it.
    pub fn played_position(&self) -> Option<PositionId> {
        self.played_end.map(|end| self.position_id(end))
    }

    pub fn is_played(&self, id: StepId) -> bool {
        self.nodes[id.0].is_played
    }

    pub fn is_deleted(&self, id: StepId) -> bool {
        self.nodes[id.0].is_deleted
    }

    /// Marks the steps up to this one as the game that was played, and as the main line.
    pub fn mark_as_played(&mut self, end: StepId) {
        let route = self.route(self.played_end.unwrap_or_default(), end);
        for id in route.to_undo {
            self.nodes[id.0].is_played = false;
        }
        for id in route.to_redo.into_iter().chain([StepId::ROOT]) {
            self.nodes[id.0].is_played = true;
        }
        self.played_end = Some(end);
        self.promoted_end = None;
    }

    pub fn forget_played(&mut self) {
        self.nodes
            .iter_mut()
            .for_each(|node| node.is_played = false);
        self.played_end = None;
        self.promoted_end = None;
    }

    /// Until a game is marked as played, its main line is the one that Redo follows.
    pub fn main_end(&self) -> StepId {
        self.promoted_end.or(self.played_end).unwrap_or(self.tip())
    }

    /// The steps from the root to this one.
    pub fn line_to(&self, end: StepId) -> Vec<StepId> {
        let mut line: Vec<StepId> = self.back_from(end).collect();
        line.reverse();
        line
    }

    /// Makes the shown step a part of the main line, if it follows the end of that.
    pub fn extend_main_line(&mut self) {
        if self.played_end.is_some() && self.parent(self.shown) == Some(self.main_end()) {
            self.promoted_end = Some(self.shown);
        }
    }

    /// The last step that this one shares with the main line.
    pub fn last_on_main_line(&self, id: StepId) -> StepId {
        let way_back = self.route(id, self.main_end()).to_undo;
        way_back
            .last()
            .and_then(|&first_off| self.parent(first_off))
            .unwrap_or(id)
    }

    /// Whether the shown step and the line that Redo follows both keep to the main line.
    pub fn is_on_main_line(&self) -> bool {
        let lists_main_line = self.last_on_main_line(self.tip()) == self.main_end();
        lists_main_line && self.last_on_main_line(self.shown) == self.shown
    }

    /// Whether the shown step is in a variation, which can be deleted.
    pub fn shows_variation(&self) -> bool {
        self.start_of_variation(self.shown).is_some()
    }

    /// Makes the line through the shown step the main one.
    pub fn promote(&mut self) {
        self.promoted_end = Some(self.tip()).filter(|&tip| Some(tip) != self.played_end);
    }

    /// The steps that follow this one, the oldest first.
    pub fn children(&self, id: StepId) -> impl Iterator<Item = StepId> {
        let all = self.nodes[id.0].children.iter().copied();
        all.filter(|child| !self.nodes[child.0].is_deleted)
    }

    /// The alternative after this step's own, at the last place where there was a choice.
    pub fn next_variation(&self, id: StepId) -> Option<StepId> {
        self.back_from(id).find_map(|step| {
            let later = self.siblings(step).find(|&sibling| sibling > step);
            later.or_else(|| self.siblings(step).next())
        })
    }

    /// The first step of the variation that this one is in. The game as played is in none.
    pub fn start_of_variation(&self, id: StepId) -> Option<StepId> {
        let starts_one = |&step: &StepId| {
            let follows_played = self
                .parent(step)
                .is_some_and(|parent| self.is_played(parent));
            follows_played || self.siblings(step).next().is_some()
        };
        self.back_from(id)
            .take_while(|&step| !self.is_played(step))
            .find(starts_one)
    }

    /// Hides a step and all that follow it. The shown step must be none of them.
    pub fn delete(&mut self, first: StepId) {
        let mut doomed = vec![first];
        let mut index = 0;
        while let Some(&id) = doomed.get(index) {
            doomed.extend(self.children(id));
            index += 1;
        }
        self.hide(&doomed);
    }

    /// It spares the game as played, and the way to the shown step.
    fn hide(&mut self, steps: &[StepId]) {
        for &id in steps {
            let leads_to_shown =
                self.line[..=self.depth(self.shown)].get(self.depth(id)) == Some(&id);
            self.nodes[id.0].is_deleted = !leads_to_shown && !self.is_played(id);
        }
        // A step is newer than its parent, so one pass hides what follows a hidden step.
        for id in self.ids().skip(1) {
            let parent = self.parent(id).unwrap_or(StepId::ROOT);
            self.nodes[id.0].is_deleted |= self.nodes[parent.0].is_deleted;
        }
        for id in self.ids() {
            if self
                .next(id)
                .is_some_and(|next| self.nodes[next.0].is_deleted)
            {
                self.nodes[id.0].next =
                    self.children(id).max_by_key(|&child| self.is_played(child));
            }
        }
        self.promoted_end
            .take_if(|end| self.nodes[end.0].is_deleted);
        self.line.truncate(self.depth(self.shown) + 1);
        self.extend_line();
    }

    pub fn variations(&self) -> Variations {
        Variations {
            played: self.played_end,
            main: self.promoted_end,
            deleted: self
                .ids()
                .filter(|id| self.nodes[id.0].is_deleted)
                .collect(),
        }
    }

    /// Takes them from a record. What names no step is ignored.
    pub fn restore_variations(&mut self, variations: &Variations) {
        if variations.is_empty() {
            return;
        }
        if let Some(end) = variations.played.filter(|&id| self.contains(id)) {
            self.mark_as_played(end);
        }
        self.promoted_end = variations.main.filter(|&id| self.contains(id));
        let deleted = variations.deleted.iter().filter(|&&id| self.contains(id));
        self.hide(&Vec::from_iter(deleted.copied()));
    }

    /// Adds what another version of this tree has marked. Where both have, this one's marks stay.
    pub fn take_variations_from(&mut self, other: &Self) {
        let theirs = other.variations();
        if theirs.is_empty() {
            return;
        }
        let own_id = |id: StepId| self.find(other.position_id(id));
        let merged = Variations {
            played: self.played_end.or_else(|| own_id(theirs.played?)),
            main: self.promoted_end.or_else(|| own_id(theirs.main?)),
            deleted: theirs.deleted.iter().filter_map(|&id| own_id(id)).collect(),
        };
        self.restore_variations(&merged);
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{list, tree};
    use super::*;

    #[test]
    fn a_deleted_variation_is_hidden_until_it_is_made_again() {
        let mut tree = tree("abc1xy4z");
        tree.mark_as_played(StepId(3));
        assert_eq!(tree.start_of_variation(StepId(6)), Some(StepId(6)));
        assert_eq!(tree.start_of_variation(StepId(3)), None);
        tree.promote();
        assert_eq!(
            (tree.main_end(), tree.last_on_main_line(StepId(3))),
            (StepId(6), StepId(1))
        );

        tree.show(StepId(1));
        tree.delete(StepId(4));
        assert_eq!((list(&tree), tree.main_end()), ("^abc".into(), StepId(3)));
        tree.push_or_follow('x');
        assert_eq!(list(&tree), "^ax(b)");
    }

    #[test]
    fn the_variations_at_a_fork_are_walked_in_a_circle() {
        let tree = tree("abc1xy1z");
        let walk = [3, 5, 6].map(|id| tree.next_variation(StepId(id)).unwrap().0);
        assert_eq!(walk, [4, 6, 2]);
        assert_eq!(tree.next_variation(StepId(1)), None);
    }

    #[test]
    fn the_marks_pass_to_a_version_whose_steps_were_made_in_another_order() {
        let mut ours = tree("ab1x1");
        ours.mark_as_played(StepId(2));
        ours.delete(StepId(3));
        let mut theirs = tree("ax1bc");
        theirs.take_variations_from(&ours);
        assert_eq!(
            (list(&theirs), theirs.played_end()),
            ("^abc".into(), Some(StepId(3)))
        );
    }
}
