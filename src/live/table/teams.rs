//! A table's teams, and the members who leave them.

use super::{Denial, Table};
use crate::live::{Phase, SeatNumber};
use crate::play::{Rules, Teams};

/// A bot plays for someone who has left, and nobody waits for their vote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Departure {
    /// How many moves had been made.
    pub after_moves: usize,
    /// It is, unless they left an earlier game of the match.
    is_final: bool,
}

impl<R: Rules> Table<R> {
    /// Whether these could be its teams, which must be as many and have the same seats.
    pub fn fits(&self, teams: &Teams) -> bool {
        self.game.teams().map(Teams::size) == Some(teams.size())
    }

    pub(super) fn set_teams(&mut self, teams: &Teams) -> Result<(), String> {
        if self.phase() != Phase::Waiting || !self.fits(teams) {
            return Err("the teams do not fit".into());
        }
        self.setup.teams = Some(teams.clone());
        self.game.terms.teams = Some(teams.clone());
        Ok(())
    }

    pub(super) fn leave_team(&mut self, seat: SeatNumber) -> Result<(), String> {
        let departure = Departure {
            after_moves: self.moves.len(),
            is_final: self.has_started,
        };
        let occupant = self.occupant_mut(seat)?;
        occupant.is_lent = true;
        occupant.departure = Some(departure);
        // A request may have been waiting for them alone.
        self.end_offer = None;
        self.drop_takeback_request(seat, Denial::Lapsed);
        Ok(())
    }

    pub fn has_left(&self, seat: SeatNumber) -> bool {
        self.departure_of(seat).is_some()
    }

    pub fn has_left_for_good(&self, seat: SeatNumber) -> bool {
        self.departure_of(seat)
            .is_some_and(|departure| departure.is_final)
    }

    fn departure_of(&self, seat: SeatNumber) -> Option<Departure> {
        self.occupant(seat)?.departure
    }

    /// Those who have left their teams since the reader's last move.
    pub fn leavers_new_to(&self, reader: SeatNumber) -> Vec<SeatNumber> {
        let last_move = self.moves.iter().rposition(|made| made.player == reader);
        let moves_seen = last_move.map_or(0, |index| index + 1);
        let is_new = |departure: Departure| departure.after_moves >= moves_seen;
        self.seat_numbers()
            .filter(|&seat| self.departure_of(seat).is_some_and(is_new))
            .collect()
    }

    /// The other people in a seat's team, but for those who have left it.
    pub fn team_mates_of(&self, seat: SeatNumber) -> Vec<SeatNumber> {
        let team = self.game.player_at(seat);
        let mut members = team.map_or(Vec::new(), |team| self.game.seats_of(team));
        members.retain(|&mate| mate != seat && self.is_person(mate) && !self.has_left(mate));
        members
    }

    /// Whether a bot plays for a seat only until its person is back.
    pub fn awaits_return_of(&self, seat: SeatNumber) -> bool {
        self.is_lent(seat) && !self.has_left_for_good(seat)
    }
}
