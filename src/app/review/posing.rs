//! A mistake as a puzzle, for the Puzzles page.

use super::Reviewer;
use crate::app::{Effect, Memo, Outbox};
use crate::play::history::PositionId;
use crate::play::{Game, Rules};
use crate::review::Mistake;

/// What the worker has made of one mistake.
pub struct Posed {
    /// The position after the mistaken move.
    position: PositionId,
    /// `None` if it has proven no missed win or defence that a puzzle can ask for.
    code: Option<String>,
    is_added: bool,
}

impl<R: Rules> Reviewer<R> {
    fn posed_for_shown(&self, game: &Game<R>) -> Option<&Posed> {
        let position = game.history().shown_position();
        self.posed.iter().find(|posed| posed.position == position)
    }

    /// The shown mistake, unless the worker has been asked about it.
    pub(super) fn mistake_to_pose(&self, game: &Game<R>) -> Option<Mistake<'_>> {
        let is_wanted =
            self.is_running() && self.practice.is_none() && self.posed_for_shown(game).is_none();
        self.mistake_at(game.history().shown())
            .filter(|_| is_wanted)
    }

    /// For the shown mistake. The code is empty if there is no puzzle.
    pub(in crate::app) fn take_puzzle(&mut self, game: &Game<R>, code: String) {
        self.posed.push(Posed {
            position: game.history().shown_position(),
            code: Some(code).filter(|code| !code.is_empty()),
            is_added: false,
        });
    }

    /// If the shown mistake makes a puzzle, whether that has been added.
    pub fn is_puzzle_added(&self, game: &Game<R>) -> Option<bool> {
        let posed = self.posed_for_shown(game)?;
        posed.code.as_ref().map(|_| posed.is_added)
    }

    pub(in crate::app) fn add_puzzle(&mut self, game: &Game<R>, out: &mut Outbox) {
        let position = game.history().shown_position();
        if let Some(posed) = self
            .posed
            .iter_mut()
            .find(|posed| posed.position == position)
            && let Some(code) = &posed.code
        {
            out.emit(Effect::LeaveMemo(Memo::Puzzle(code.clone())));
            posed.is_added = true;
        }
    }
}
