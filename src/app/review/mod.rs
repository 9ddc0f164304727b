//! Reviewing the open game, and keeping its variations, for the pages that have a game.

mod describe;
mod practice;
mod searching;
mod variations;

pub use describe::Overlay;
pub use practice::Attempt;

use serde::{Deserialize, Serialize};

use super::live::Intent;
use super::{Document, GamePage, Model, Panel};
use crate::play::analysis::Move;
use crate::play::history::{PositionId, StepId};
use crate::review::{MAX_MOVES, Review, Reviewable};
use crate::text::{self, grouped};
use crate::worker::protocol::Advice;
use crate::{Cell, Player};
use practice::Practice;
use searching::{Job, RunningAnalysis};

/// The milliseconds that people can choose among.
pub const THINKING_TIMES: [u32; 5] = [250, 1000, 3000, 10_000, 30_000];

/// A tab stores these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Whether the shown position is analysed, while the review is open.
    pub runs_analysis: bool,
    /// For a bot's move and a running analysis. Hints and reviews take their times from it.
    thinking_ms: u32,
    pub numbers_moves: bool,
    /// Whether cells have names such as h8, where the board is small enough.
    pub names_cells: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            runs_analysis: false,
            thinking_ms: 1000,
            numbers_moves: false,
            names_cells: false,
        }
    }
}

impl Options {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    pub fn thinking_ms(&self) -> u32 {
        self.thinking_ms
            .clamp(THINKING_TIMES[0], THINKING_TIMES[THINKING_TIMES.len() - 1])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewAction {
    /// Opens the review, or lets it go on after a stop.
    Start,
    /// Forgets what it has found, and starts afresh.
    Redo,
    Close,
    /// Makes a move of the running analysis.
    Play(Move),
    /// Puts a player before their first mistake.
    TryAgain(Player),
    /// These four are for the mistake that is being tried again.
    Retry,
    ShowSolution,
    NextMistake,
    EndPractice,
    NextVariation,
    ToMainLine,
    Promote,
    DeleteVariation,
    ToggleAnalysis,
    ToggleMoveNumbers,
    ToggleCellNames,
    SetThinkingTime(u32),
}

impl ReviewAction {
    pub fn intent(self) -> Intent {
        match self {
            Self::Start => Intent::Study,
            Self::Redo | Self::Play(_) | Self::Promote | Self::DeleteVariation => Intent::Alter,
            _ => Intent::Harmless,
        }
    }
}

pub struct Reviewer<G> {
    pub options: Options,
    pub is_open: bool,
    /// Whether it searches the positions that it has not yet.
    pub is_running: bool,
    /// Of the main line, while it is open.
    pub review: Review,
    /// The main line's end and the count of analyses, when the review was worked out.
    reviewed: Option<(PositionId, usize)>,
    /// A copy of the game, which goes to each position while the board stays where it is.
    cursor: Option<G>,
    job: Option<Job>,
    running_analysis: Option<RunningAnalysis>,
    practice: Option<Practice>,
    /// A better move that was tapped, with the step that it follows.
    move_to_try: Option<(StepId, Cell)>,
}

impl<G> Default for Reviewer<G> {
    fn default() -> Self {
        Self {
            options: Options::default(),
            is_open: false,
            is_running: false,
            review: Review::default(),
            reviewed: None,
            cursor: None,
            job: None,
            running_analysis: None,
            practice: None,
            move_to_try: None,
        }
    }
}

impl<P: GamePage> Model<P> {
    pub fn reviewer(&self) -> &Reviewer<P::Document> {
        self.page.reviewer()
    }

    pub(super) fn update_review(&mut self, action: ReviewAction) {
        let history = self.open.document.history();
        let shown = history.shown();
        let options = &mut self.page.reviewer_mut().options;
        match action {
            ReviewAction::ToggleAnalysis => options.runs_analysis = !options.runs_analysis,
            ReviewAction::ToggleMoveNumbers => options.numbers_moves = !options.numbers_moves,
            ReviewAction::ToggleCellNames => options.names_cells = !options.names_cells,
            ReviewAction::SetThinkingTime(milliseconds) => options.thinking_ms = milliseconds,
            ReviewAction::Close => self.close_review(),
            _ if self.has_long_job() => self.remark(text::board_is_busy()),
            ReviewAction::Start => self.start_review(),
            ReviewAction::Redo => {
                *self.open.document.analyses_mut() = Default::default();
                self.note_change();
                self.start_review();
            }
            ReviewAction::Play(action) => {
                self.unless_busy(|model| P::play_advice(model, &Advice::to_play(action)))
            }
            ReviewAction::EndPractice => self.end_practice(),
            ReviewAction::TryAgain(player) => self.practise_next(player, 0),
            ReviewAction::Retry => self.retry(false),
            ReviewAction::ShowSolution => self.retry(true),
            ReviewAction::NextMistake => self.go_to_next_mistake(),
            ReviewAction::NextVariation => {
                self.show_step(history.next_variation(shown).unwrap_or(shown))
            }
            ReviewAction::ToMainLine => self.return_to_main_line(),
            ReviewAction::Promote => {
                self.open.document.tree_mut().promote();
                self.note_change();
            }
            ReviewAction::DeleteVariation => self.delete_variation(),
        }
    }

    /// What the keys for a review and its variations mean.
    pub(super) fn review_action_for_key(&self, key: &str) -> Option<ReviewAction> {
        Some(match key {
            "a" if self.reviewer().is_open => ReviewAction::Close,
            "a" => ReviewAction::Start,
            "v" => ReviewAction::NextVariation,
            "m" => ReviewAction::ToMainLine,
            _ => return None,
        })
    }

    fn start_review(&mut self) {
        let history = self.open.document.tree_mut();
        if history.played_end().is_none() && history.tip() != StepId::ROOT {
            history.mark_as_played(history.tip());
            self.note_change();
        }
        P::before_review(self);
        if !self.reviewer().is_open {
            P::on_review_opened(self);
        }
        self.page.bots_mut().stop();
        self.cancel_search();
        let reviewer = self.page.reviewer_mut();
        reviewer.is_open = true;
        reviewer.is_running = true;
        self.cursor = None;
        self.panel = Some(Panel::Review);
        self.clear_remark();
    }

    /// It keeps only the options.
    pub(super) fn close_review(&mut self) {
        if self.reviewer().job.is_some() {
            self.cancel_search();
        }
        let reviewer = self.page.reviewer_mut();
        *reviewer = Reviewer {
            options: reviewer.options,
            ..Reviewer::default()
        };
        self.panel.take_if(|panel| *panel == Panel::Review);
    }

    /// Brings up to date what follows from the game. Every action ends with it.
    pub(super) fn refresh_review(&mut self) {
        self.follow_played_game();
        if !self.reviewer().is_open {
            return;
        }
        // The moves that are tried in a review get no reply, and cost no time.
        self.page.bots_mut().is_paused = true;
        let game = &self.open.document;
        let history = game.history();
        let stamp = Some((
            history.position_id(history.main_end()),
            game.analyses().count(),
        ));
        if self.reviewer().reviewed != stamp {
            let Ok(review) = Review::of(game) else {
                self.close_review();
                return self.report(text::too_long_to_review(grouped(MAX_MOVES as u64)));
            };
            let reviewer = self.page.reviewer_mut();
            reviewer.review = review;
            reviewer.reviewed = stamp;
        }
        self.drop_unwanted_job();
    }
}
