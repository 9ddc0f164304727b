//! What the solver is asked, and when.

use crate::labels::project::Project;
use crate::labels::{Placing, Solution};

const MAX_SECONDS: u32 = 3600;

#[derive(Default)]
pub struct Solver {
    seconds: u32,
    is_due: bool,
    /// Of the search that was started last.
    goal: Goal,
    /// The most labels that were found without the pins.
    unpinned_count: Option<usize>,
}

#[derive(Default, PartialEq)]
enum Goal {
    #[default]
    OwnAnswer,
    /// Someone's answer need not keep our pins, so it is scored against a search that ignores them.
    Unpinned,
}

impl Solver {
    /// Its time limit.
    pub fn seconds(&self) -> u32 {
        self.seconds.clamp(1, MAX_SECONDS)
    }

    /// It is 0 until someone has chosen.
    pub(super) fn chosen_seconds(&self) -> u32 {
        self.seconds
    }

    pub(super) fn set_seconds(&mut self, seconds: u32) {
        self.seconds = seconds;
    }

    /// Whether it should be asked for our own answer.
    pub(super) fn is_due(&self) -> bool {
        self.is_due
    }

    pub(super) fn set_due(&mut self, is_due: bool) {
        self.is_due = is_due;
    }

    pub(super) fn on_map_changed(&mut self, project: &Project) {
        self.is_due = !project.solution().is_some_and(Solution::is_optimal);
        self.goal = Goal::OwnAnswer;
        self.unpinned_count = None;
    }

    /// The most labels that someone's answer is known to be able to have.
    pub(super) fn best_count(&self, project: &Project) -> Option<usize> {
        let own = project.solution().map_or(0, Solution::count);
        let has_pins = project.draft().pins.iter().any(Option::is_some);
        let unpinned = if has_pins { self.unpinned_count? } else { 0 };
        Some(own.max(unpinned))
    }

    /// The pins of the search that is to start now, if one is.
    pub(super) fn start(&mut self, project: &Project, wants_score: bool) -> Option<Placing> {
        if std::mem::take(&mut self.is_due) {
            self.goal = Goal::OwnAnswer;
            Some(project.draft().pins.clone())
        } else if wants_score && self.goal != Goal::Unpinned && self.best_count(project).is_none() {
            self.goal = Goal::Unpinned;
            Some(Placing::new())
        } else {
            None
        }
    }

    /// Hands a solution on if it is our own answer.
    pub(super) fn on_found(&mut self, solution: Solution) -> Option<Solution> {
        if self.goal == Goal::OwnAnswer {
            return Some(solution);
        }
        self.unpinned_count = Some(solution.count());
        None
    }
}
