//! Asking the solver, and keeping the picture in step with the answer that is on show.

use serde::{Deserialize, Serialize};

use super::{Model, text};
use crate::app::TextFile;
use crate::labels::check::{self, Fault};
use crate::labels::{self, Answer, Solution, SolveOptions};
use crate::protocol::{LabelsSearch, Search};

/// On a larger map, the greedy's answer is worked out only when it is asked for.
const QUICK_FOR_THE_GREEDY: usize = 5_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ShownAnswer {
    #[default]
    Ours,
    Greedy,
    Theirs,
}

/// The answer that is on show, and what goes with it.
#[derive(Default)]
pub struct Picture {
    pub answer: Answer,
    pub faults: Vec<Fault>,
    pub greedy: Option<Answer>,
    /// `None` once the map or an answer has changed.
    made_for: Option<Choice>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Choice {
    shown: ShownAnswer,
    is_solving: bool,
    /// A solution is replaced only by one with more labels.
    labels_solved: Option<usize>,
}

impl Model {
    /// Someone's answer can be shown only while there is one.
    pub fn shown_answer(&self) -> ShownAnswer {
        match self.page.settings.shown {
            ShownAnswer::Theirs if self.document().opened_answer().is_none() => ShownAnswer::Ours,
            shown => shown,
        }
    }

    pub fn is_solving(&self) -> bool {
        self.page.needs_solving || self.is_searching()
    }

    /// The opened answer's score against ours, in per cent, while it is on show.
    pub fn their_score(&self) -> Option<f64> {
        let picture = &self.page.picture;
        let best_known = self.document().solution().map_or(0, Solution::count);
        (self.shown_answer() == ShownAnswer::Theirs).then(|| {
            check::score(
                picture.answer.count(),
                best_known,
                picture.faults.is_empty(),
            )
        })
    }

    pub fn describe_answer(&self) -> String {
        let picture = &self.page.picture;
        let labels = || text::labels(picture.answer.count());
        match (self.shown_answer(), self.document().solution()) {
            (ShownAnswer::Ours, Some(solution)) => text::verdict(solution),
            (ShownAnswer::Ours, None) => text::solving().into(),
            (ShownAnswer::Greedy, _) => text::by_greedy(labels()),
            (ShownAnswer::Theirs, _) if picture.faults.is_empty() => text::legal(labels()),
            (ShownAnswer::Theirs, _) => text::illegal(text::faults(picture.faults.len())),
        }
    }

    pub(super) fn open_answer(&mut self, file: TextFile) {
        self.unless_busy(|model| match Answer::read(&file.text, model.map()) {
            Ok(answer) => model.add_answer(answer),
            Err(error) => model.report(text::cannot_open(text::parse_error(&error))),
        });
    }

    fn add_answer(&mut self, answer: Answer) {
        if self.open.document.open_answer(answer).is_err() {
            return self.report(text::history_is_full());
        }
        self.dialog = None;
        self.notice = None;
        self.page.settings.shown = ShownAnswer::Theirs;
        self.page.picture.made_for = None;
        self.note_new_step();
    }

    pub(super) fn on_map_changed(&mut self) {
        self.keep_cursor_on_selection();
        self.cancel_search();
        self.page.needs_solving = !self.document().solution().is_some_and(Solution::is_optimal);
        self.page.picture.greedy = None;
        self.page.picture.made_for = None;
    }

    pub(super) fn solve_again(&mut self) {
        self.page.needs_solving = true;
        self.page.settings.shown = ShownAnswer::Ours;
    }

    pub(super) fn solve_if_needed(&mut self) {
        if self.is_busy() || !self.page.needs_solving {
            return;
        }
        self.page.needs_solving = false;
        let search = Search::Labels(LabelsSearch {
            map: self.map().to_string(),
            size: self.map().size,
            options: SolveOptions {
                pins: self.document().draft().pins.clone(),
                earlier: self.page.earlier_labels.clone(),
            },
        });
        self.start_search(search, self.page.settings.seconds() * 1000);
    }

    /// A search that ends before its first answer leaves the pins as the answer, or a reload would
    /// start it again.
    pub(super) fn stop_solving(&mut self) {
        self.page.needs_solving = false;
        if self.document().solution().is_none() {
            let placing = self.document().draft().pins.clone();
            let bound = placing.len();
            self.take_solution(&Solution { placing, bound });
        }
    }

    /// A solution is stored, but does not count as someone's work in this tab.
    pub(super) fn take_solution(&mut self, new: &Solution) {
        if self.open.document.improve_solution(new) {
            self.open.mark_unsaved();
        }
        if let Some(best) = self.document().solution().filter(|_| !self.is_searching()) {
            self.announcement = text::verdict(best);
        }
    }

    pub(super) fn refresh_picture(&mut self) {
        let choice = Choice {
            shown: self.shown_answer(),
            is_solving: self.is_solving(),
            labels_solved: self.document().solution().map(Solution::count),
        };
        let picture = &mut self.page.picture;
        if picture.made_for == Some(choice) {
            return;
        }
        picture.made_for = Some(choice);
        let project = &self.open.document;
        let map = &project.draft().map;
        let wants_greedy =
            choice.shown == ShownAnswer::Greedy || map.cities.len() <= QUICK_FOR_THE_GREEDY;
        if wants_greedy && picture.greedy.is_none() {
            picture.greedy = Some(map.answer(&labels::greedy(map)));
        }
        if let Some(solution) = project.solution() {
            self.page.earlier_labels = map.labels(&solution.placing);
        }
        // The old labels stay for the moment that the solver needs, or each edit would blink.
        let keeps_old = choice.is_solving && picture.answer.0.len() == map.cities.len();
        let answer = match (choice.shown, project.solution()) {
            (ShownAnswer::Greedy, _) => picture.greedy.clone(),
            (ShownAnswer::Theirs, _) => project.opened_answer().cloned(),
            (ShownAnswer::Ours, Some(solution)) => Some(map.answer(&solution.placing)),
            (ShownAnswer::Ours, None) => keeps_old.then(|| picture.answer.clone()),
        };
        picture.answer = answer.unwrap_or_else(|| map.answer(&project.draft().pins));
        picture.faults = match choice.shown {
            ShownAnswer::Theirs => check::faults(map, &picture.answer),
            ShownAnswer::Ours | ShownAnswer::Greedy => Vec::new(),
        };
    }
}
