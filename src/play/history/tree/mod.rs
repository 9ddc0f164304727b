//! Steps as a tree. A step made from an earlier one starts a branch, and destroys nothing.
//!
//! One path from the root to a leaf is the *line*: Undo and Redo move along it, and the move list
//! shows it. The shown step is always on the line.

mod variations;

pub use variations::Variations;

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::Fingerprint;

/// What a tree needs to know of a step.
pub trait Step {
    /// Equal for two steps that do the same thing. It must not change once a step has children.
    fn fingerprint(&self) -> Fingerprint;

    /// How many steps up to this one people leave out when they count.
    fn uncounted_steps(&self) -> usize {
        0
    }
}

/// Steps are numbered in the order in which they were made, so a step keeps its id for good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StepId(pub usize);

impl StepId {
    pub const ROOT: Self = Self(0);
}

/// Stands for the steps that lead to a position. It is the same in every copy of a game.
pub type PositionId = Fingerprint;

#[derive(Clone, Debug)]
struct Node<T> {
    step: T,
    parent: Option<StepId>,
    /// The oldest first.
    children: Vec<StepId>,
    /// The child that the line went through last.
    next: Option<StepId>,
    depth: usize,
    parent_position: PositionId,
    is_played: bool,
    is_deleted: bool,
}

#[derive(Clone, Debug)]
pub struct Tree<T> {
    nodes: Vec<Node<T>>,
    line: Vec<StepId>,
    shown: StepId,
    played_end: Option<StepId>,
    promoted_end: Option<StepId>,
}

/// A row of the move list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListRow {
    /// A step of the line.
    Step(StepId),
    /// A step that was made instead of the line's step above it.
    Branch(StepId),
}

/// The way from one step to another.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub to_undo: Vec<StepId>,
    pub to_redo: Vec<StepId>,
}

impl<T: Step> Tree<T> {
    pub fn new(root: T) -> Self {
        let root = Node {
            step: root,
            parent: None,
            children: Vec::new(),
            next: None,
            depth: 0,
            parent_position: PositionId::default(),
            is_played: false,
            is_deleted: false,
        };
        Self {
            nodes: vec![root],
            line: vec![StepId::ROOT],
            shown: StepId::ROOT,
            played_end: None,
            promoted_end: None,
        }
    }

    /// Over all branches, with the root.
    pub fn step_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn contains(&self, id: StepId) -> bool {
        id.0 < self.nodes.len()
    }

    /// Every step, the oldest first.
    pub fn ids(&self) -> impl Iterator<Item = StepId> + use<T> {
        (0..self.nodes.len()).map(StepId)
    }

    pub fn step(&self, id: StepId) -> &T {
        &self.nodes[id.0].step
    }

    pub fn step_mut(&mut self, id: StepId) -> &mut T {
        &mut self.nodes[id.0].step
    }

    pub fn shown(&self) -> StepId {
        self.shown
    }

    pub fn shown_step(&self) -> &T {
        self.step(self.shown)
    }

    pub fn shown_step_mut(&mut self) -> &mut T {
        self.step_mut(self.shown)
    }

    pub fn parent(&self, id: StepId) -> Option<StepId> {
        self.nodes[id.0].parent
    }

    /// The step that Redo leads to from this one.
    pub fn next(&self, id: StepId) -> Option<StepId> {
        self.nodes[id.0].next
    }

    /// How many steps lead to this one.
    pub fn depth(&self, id: StepId) -> usize {
        self.nodes[id.0].depth
    }

    /// The number by which people know a step.
    pub fn number(&self, id: StepId) -> usize {
        self.depth(id) - self.step(id).uncounted_steps()
    }

    /// This step, and then each one before it up to the root.
    pub fn back_from(&self, id: StepId) -> impl Iterator<Item = StepId> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    /// This step, and then each one that Redo leads to.
    pub fn on_from(&self, id: StepId) -> impl Iterator<Item = StepId> {
        std::iter::successors(Some(id), |&id| self.next(id))
    }

