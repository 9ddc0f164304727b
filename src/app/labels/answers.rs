//! Asking the solver, and keeping the picture in step with the answer that is on show.

use serde::{Deserialize, Serialize};

use super::Model;
use crate::app::TextFile;
use crate::labels::contest::check::{self, Fault};
use crate::labels::project::{Draft, Source};
use crate::labels::{self, Answer, Placing, Solution, SolveOptions, Weight, legal_part};
use crate::text;
use crate::worker::protocol::{LabelsSearch, Search};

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
    /// Our own answer, whichever is on show.
    pub placing: Placing,
    /// On a chart, the points that it leaves unnamed, the heaviest first.
    pub unnamed: Vec<usize>,
    pub faults: Vec<Fault>,
    pub greedy: Option<Answer>,
    /// `None` once the map or an answer has changed.
    made_for: Option<Inputs>,
}

/// What the picture follows from, besides the map.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Inputs {
    shown: ShownAnswer,
    is_solving: bool,
    /// A solution is replaced only by a heavier one.
    weight_solved: Option<Weight>,
}

/// Someone's answer need not keep our pins, so it is scored against a search that ignores them.
#[derive(Default)]
pub struct Unpinned {
    /// Whether that is the search that was started last.
    is_being_sought: bool,
    /// The most labels that it has found.
    count: Option<usize>,
}

impl Model {
    /// Someone's answer can be shown only while there is one.
    pub fn shown_answer(&self) -> ShownAnswer {
        match self.page.settings.shown {
            _ if self.source().chart().is_some() => ShownAnswer::Ours,
            ShownAnswer::Theirs if self.document().opened_answer().is_none() => ShownAnswer::Ours,
            shown => shown,
        }
    }

    pub fn is_solving(&self) -> bool {
        self.page.needs_solving || self.is_searching()
    }

    pub fn is_solved(&self) -> bool {
        self.document().solution().is_some_and(Solution::is_optimal)
    }

    fn has_pins(&self) -> bool {
        self.document().draft().pins.iter().any(Option::is_some)
    }

    /// The opened answer's score against the best that we know, in per cent, while it is on show.
    pub fn their_score(&self) -> Option<f64> {
        if self.shown_answer() != ShownAnswer::Theirs {
            return None;
        }
        let picture = &self.page.picture;
        let mut best_known = self.document().solution().map_or(0, Solution::count);
        if self.has_pins() {
            best_known = best_known.max(self.page.unpinned.count?);
        }
        let is_legal = picture.faults.is_empty();
        Some(check::score(picture.answer.count(), best_known, is_legal))
    }

    fn verdict(&self, solution: &Solution) -> String {
        match self.source() {
            Source::Contest(_) => text::labels::contest_verdict(solution, self.has_pins()),
            Source::Chart(_) => text::chart::chart_verdict(solution, &self.document().draft().pins),
        }
    }

    pub fn describe_answer(&self) -> String {
        let picture = &self.page.picture;
        let labels = || text::labels::count(picture.answer.count());
        match (self.shown_answer(), self.document().solution()) {
            (ShownAnswer::Ours, Some(solution)) => self.verdict(solution),
            (ShownAnswer::Ours, None) => text::solving().into(),
            (ShownAnswer::Greedy, _) => text::by_greedy(labels()),
            (ShownAnswer::Theirs, _) if picture.faults.is_empty() => {
                text::answer_is_legal(labels())
            }
            (ShownAnswer::Theirs, _) => {
                text::answer_is_illegal(text::labels::faults(picture.faults.len()))
            }
        }
    }

