//! Asking the solver, and keeping the picture in step with the answer that is on show.

use super::state::Shown;
use super::{State, text};
use crate::labels::check::{self, Fault};
use crate::labels::{self, Answer, Solution, SolveOptions};
use crate::web::browser;
use crate::worker::{LabelsQuestion, Question};

/// On a larger map, the greedy's answer is worked out only when it is asked for.
const QUICK_FOR_THE_GREEDY: usize = 5_000;

/// The answer that is on show, and what goes with it.
#[derive(Default)]
pub struct Picture {
    pub answer: Answer,
    pub faults: Vec<Fault>,
    pub greedy: Option<Answer>,
    /// The count of the project's changes, the choice of answer, and whether the solver was at work, when it was made.
    moment: Option<(u64, Shown, bool)>,
}

impl State {
    pub fn is_solving(&self) -> bool {
        self.page.is_due || self.inquiry.is_some()
    }

    /// A search that ends before its first answer leaves the pins as the answer, or a reload would start it again.
    pub fn stop_solving(&mut self) {
        self.page.is_due = false;
        if self.game().solution().is_none() {
            let placing = self.game().draft().pins.clone();
            self.document.game.set_solution(Solution {
                bound: placing.len(),
                placing,
            });
            self.document.changes += 1;
        }
    }

    pub fn ask_if_due(&mut self) {
        if !self.is_busy() && std::mem::take(&mut self.page.is_due) {
            let options = SolveOptions {
                pins: self.game().draft().pins.clone(),
                earlier: self.page.earlier.clone(),
            };
            let (map, seed) = (self.map().to_string(), browser::fresh_seed());
            let milliseconds = self.page.settings.seconds.clamp(1, 3600) * 1000;
            self.ask(
                LabelsQuestion {
                    map,
                    size: self.map().size,
                    options,
                    seed,
                    milliseconds,
                }
                .to_text(),
                0.0,
            );
        }
    }

    /// A second search of one map keeps what was better in the first.
    pub fn hear(&mut self, answer: &str) {
        let Ok(new) = serde_json::from_str::<Solution>(answer) else {
            return;
        };
        let old = self.game().solution().unwrap_or(&new);
        let best = if old.count() >= new.count() {
            old
        } else {
            &new
        };
        let solution = Solution {
            placing: best.placing.clone(),
            bound: old.bound.min(new.bound).max(best.count()),
        };
        if self.inquiry.is_none() {
            self.announcement = text::verdict(&solution);
        }
        if self.game().solution() != Some(&solution) {
            self.document.game.set_solution(solution);
            self.document.changes += 1;
        }
    }

    pub fn refresh_picture(&mut self) {
        let (shown, is_solving) = (self.shown(), self.is_solving());
        let (project, picture, moment) = (
            &self.document.game,
            &mut self.page.picture,
            Some((self.document.changes, shown, is_solving)),
        );
        let map = &project.draft().map;
        if std::mem::replace(&mut picture.moment, moment) == moment {
            return;
        }
        if picture.greedy.is_none()
            && (shown == Shown::Greedy || map.cities.len() <= QUICK_FOR_THE_GREEDY)
        {
            picture.greedy = Some(map.answer(&labels::greedy(map)));
        }
        if let Some(solution) = project.solution() {
            self.page.earlier = map.labels(&solution.placing);
        }
        let answer = match (shown, project.solution()) {
            (Shown::Greedy, _) => picture.greedy.clone(),
            (Shown::Theirs, _) => project.opened_answer().cloned(),
            (Shown::Ours, Some(solution)) => Some(map.answer(&solution.placing)),
            // The labels stay for the moment that the solver needs, or the map would blink at each edit.
            (Shown::Ours, None) => Some(picture.answer.clone())
                .filter(|old| is_solving && old.0.len() == map.cities.len()),
        };
        picture.answer = answer.unwrap_or_else(|| map.answer(&project.draft().pins));
        picture.faults = if shown == Shown::Theirs {
            check::faults(map, &picture.answer)
        } else {
            Vec::new()
        };
    }
}
