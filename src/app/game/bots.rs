//! Whether the game is paused, and what the worker should find for a bot or for a hint.

use super::Sitter;
use crate::Player;
use crate::play::history::PositionId;
use crate::worker::protocol::Advice;

/// All that a search depends on. A title or a player's name is no part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub position: PositionId,
    pub mover: Player,
    pub sitter: Sitter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// With the bot's level.
    Move(u8),
    Hint,
}

#[derive(Default)]
enum Hint {
    #[default]
    None,
    Sought,
    Given(Advice),
}

#[derive(Default)]
pub struct Bots {
    is_paused: bool,
    /// The game goes on only from a position that play has reached. Any other pauses it.
    position: PositionId,
    /// The hint is for this turn, and goes with it.
    turn: Option<Turn>,
    hint: Hint,
}

impl Bots {
    /// Takes the shown position, and its turn if a move can be made now.
    pub fn follow(&mut self, position: PositionId, turn: Option<Turn>) {
        if position != self.position {
            self.position = position;
            self.pause();
        }
        if turn != self.turn {
            self.turn = turn;
            self.hint = Hint::None;
        }
    }

    /// Takes another position without pausing for it.
    pub fn carry_over_to(&mut self, position: PositionId) {
        self.position = position;
    }

    /// Lets the game go on from the shown position.
    pub fn resume_at(&mut self, position: PositionId) {
        self.carry_over_to(position);
        self.is_paused = false;
    }

    pub fn pause(&mut self) {
        self.is_paused = true;
    }

    /// Stopping the search for a hint pauses nobody.
    pub fn stop(&mut self) {
        match self.task() {
            Some(Task::Hint) => self.hint = Hint::None,
            _ => self.pause(),
        }
    }

    /// Asks for a hint, or puts it away.
    pub fn toggle_hint(&mut self) {
        let is_wanted =
            matches!(self.hint, Hint::None) && self.turn.is_some() && !self.is_thinking();
        self.hint = if is_wanted { Hint::Sought } else { Hint::None };
    }

    pub fn take_hint(&mut self, advice: Advice) {
        self.hint = Hint::Given(advice);
    }

    /// Whether the bots and the clock wait to be told to go on.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn turn(&self) -> Option<Turn> {
        self.turn
    }

    pub fn task(&self) -> Option<Task> {
        match (self.turn?.sitter, &self.hint) {
            (Sitter::Bot(level), _) if !self.is_paused => Some(Task::Move(level)),
            (_, Hint::Sought) => Some(Task::Hint),
            _ => None,
        }
    }

    pub fn is_thinking(&self) -> bool {
        matches!(self.task(), Some(Task::Move(_)))
    }

    pub fn hint(&self) -> Option<&Advice> {
        match &self.hint {
            Hint::Given(advice) if !self.is_thinking() => Some(advice),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(number: u64, sitter: Sitter) -> (PositionId, Option<Turn>) {
        let position = PositionId::default().with(number);
        let mover = Player::FIRST;
        (
            position,
            Some(Turn {
                position,
                mover,
                sitter,
            }),
        )
    }

    #[test]
    fn a_bot_moves_only_in_a_position_that_play_has_reached() {
        let mut bots = Bots::default();
        let (played, turn) = at(1, Sitter::Bot(2));
        bots.resume_at(played);
        bots.follow(played, turn);
        assert_eq!(bots.task(), Some(Task::Move(2)));

        let (visited, other_turn) = at(2, Sitter::Bot(2));
        bots.follow(visited, other_turn);
        assert_eq!(bots.task(), None);
        bots.follow(played, turn);
        assert_eq!(bots.task(), None);
    }

    #[test]
    fn a_hint_goes_with_its_turn_and_stopping_it_pauses_nobody() {
        let mut bots = Bots::default();
        let (position, turn) = at(1, Sitter::Here);
        bots.resume_at(position);
        bots.follow(position, turn);
        bots.toggle_hint();
        assert_eq!(bots.task(), Some(Task::Hint));
        bots.stop();
        assert_eq!((bots.task(), bots.is_paused()), (None, false));

        bots.take_hint(Advice::default());
        assert!(bots.hint().is_some());
        bots.follow(position, None);
        assert!(bots.hint().is_none());
    }
}
