//! A map as someone works on it: its edits and pins, with a history, and its answers.

mod change;
mod draft;
mod record;
mod reread;
#[cfg(test)]
mod tests;

pub use change::Change;
pub use draft::{Draft, Source};
pub use record::{FORMAT, OpenError};

use std::collections::VecDeque;
use std::sync::Arc;

use super::chart::Style;
use super::{Answer, Solution};
use crate::play::history::record::to_json;
use crate::play::history::{self, Fingerprint, MAX_STEPS, PositionId, StepId, Tree};
use draft::Overwritten;
use record::Start;

/// The solutions of so many steps are remembered, so that Undo does not waste a long search.
const SOLUTIONS_KEPT: usize = 16;

#[derive(Clone, Debug)]
pub struct Step {
    pub change: Change,
    /// The name of the city that it is about.
    pub subject: String,
    /// Someone's answer that was opened here. It holds until a later step alters the cities.
    answer: Option<Answer>,
    overwritten: Overwritten,
    fingerprint: Fingerprint,
}

impl Step {
    /// Whether it had to unpin a label.
    pub fn released_a_pin(&self) -> bool {
        !self.overwritten.released_pins.is_empty()
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    fn set_answer(&mut self, answer: Answer) {
        self.fingerprint = self.fingerprint.with_text(&answer.to_string());
        self.answer = Some(answer);
    }
}

impl history::Step for Step {
    fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Illegal,
    HistoryIsFull,
}

#[derive(Clone, Debug)]
pub struct Project {
    pub title: String,
    /// The text of the table that a chart was read from. It is stored, and never shared.
    pub table: Option<Arc<String>>,
    start: Start,
    /// As it is after the shown step.
    draft: Draft,
    history: Tree<Step>,
    /// The newest last.
    solutions: VecDeque<(StepId, Solution)>,
}

impl Project {
    pub fn new(source: impl Into<Source>, title: String) -> Self {
        let source = source.into();
        let start = Start::of(&source);
        let root = Step {
            change: Change::Open,
            subject: String::new(),
            answer: None,
            overwritten: Overwritten::default(),
            fingerprint: start.fingerprint(),
        };
        Self {
            title,
            table: None,
            start,
            draft: Draft::new(source),
            history: Tree::new(root),
            solutions: VecDeque::new(),
        }
    }