    /// The line's step at a depth, or its last if it is shorter.
    pub fn at_depth(&self, depth: usize) -> StepId {
        self.line[depth.min(self.line.len() - 1)]
    }

    /// The line's last step.
    pub fn tip(&self) -> StepId {
        self.at_depth(usize::MAX)
    }

    /// Shows a step, and leads the line through it.
    pub fn show(&mut self, id: StepId) {
        self.shown = id;
        let is_on_line = |id: StepId| self.line.get(self.depth(id)) == Some(&id);
        let off_line: Vec<StepId> = self
            .back_from(id)
            .take_while(|&id| !is_on_line(id))
            .collect();
        for &step in &off_line {
            self.nodes[step.0].is_deleted = false;
            if let Some(parent) = self.parent(step) {
                self.nodes[parent.0].next = Some(step);
            }
        }
        if let Some(&first_off_line) = off_line.last() {
            self.line.truncate(self.depth(first_off_line));
            self.extend_line();
        }
    }

    fn extend_line(&mut self) {
        while let Some(next) = self.next(self.tip()) {
            self.line.push(next);
        }
    }

    /// Adds a step after the shown one, and shows it.
    pub fn push(&mut self, step: T) {
        let parent = self.shown;
        let id = StepId(self.nodes.len());
        self.nodes.push(Node {
            step,
            parent: Some(parent),
            children: Vec::new(),
            next: None,
            depth: self.depth(parent) + 1,
            parent_position: self.position_id(parent),
            is_played: false,
            is_deleted: false,
        });
        self.nodes[parent.0].children.push(id);
        self.show(id);
    }

    /// Like [`Self::push`], but a step that was made here before is followed, not doubled.
    pub fn push_or_follow(&mut self, step: T) {
        self.push(step);
        if let Some(twin) = self.twin_of_shown() {
            self.pop();
            self.show(twin);
        }
    }

    /// Another step that does what the shown one does, from the same parent.
    pub fn twin_of_shown(&self) -> Option<StepId> {
        let fingerprint = self.shown_step().fingerprint();
        // A deleted one counts too, and comes back when it is shown.
        let mut all = self.nodes[self.parent(self.shown)?.0]
            .children
            .iter()
            .copied();
        all.find(|&other| other != self.shown && self.step(other).fingerprint() == fingerprint)
    }

    /// Takes back the newest step, which must be the shown one. The root stays.
    pub fn pop(&mut self) {
        debug_assert_eq!(self.shown.0, self.nodes.len() - 1);
        let Some(parent) = self.parent(self.shown) else {
            return;
        };
        self.nodes.pop();
        self.nodes[parent.0].children.pop();
        self.nodes[parent.0].next = self.children(parent).last();
        self.line.pop();
        self.extend_line();
        self.shown = parent;
    }

    fn siblings(&self, id: StepId) -> impl Iterator<Item = StepId> {
        let children = self
            .parent(id)
            .into_iter()
            .flat_map(|parent| self.children(parent));
        children.filter(move |&child| child != id)
    }

    pub fn route(&self, mut from: StepId, mut to: StepId) -> Route {
        let mut route = Route::default();
        // A step is newer than its parent, so the newer of two cannot be their common ancestor.
        while from != to {
            if from > to {
                route.to_undo.push(from);
                from = self.parent(from).unwrap_or(StepId::ROOT);
            } else {
                route.to_redo.push(to);
                to = self.parent(to).unwrap_or(StepId::ROOT);
            }
        }
        route.to_redo.reverse();
        route
    }

    /// The line's steps, each followed by those that were made instead of it.
    pub fn list_rows(&self) -> Vec<ListRow> {
        let mut rows = Vec::with_capacity(self.line.len());
        for &id in &self.line {
            rows.push(ListRow::Step(id));
            rows.extend(self.siblings(id).map(ListRow::Branch));
        }
        rows
    }

    pub fn position_id(&self, id: StepId) -> PositionId {
        let node = &self.nodes[id.0];
        node.parent_position.then(node.step.fingerprint())
    }

