//! A tree of small steps, as a record holds it. The root is step 0, and is not listed.

use serde::{Deserialize, Serialize};

use super::{MAX_STEPS, Step, StepId, Tree};

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredTree<S> {
    steps: Vec<StoredStep<S>>,
    pub shown: StepId,
    /// The end of the line that Redo follows.
    pub tip: StepId,
}

/// It is an object, so that later versions can add a step's time or evaluation to it.
#[derive(Debug, Serialize, Deserialize)]
struct StoredStep<S> {
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<StepId>,
    step: S,
}

impl<S> StoredTree<S> {
    /// Each step comes with its parent.
    pub fn new(steps: Vec<(StepId, S)>, shown: StepId, tip: StepId) -> Self {
        let stored_step = |(previous, (parent, step))| StoredStep {
            parent: Some(parent).filter(|&parent| parent != StepId(previous)),
            step,
        };
        Self {
            steps: steps.into_iter().enumerate().map(stored_step).collect(),
            shown,
            tip,
        }
    }

    pub fn of<T: Step>(tree: &Tree<T>, store: impl Fn(&T) -> S) -> Self {
        let with_parent = |id| (tree.parent(id).unwrap_or_default(), store(tree.step(id)));
        let steps = tree.ids().skip(1).map(with_parent).collect();
        Self::new(steps, tree.shown(), tree.tip())
    }

    /// Each step with its parent, the oldest first.
    pub fn steps(&self) -> impl Iterator<Item = (StepId, &S)> {
        let numbered = self.steps.iter().enumerate();
        numbered.map(|(previous, stored)| (stored.parent.unwrap_or(StepId(previous)), &stored.step))
    }

    /// Whether it is within the limit, and every id in it names a step that is old enough.
    pub fn is_sound(&self) -> bool {
        let newest = StepId(self.steps.len());
        let mut numbered = self.steps().enumerate();
        let parents_are_older = numbered.all(|(previous, (parent, _))| parent.0 <= previous);
        parents_are_older && newest.0 <= MAX_STEPS && self.shown <= newest && self.tip <= newest
    }
}

/// Version 1's history, which had no branches.
#[derive(Deserialize)]
pub struct LinearHistory<S> {
    steps: Vec<S>,
    shown: StepId,
}

impl<S> Default for LinearHistory<S> {
    fn default() -> Self {
        Self {
            steps: Vec::new(),
            shown: StepId::ROOT,
        }
    }
}

impl<S> From<LinearHistory<S>> for StoredTree<S> {
    fn from(history: LinearHistory<S>) -> Self {
        let stored_step = |step| StoredStep { parent: None, step };
        Self {
            tip: StepId(history.steps.len()),
            shown: history.shown,
            steps: history.steps.into_iter().map(stored_step).collect(),
        }
    }
}