    /// A copy that starts from the map as it is now, and so has nothing that was removed or changed.
    pub fn as_shown(&self) -> Self {
        let mut source = self.draft.source.clone();
        if let Source::Chart(chart) = &mut source {
            chart.forget_table();
            chart.forget_hidden_names();
        }
        let mut copy = Self::new(source, self.title.clone());
        // The pins and the answer stand together here, so the copy refuses none of them.
        let pins = self.draft.pins.iter().copied().enumerate();
        for (city, position) in pins.filter(|(_, position)| position.is_some()) {
            let _ = copy.make(Change::Pin {
                city,
                position,
                releases: Vec::new(),
            });
        }
        if let Some(answer) = self.opened_answer() {
            let _ = copy.open_answer(answer.clone());
        }
        if let Some(solution) = self.solution() {
            copy.improve_solution(solution);
        }
        copy
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn history(&self) -> &Tree<Step> {
        &self.history
    }

    pub fn show(&mut self, target: StepId) {
        let route = self.history.route(self.history.shown(), target);
        for id in route.to_undo {
            let step = self.history.step(id);
            self.draft.undo(&step.change, &step.overwritten);
        }
        for id in route.to_redo {
            self.draft.apply(&self.history.step(id).change);
        }
        self.history.show(target);
    }

    /// Applies a change to the draft, and returns its step for the caller to add to the history.
    fn apply(&mut self, change: Change) -> Result<Step, Refusal> {
        if self.history.step_count() > MAX_STEPS {
            return Err(Refusal::HistoryIsFull);
        }
        let overwritten = self.draft.apply(&change).ok_or(Refusal::Illegal)?;
        Ok(Step {
            subject: self.draft.subject_of(&change, &overwritten),
            fingerprint: Fingerprint::default().with_text(&to_json(&change)),
            answer: None,
            overwritten,
            change,
        })
    }

    pub fn make(&mut self, change: Change) -> Result<(), Refusal> {
        let step = self.apply(change)?;
        self.history.push_or_follow(step);
        Ok(())
    }

    /// Gives a chart another style. A run of such changes, as a slider makes, is undone as one.
    pub fn restyle(&mut self, style: Style) -> Result<(), Refusal> {
        let shown = self.history.shown();
        let previous = self.steps_back().nth(1);
        if let (Change::Restyle(_), Some(previous)) = (&self.history.step(shown).change, previous) {
            self.show(previous);
        }
        let outcome = self.make(Change::Restyle(style));
        match outcome {
            Ok(()) => self.hide_if_passed_over(shown),
            Err(_) => self.show(shown),
        }
        outcome
    }

    /// A style that a slider has only passed through is kept out of the list of steps.
    fn hide_if_passed_over(&mut self, id: StepId) {
        let history = &self.history;
        let is_style = |id: StepId| matches!(history.step(id).change, Change::Restyle(_));
        let successor = history.parent(id).and_then(|parent| history.next(parent));
        let is_replaced = successor.is_some_and(|other| other != id && is_style(other));
        if is_style(id) && is_replaced && history.next(id).is_none() {
            self.history.delete(id);
        }
    }

    /// Opens someone's answer to the map as it is shown, as a step that Undo takes back.
    pub fn open_answer(&mut self, answer: Answer) -> Result<(), Refusal> {
        let mut step = self.apply(Change::Open)?;
        step.set_answer(answer);
        self.history.push_or_follow(step);
        Ok(())
    }

    /// The answer that was opened last for these cities.
    pub fn opened_answer(&self) -> Option<&Answer> {
        let mut steps = self.steps_back().map(|id| self.history.step(id));
        let step = steps.find(|step| step.answer.is_some() || step.change.alters_cities())?;
        step.answer.as_ref()
    }

    /// The step that made the draft what it is. Opening an answer leaves the draft alone.
    pub fn draft_step(&self) -> StepId {
        self.steps_back()
            .find(|&id| self.history.step(id).change != Change::Open)
            .unwrap_or(StepId::ROOT)
    }

    /// It tells these cities from any others, even in another project. Pinning does not change it.
    pub fn id_of_cities(&self) -> PositionId {
        let alters_cities = |&id: &StepId| self.history.step(id).change.alters_cities();
        let step = self.steps_back().find(alters_cities);
        self.history.position_id(step.unwrap_or(StepId::ROOT))
    }

    fn steps_back(&self) -> impl Iterator<Item = StepId> {
        self.history.back_from(self.history.shown())
    }

    /// Our best answer for the draft.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution_at(self.draft_step())
    }

    fn solution_at(&self, step: StepId) -> Option<&Solution> {
        let (_, solution) = self.solutions.iter().find(|(id, _)| *id == step)?;
        Some(solution)
    }

    /// Keeps what is better in a new solution of the draft, and returns whether anything was.
    pub fn improve_solution(&mut self, new: &Solution) -> bool {
        self.improve_solution_at(self.draft_step(), new)
    }

    /// Keeps what is better in the solutions of another version of this project.
    pub fn take_solutions_from(&mut self, other: &Self) {
        for (own_id, their_id) in self.history.steps_shared_with(&other.history) {
            if let Some(theirs) = other.solution_at(their_id) {
                self.improve_solution_at(own_id, theirs);
            }
        }
    }

    fn improve_solution_at(&mut self, step: StepId, new: &Solution) -> bool {
        let old = self.solution_at(step);
        let best = old.filter(|old| old.weight >= new.weight).unwrap_or(new);
        let bound = old.map_or(new.bound, |old| old.bound.min(new.bound));
        let improved = Solution {
            // Another search may have tried better leaders than those that the bound is for.
            bound: if bound < best.weight {
                best.bound
            } else {
                bound
            },
            ..best.clone()
        };
        if old == Some(&improved) {
            return false;
        }
        self.solutions.retain(|(id, _)| *id != step);
        if self.solutions.len() == SOLUTIONS_KEPT {
            self.solutions.pop_front();
        }
        self.solutions.push_back((step, improved));
        true
    }
}
