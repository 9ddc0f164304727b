//! The review of the open game: what it has found, and what it should search next.

mod describe;
mod options;
mod posing;
mod practice;
mod searching;

pub use describe::Overlay;
pub use options::{Choice, Options, THINKING_TIMES};
pub use practice::{Attempt, PracticeAction, ReviewEvent};
pub use searching::ReviewJob;

use super::game::Intent;
use crate::Player;
use crate::play::analysis::Analysis;
use crate::play::history::PositionId;
use crate::play::{Game, Move, Rules};
use crate::review::{Review, TooLong};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewAction {
    /// Opens the review, or lets it go on after a stop.
    Start,
    /// Forgets what it has found, and starts afresh.
    Redo,
    Close,
    /// Makes a move of the running analysis.
    Play(Move),
    Practise(PracticeAction),
    /// Adds the shown mistake to the puzzles.
    AddPuzzle,
    NextVariation,
    ToMainLine,
    Promote,
    DeleteVariation,
    Set(Choice),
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

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Closed,
    /// It searches the positions that it has not yet.
    Running,
    Stopped,
}

#[derive(Default)]
pub struct Reviewer<R: Rules> {
    options: Options,
    state: State,
    /// Of the main line, while it is open.
    review: Review,
    /// The main line's end and the count of analyses, when the review was worked out.
    reviewed: Option<(PositionId, usize)>,
    /// A copy of the game, which goes to each position while the board stays where it is.
    cursor: Option<Game<R>>,
    running_analysis: Option<RunningAnalysis>,
    practice: Option<Practice>,
    posed: Vec<posing::Posed>,
}

/// The position on the board, with who is to move there.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Shown {
    position: PositionId,
    mover: Player,
}

struct RunningAnalysis {
    shown: Shown,
    /// How long its search was.
    milliseconds: u32,
    analysis: Analysis,
}

/// A mistake that is being tried again.
#[derive(Clone, Copy)]
struct Practice {
    player: Player,
    /// That of the mistaken move.
    number: usize,
    shows_solution: bool,
}

impl<R: Rules> Reviewer<R> {
    pub(super) fn restore(&mut self, options: Options) {
        self.options = options;
    }

    pub(super) fn set(&mut self, choice: Choice) {
        self.options.set(choice);
    }

    pub(super) fn start(&mut self) {
        self.state = State::Running;
    }

    /// It keeps only the options.
    pub(super) fn close(&mut self)
    where
        R: Default,
    {
        *self = Self {
            options: self.options,
            ..Self::default()
        };
    }

    /// Works the review out again, if the game's main line or its analyses are others.
    pub(super) fn follow(&mut self, game: &Game<R>) -> Result<(), TooLong> {
        let stamp = Some(stamp_of(game));
        if self.is_open() && self.reviewed != stamp {
            self.review = Review::of(game)?;
            self.reviewed = stamp;
        }
        Ok(())
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn is_open(&self) -> bool {
        self.state != State::Closed
    }

    pub fn is_running(&self) -> bool {
        self.state == State::Running
    }

    pub fn review(&self) -> &Review {
        &self.review
    }
}

fn stamp_of<R: Rules>(game: &Game<R>) -> (PositionId, usize) {
    let history = game.history();
    (
        history.position_id(history.main_end()),
        game.analyses.count(),
    )
}
