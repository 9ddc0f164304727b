//! The score of a match. A game gives each player a point for everyone who is placed below them.

use serde::{Deserialize, Serialize};

use super::Placing;
use crate::Player;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub games: u32,
    /// From player 1 on.
    points: Vec<u32>,
}

impl Score {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn points_of(&self, player: Player) -> u32 {
        let index = usize::try_from(player.number() - 1).unwrap_or(usize::MAX);
        self.points.get(index).copied().unwrap_or(0)
    }

    pub(super) fn with_game(&self, places: &[Placing]) -> Self {
        let mut by_player = places.to_vec();
        by_player.sort_unstable_by_key(|placing| placing.player);
        let total = |own: &Placing| {
            let beaten = places.iter().filter(|other| other.place > own.place);
            self.points_of(own.player)
                .saturating_add(beaten.count() as u32)
        };
        Self {
            games: self.games.saturating_add(1),
            points: by_player.iter().map(total).collect(),
        }
    }

    /// For two players who change sides.
    pub fn exchange_sides(&mut self) {
        self.points.reverse();
    }
}