    pub fn shown_position(&self) -> PositionId {
        self.position_id(self.shown)
    }

    /// Where a position was reached twice in the same way, the step on the line comes first.
    pub fn find(&self, position: PositionId) -> Option<StepId> {
        let mut line_first = self.line.iter().copied().chain(self.ids());
        line_first.find(|&id| self.position_id(id) == position)
    }

    /// Its own id and `other`'s, for each step of `other` that it has too.
    pub fn steps_shared_with(&self, other: &Self) -> Vec<(StepId, StepId)> {
        let own: HashMap<PositionId, StepId> =
            self.ids().map(|id| (self.position_id(id), id)).collect();
        let with_own = |theirs| Some((*own.get(&other.position_id(theirs))?, theirs));
        other.ids().filter_map(with_own).collect()
    }

    /// The position after its oldest step that `other` does not have.
    pub fn first_missing_from(&self, other: &Self) -> Option<PositionId> {
        let theirs: HashSet<PositionId> = other.ids().map(|id| other.position_id(id)).collect();
        let mut own = self.ids().map(|id| self.position_id(id));
        own.find(|position| !theirs.contains(position))
    }

    /// Whether it has every step that `other` has, in whatever order they were made.
    pub fn includes(&self, other: &Self) -> bool {
        other.first_missing_from(self).is_none()
    }

    /// Of all its steps, on every branch.
    pub fn fingerprint(&self) -> Fingerprint {
        let positions = self.ids().map(|id| self.position_id(id));
        positions.fold(Fingerprint::default(), Fingerprint::then)
    }

    /// A step's parent as a record gives it: only where that is not the step made just before.
    pub fn stored_parent(&self, id: StepId) -> Option<StepId> {
        self.parent(id).filter(|parent| parent.0 + 1 != id.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Step for char {
        fn fingerprint(&self) -> Fingerprint {
            Fingerprint::default().with(u64::from(*self))
        }
    }

    /// A letter is a step, and a digit shows the step with that id.
    pub fn tree(keys: &str) -> Tree<char> {
        let mut tree = Tree::new('^');
        for key in keys.chars() {
            match key.to_digit(10) {
                Some(id) => tree.show(StepId(id as usize)),
                None => tree.push_or_follow(key),
            }
        }
        tree
    }

    pub fn list(tree: &Tree<char>) -> String {
        let row = |row| match row {
            ListRow::Step(id) => tree.step(id).to_string(),
            ListRow::Branch(id) => format!("({})", tree.step(id)),
        };
        tree.list_rows().into_iter().map(row).collect()
    }

    #[test]
    fn a_step_from_an_earlier_one_starts_a_branch() {
        assert_eq!(list(&tree("abcd1xy")), "^ax(b)y");
    }

    #[test]
    fn a_branch_remembers_where_its_line_went() {
        assert_eq!(list(&tree("abc2d1x2")), "^ab(x)d(c)");
    }

    #[test]
    fn a_repeated_step_is_followed() {
        let tree = tree("abc0x0ab");
        assert_eq!(list(&tree), "^a(x)bc");
        assert_eq!((tree.shown(), tree.step_count()), (StepId(2), 5));
    }

    #[test]
    fn taking_back_a_step_restores_what_there_was_to_redo() {
        let mut tree = tree("abc1x");
        tree.pop();
        assert_eq!((list(&tree), tree.shown()), ("^abc".into(), StepId(1)));
    }

    #[test]
    fn a_route_turns_at_the_common_ancestor() {
        let route = tree("abc1xy").route(StepId(3), StepId(5));
        assert_eq!(route.to_undo, [StepId(3), StepId(2)]);
        assert_eq!(route.to_redo, [StepId(4), StepId(5)]);
    }

    #[test]
    fn inclusion_goes_by_positions_and_not_by_order_of_making() {
        assert!(tree("ab1x").includes(&tree("ax1b")));
        assert!(tree("ab1x").includes(&tree("ax")));
        assert!(!tree("ab").includes(&tree("ax")));
        assert!(!tree("ab").includes(&tree("ba")));
    }
}
