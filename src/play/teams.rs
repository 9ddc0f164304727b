//! Teams. A team is one player of the rules, and its members take that player's turns in rotation.

use serde::{Deserialize, Serialize};

use super::SeatNumber;
use crate::Player;

pub const MAX_TEAMS: usize = 3;
/// In all the teams together.
pub const MAX_MEMBERS: u64 = 16;
/// Even among the fewest seats, a shuffle changes who plays with whom two times in three.
const MAX_SHUFFLES: usize = 32;

/// The number of each seat's team, from seat 1 on. No team is empty, and one has several members.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u64>")]
pub struct Teams(Vec<u64>);

impl TryFrom<Vec<u64>> for Teams {
    type Error = &'static str;

    fn try_from(by_seat: Vec<u64>) -> Result<Self, Self::Error> {
        let teams = Self(by_seat);
        let has_members = |team| teams.0.contains(&team);
        if !(2..=MAX_TEAMS as u64).contains(&teams.count()) || has_members(0) {
            return Err("expected two or three teams, numbered from 1");
        }
        if !(1..=teams.count()).all(has_members) {
            return Err("a team has no member");
        }
        if !(teams.count() + 1..=MAX_MEMBERS).contains(&teams.seat_count()) {
            return Err("expected more seats than teams, and at most 16");
        }
        Ok(teams)
    }
}

impl Teams {
    /// Seats go to the teams in turn, so that people first move in the order of their seats. `None`
    /// if such numbers make no teams.
    pub fn dealt(seats: u64, teams: u64) -> Option<Self> {
        let in_turn = (1..=teams)
            .cycle()
            .take(seats.min(MAX_MEMBERS + 1) as usize);
        Vec::from_iter(in_turn).try_into().ok()
    }

    pub fn count(&self) -> u64 {
        self.0.iter().copied().max().unwrap_or(0)
    }

    /// Its numbers of teams and of seats.
    pub fn size(&self) -> (u64, u64) {
        (self.count(), self.seat_count())
    }

    pub fn seat_count(&self) -> u64 {
        self.0.len() as u64
    }

    pub fn of(&self, seat: SeatNumber) -> Option<Player> {
        let index = usize::try_from(seat).ok()?.checked_sub(1)?;
        Player::new(*self.0.get(index)?)
    }

    /// In the order in which they move.
    pub fn members(&self, team: Player) -> Vec<SeatNumber> {
        let seats = 1..=self.seat_count();
        seats.filter(|&seat| self.of(seat) == Some(team)).collect()
    }

    /// `None` if that would leave a team empty, or there is no such seat or team.
    pub fn with_member(&self, seat: SeatNumber, team: u64) -> Option<Self> {
        self.of(seat)?;
        let mut by_seat = self.0.clone();
        by_seat[seat as usize - 1] = team;
        Self::try_from(by_seat)
            .ok()
            .filter(|teams| teams.count() == self.count())
    }

    /// Teams of the same sizes, in which someone has another team-mate.
    pub fn shuffled(&self, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut shuffled = self.clone();
        for _ in 0..MAX_SHUFFLES {
            random.shuffle(&mut shuffled.0);
            if !shuffled.groups_seats_as(self) {
                break;
            }
        }
        shuffled
    }

    fn groups_seats_as(&self, other: &Self) -> bool {
        let seats = || 0..self.0.len();
        let agree_on = |one: usize, mate: usize| {
            (self.0[one] == self.0[mate]) == (other.0[one] == other.0[mate])
        };
        seats().all(|one| seats().all(|mate| agree_on(one, mate)))
    }

    /// For two teams that change sides.
    pub(super) fn exchange_sides(&mut self) {
        for team in &mut self.0 {
            *team = if *team == 1 { 2 } else { 1 };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_two_or_three_teams_with_members_are_read() {
        let read = |json| serde_json::from_str::<Teams>(json).map_err(|error| error.to_string());
        assert_eq!(read("[1,2,1,2,1]").ok(), Teams::dealt(5, 2));
        for (json, why) in [
            ("[]", "two or three"),
            ("[1,1,1]", "two or three"),
            ("[0,1,2]", "numbered from 1"),
            ("[1,2,3,4,1]", "two or three"),
            ("[1,3,3,1]", "no member"),
            ("[1,2]", "more seats"),
            ("[1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1]", "at most 16"),
        ] {
            assert!(read(json).unwrap_err().contains(why), "{json}");
        }
    }

    #[test]
    fn a_shuffle_keeps_the_sizes_and_changes_the_team_mates() {
        for (seats, count) in [(3, 2), (4, 2), (5, 2), (5, 3), (16, 3)] {
            let teams = Teams::dealt(seats, count).unwrap();
            for seed in 0..50 {
                let shuffled = teams.shuffled(seed);
                assert!(!shuffled.groups_seats_as(&teams));
                for team in (1..=count).filter_map(Player::new) {
                    assert_eq!(shuffled.members(team).len(), teams.members(team).len());
                }
            }
        }
    }

    #[test]
    fn the_last_member_cannot_leave_a_team() {
        let teams = Teams::dealt(4, 3).unwrap();
        assert_eq!(teams.with_member(4, 2), Some(Teams(vec![1, 2, 3, 2])));
        assert_eq!(teams.with_member(2, 1), None);
        assert_eq!(teams.with_member(3, 1), None);
        assert_eq!(teams.with_member(5, 1), None);
    }
}