    pub(super) fn open_answer(&mut self, file: TextFile) {
        self.unless_busy(|model| {
            let Some(map) = model.source().map() else {
                return model.report(text::cannot_open(text::answer_needs_its_map()));
            };
            match Answer::read(&file.text, map) {
                Ok(answer) => model.add_answer(answer),
                Err(error) => model.report(text::cannot_open(text::labels::parse_error(&error))),
            }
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
        self.refresh_scene();
        self.keep_cursor_on_selection();
        self.cancel_search();
        self.page.needs_solving = !self.is_solved();
        self.page.unpinned = Unpinned::default();
        self.page.picture.greedy = None;
        self.page.picture.made_for = None;
    }

    pub(super) fn solve_again(&mut self) {
        self.page.needs_solving = true;
        self.page.settings.shown = ShownAnswer::Ours;
    }

    pub(super) fn solve_if_needed(&mut self) {
        if self.is_busy() {
            return;
        }
        let lacks_score =
            self.shown_answer() == ShownAnswer::Theirs && self.their_score().is_none();
        if self.page.needs_solving {
            self.page.needs_solving = false;
            self.page.unpinned.is_being_sought = false;
            self.start_solver(self.document().draft().pins.clone());
        } else if lacks_score && !self.is_searching() && !self.page.unpinned.is_being_sought {
            self.page.unpinned.is_being_sought = true;
            self.start_solver(Placing::new());
        }
    }

    fn start_solver(&mut self, pins: Placing) {
        let earlier = self.page.earlier_labels.clone();
        let search = Search::Labels(LabelsSearch {
            instance: self.instance().clone(),
            options: SolveOptions { pins, earlier },
        });
        self.start_search(search, self.page.settings.seconds() * 1000);
    }

    /// A search that ends before its first answer leaves the pins as the answer.
    pub(super) fn stop_solving(&mut self) {
        self.page.needs_solving = false;
        if self.document().solution().is_none() {
            let placing = legal_part(self.instance(), &self.document().draft().pins);
            self.take_own_solution(&Solution::unproven(self.instance(), placing));
        }
    }

    pub(super) fn take_solution(&mut self, new: &Solution) {
        if self.page.unpinned.is_being_sought {
            self.page.unpinned.count = Some(new.count());
        } else {
            self.take_own_solution(new);
        }
    }

    /// A solution is stored, but does not count as someone's work in this tab.
    fn take_own_solution(&mut self, new: &Solution) {
        if self.open.document.improve_solution(new) {
            self.open.mark_unsaved();
        }
        if let Some(best) = self.document().solution().filter(|_| !self.is_searching()) {
            self.announcement = self.verdict(best);
        }
    }

    pub(super) fn refresh_picture(&mut self) {
        let inputs = Inputs {
            shown: self.shown_answer(),
            is_solving: self.is_solving(),
            weight_solved: self.document().solution().map(|solution| solution.weight),
        };
        let picture = &mut self.page.picture;
        if picture.made_for == Some(inputs) {
            return;
        }
        picture.made_for = Some(inputs);
        let project = &self.open.document;
        let Draft { source, pins } = project.draft();
        let instance = self.page.scene.instance();
        if let Some(solution) = project.solution() {
            picture.placing.clone_from(&solution.placing);
            self.page.earlier_labels = instance.labels(&solution.placing);
        } else if !inputs.is_solving || picture.placing.len() != pins.len() {
            // Otherwise the old labels stay while the solver starts, or each edit would blink.
            picture.placing.clone_from(pins);
        }
        if let Some(layout) = self.page.scene.layout() {
            picture.unnamed = layout.unnamed(&picture.placing);
        }

        let wants_greedy =
            inputs.shown == ShownAnswer::Greedy || pins.len() <= QUICK_FOR_THE_GREEDY;
        if wants_greedy && picture.greedy.is_none() && source.map().is_some() {
            picture.greedy = Some(instance.answer(&labels::greedy(instance)));
        }
        let other_answer = match inputs.shown {
            ShownAnswer::Greedy => picture.greedy.clone(),
            ShownAnswer::Theirs => project.opened_answer().cloned(),
            ShownAnswer::Ours => None,
        };
        picture.answer = other_answer.unwrap_or_else(|| instance.answer(&picture.placing));
        picture.faults = match (inputs.shown, source) {
            (ShownAnswer::Theirs, Source::Contest(map)) => check::faults(map, &picture.answer),
            _ => Vec::new(),
        };
    }
}
