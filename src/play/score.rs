//! The score of a match. A game gives each seat a point for every player who is placed below its own.

use serde::{Deserialize, Serialize};

use super::SeatNumber;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub games: u32,
    /// From seat 1 on.
    points: Vec<u32>,
}

impl Score {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn points_of(&self, seat: SeatNumber) -> u32 {
        let index = usize::try_from(seat.wrapping_sub(1)).unwrap_or(usize::MAX);
        self.points.get(index).copied().unwrap_or(0)
    }

    /// The game's points are given from seat 1 on.
    pub(super) fn with_game(&self, points: impl Iterator<Item = u32>) -> Self {
        let total = |(seat, gained)| self.points_of(seat).saturating_add(gained);
        Self {
            games: self.games.saturating_add(1),
            points: (1..).zip(points).map(total).collect(),
        }
    }

    /// For two players who change sides.
    pub(super) fn exchange_sides(&mut self) {
        self.points.reverse();
    }
}
