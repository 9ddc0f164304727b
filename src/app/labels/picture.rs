//! The answer that is on show, and what goes with it.

use serde::{Deserialize, Serialize};

use super::scene::Scene;
use crate::labels::contest::check::{self, Fault};
use crate::labels::project::{Draft, Project, Source};
use crate::labels::{self, Answer, Area, Placing, Position, Weight};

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

#[derive(Default)]
pub struct Picture {
    chosen: ShownAnswer,
    answer: Answer,
    placing: Placing,
    unnamed: Vec<usize>,
    faults: Vec<Fault>,
    greedy: Option<Answer>,
    last_solved: Vec<(Area, Position)>,
    /// `None` once the map or an answer has changed.
    made_for: Option<Inputs>,
}

/// What the picture follows from, besides the map and the choice of an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Inputs {
    is_solving: bool,
    /// A solution is replaced only by a heavier one.
    weight_solved: Option<Weight>,
}

impl Picture {
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Our own answer, whichever is on show.
    pub fn placing(&self) -> &Placing {
        &self.placing
    }

    /// On a chart, the points that it leaves unnamed, the heaviest first.
    pub fn unnamed(&self) -> &[usize] {
        &self.unnamed
    }

    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    pub fn greedy_count(&self) -> Option<usize> {
        self.greedy.as_ref().map(Answer::count)
    }

    /// Our latest labels, which the solver keeps where it can after an edit.
    pub(super) fn last_solved(&self) -> &[(Area, Position)] {
        &self.last_solved
    }

    pub(super) fn chosen(&self) -> ShownAnswer {
        self.chosen
    }

    /// Someone's answer can be shown only while there is one.
    pub fn shown(&self, project: &Project) -> ShownAnswer {
        match self.chosen {
            _ if project.draft().source.chart().is_some() => ShownAnswer::Ours,
            ShownAnswer::Theirs if project.opened_answer().is_none() => ShownAnswer::Ours,
            chosen => chosen,
        }
    }

    pub(super) fn choose(&mut self, chosen: ShownAnswer) {
        self.chosen = chosen;
        self.made_for = None;
    }

    pub(super) fn on_map_changed(&mut self) {
        self.greedy = None;
        self.made_for = None;
    }

    pub(super) fn refresh(&mut self, project: &Project, scene: &Scene, is_solving: bool) {
        let inputs = Inputs {
            is_solving,
            weight_solved: project.solution().map(|solution| solution.weight),
        };
        if self.made_for.replace(inputs) == Some(inputs) {
            return;
        }
        let shown = self.shown(project);
        let Draft { source, pins } = project.draft();
        let instance = scene.instance();
        if let Some(solution) = project.solution() {
            self.placing.clone_from(&solution.placing);
            self.last_solved = instance.labels(&solution.placing);
        } else if !is_solving || self.placing.len() != pins.len() {
            // Otherwise the old labels stay while the solver starts, or each edit would blink.
            self.placing.clone_from(pins);
        } else {
            for (position, pin) in self.placing.iter_mut().zip(pins) {
                *position = pin.or(*position);
            }
        }
        if let Some(layout) = scene.layout() {
            self.unnamed = layout.unnamed(&self.placing);
        }

        let wants_greedy = shown == ShownAnswer::Greedy || pins.len() <= QUICK_FOR_THE_GREEDY;
        if wants_greedy && self.greedy.is_none() && source.map().is_some() {
            self.greedy = Some(instance.answer(&labels::greedy(instance)));
        }
        let other_answer = match shown {
            ShownAnswer::Greedy => self.greedy.clone(),
            ShownAnswer::Theirs => project.opened_answer().cloned(),
            ShownAnswer::Ours => None,
        };
        self.answer = other_answer.unwrap_or_else(|| instance.answer(&self.placing));
        self.faults = match (shown, source) {
            (ShownAnswer::Theirs, Source::Contest(map)) => check::faults(map, &self.answer),
            _ => Vec::new(),
        };
    }
}
