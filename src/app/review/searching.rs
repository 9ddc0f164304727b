//! Which position the worker analyses next: the shown one, or the review's.

use super::Reviewer;
use crate::Player;
use crate::app::work::{Unfinished, Work};
use crate::app::{Document, GamePage, Model};
use crate::play::analysis::{Analysis, Question};
use crate::play::history::PositionId;
use crate::review::{Entry, Reviewable, USUAL_TIME};

const MOVES_SHOWN: usize = 3;
/// A first look at the shown position takes this long, so that stepping stays quick.
const GLANCE_MS: u32 = 150;
/// The thinking time for which a review takes its usual time.
const USUAL_THINKING_MS: u32 = 1000;

/// The position on the board, with who is to move there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shown {
    position: PositionId,
    mover: Player,
}

pub(super) enum Job {
    Review(Box<Entry>),
    Shown { shown: Shown, milliseconds: u32 },
}

pub(super) struct RunningAnalysis {
    shown: Shown,
    /// How long its search was.
    milliseconds: u32,
    analysis: Analysis,
}

impl<G> Reviewer<G> {
    fn time_spent_on(&self, shown: Shown) -> u32 {
        let running = self
            .running_analysis
            .as_ref()
            .filter(|running| running.shown == shown);
        running.map_or(0, |running| running.milliseconds)
    }
}

impl<P: GamePage> Model<P> {
    /// The shown position, if an analysis of it is wanted.
    fn shown_to_analyse(&self) -> Option<Shown> {
        let reviewer = self.reviewer();
        let is_wanted = if reviewer.practice.is_some() {
            self.attempted_move().is_some()
        } else {
            reviewer.options.runs_analysis
        };
        let mover = P::mover(self)
            .filter(|_| is_wanted && reviewer.is_open)?
            .player;
        Some(Shown {
            position: self.document().history().shown_position(),
            mover,
        })
    }

    /// Of the shown position, with whether it has had its whole time.
    pub fn running_analysis(&self) -> Option<(&Analysis, bool)> {
        let reviewer = self.reviewer();
        let running = reviewer.running_analysis.as_ref()?;
        let is_final = running.milliseconds >= self.time_for_shown();
        (Some(running.shown) == self.shown_to_analyse()).then_some((&running.analysis, is_final))
    }

    /// A move that is tried again gets a review's time, so that the two compare.
    fn time_for_shown(&self) -> u32 {
        match self.reviewer().practice {
            Some(_) => self.time_for_review(),
            None => self.reviewer().options.thinking_ms(),
        }
    }

    fn time_for_review(&self) -> u32 {
        self.reviewer().options.thinking_ms() * USUAL_TIME / USUAL_THINKING_MS
    }

    pub fn searches_left(&self) -> usize {
        self.reviewer()
            .review
            .searches_left(self.document().analyses())
    }

    fn next_job(&self) -> Option<Job> {
        let reviewer = self.reviewer();
        let look = |milliseconds: u32| {
            let shown = self.shown_to_analyse()?;
            (reviewer.time_spent_on(shown) < milliseconds).then_some(Job::Shown {
                shown,
                milliseconds,
            })
        };
        let review = || {
            let entry = reviewer.review.next_to_search(self.document().analyses());
            Some(Job::Review(Box::new(
                entry.filter(|_| reviewer.is_running)?.clone(),
            )))
        };
        look(GLANCE_MS)
            .or_else(review)
            .or_else(|| look(self.time_for_shown()))
    }

    /// Does a little toward starting the next search.
    pub(in crate::app) fn advance_review(&mut self) -> Work {
        self.play_move_to_try()?;
        let is_worker_taken = self.is_searching() || self.page.bots().task.is_some();
        if !self.reviewer().is_open || is_worker_taken || self.is_busy() {
            return Ok(());
        }
        let Some(job) = self.next_job() else {
            return Ok(());
        };
        let (search, milliseconds) = match &job {
            Job::Shown {
                shown,
                milliseconds,
            } => {
                let game = &mut self.open.document;
                let question = Question {
                    played: None,
                    count: MOVES_SHOWN,
                };
                (
                    game.search_at(game.history().shown(), shown.mover, question),
                    *milliseconds,
                )
            }
            Job::Review(entry) => (
                self.cursor_for(entry)
                    .search_at(entry.step, entry.mover, entry.question()),
                self.time_for_review(),
            ),
        };
        self.start_search(search.ok_or(Unfinished)?, milliseconds);
        self.page.reviewer_mut().job = Some(job);
        Ok(())
    }

    /// It is copied again if the game has gained that position since.
    fn cursor_for(&mut self, entry: &Entry) -> &mut P::Document {
        let cursor = &mut self.page.reviewer_mut().cursor;
        cursor.take_if(|cursor| {
            let history = cursor.history();
            !history.contains(entry.step) || history.position_id(entry.step) != entry.position
        });
        cursor.get_or_insert_with(|| self.open.document.clone())
    }

    pub(super) fn drop_unwanted_job(&mut self) {
        let is_wanted = match &self.reviewer().job {
            None => return,
            // Something else has ended its search.
            Some(_) if !self.is_searching() => false,
            Some(_) if self.page.bots().task.is_some() => false,
            Some(Job::Review(_)) => self.reviewer().is_running,
            Some(Job::Shown { shown, .. }) => Some(*shown) == self.shown_to_analyse(),
        };
        if !is_wanted {
            self.page.reviewer_mut().job = None;
            self.cancel_search();
        }
    }

    pub(in crate::app) fn take_analysis(&mut self, analysis: Analysis) {
        match self.page.reviewer_mut().job.take() {
            Some(Job::Review(entry)) => {
                self.open
                    .document
                    .analyses_mut()
                    .save(entry.subject(), analysis);
                self.open.mark_unsaved();
                self.refresh_review();
                if self.searches_left() == 0 {
                    self.announcement = self.describe_result().join(" ");
                }
            }
            Some(Job::Shown {
                shown,
                milliseconds,
            }) => {
                self.page.reviewer_mut().running_analysis = Some(RunningAnalysis {
                    shown,
                    milliseconds,
                    analysis,
                });
            }
            None => {}
        }
    }

    /// The shown position keeps what it has, and is not searched again.
    pub(in crate::app) fn stop_review(&mut self) {
        let shown = self.shown_to_analyse();
        let analysis = self
            .running_analysis()
            .map(|(analysis, _)| analysis.clone());
        let reviewer = self.page.reviewer_mut();
        reviewer.is_running = false;
        reviewer.job = None;
        reviewer.running_analysis = shown.map(|shown| RunningAnalysis {
            shown,
            milliseconds: u32::MAX,
            analysis: analysis.unwrap_or_default(),
        });
    }
}
