//! Which seat moves for which player. Without teams, a seat has its player's number, unless swap2 has
//! exchanged the colours. A *side* is the player that a seat had at the start.

use super::Game;
use crate::Player;
use crate::play::history::StepId;
use crate::play::{Rules, SeatNumber, Teams};

impl<R: Rules> Game<R> {
    /// A script may have made a board for another number of players, which then has none.
    pub fn teams(&self) -> Option<&Teams> {
        let teams = self.terms.teams.as_ref();
        teams.filter(|teams| teams.count() == self.shown().rules.players())
    }

    pub fn seat_count(&self) -> u64 {
        self.teams()
            .map_or(self.shown().rules.players(), Teams::seat_count)
    }

    /// Whose stones a seat places in the game as played. `None` if the game has no such seat.
    pub fn player_at(&self, seat: SeatNumber) -> Option<Player> {
        self.side_at(seat).map(|side| self.side_of(side))
    }

    pub fn side_at(&self, seat: SeatNumber) -> Option<Player> {
        match self.teams() {
            Some(teams) => teams.of(seat),
            None => self.shown().rules.player(seat),
        }
    }

    /// In the game as played. Without teams, its number is that of the player's seat.
    pub fn side_of(&self, player: Player) -> Player {
        self.history.step(self.played_end()).side_of(player)
    }

    pub fn seats_of(&self, player: Player) -> Vec<SeatNumber> {
        self.seats_on(self.side_of(player))
    }

    fn seats_on(&self, side: Player) -> Vec<SeatNumber> {
        match self.teams() {
            Some(teams) => teams.members(side),
            None => vec![side.number()],
        }
    }

    /// The seat that makes a player's next move after a step.
    pub fn seat_after(&self, step: StepId, player: Player) -> SeatNumber {
        let seats = self.seats_on(self.history.step(step).side_of(player));
        let moves_made = self.history.step(step).moves_made_by(player);
        let index = moves_made.checked_rem(seats.len());
        index.map_or(player.number(), |index| seats[index])
    }

    pub fn seat_to_move(&self) -> SeatNumber {
        self.seat_after(self.history.shown(), self.turn())
    }

    /// `None` unless the step is a move, here and in the next function.
    pub(super) fn side_that_made(&self, step: StepId) -> Option<Player> {
        let (mover, _) = self.history.step(step).made()?;
        Some(self.history.step(self.history.parent(step)?).side_of(mover))
    }

    pub fn seat_that_made(&self, step: StepId) -> Option<SeatNumber> {
        let (mover, _) = self.history.step(step).made()?;
        Some(self.seat_after(self.history.parent(step)?, mover))
    }
}
