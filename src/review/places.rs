//! A game for places. Its searches give each player's chance of taking the next place.

use super::Review;
use crate::play::{Placing, Rules, Step};

/// How the places stand in one position.
#[derive(Clone, Debug)]
pub(super) struct Places {
    /// How many there are.
    pub count: u64,
    /// The best that is not taken.
    pub contested: u64,
    /// Those that no later move can change.
    pub settled: Vec<Placing>,
}

impl Places {
    /// `None` unless the game is for places.
    pub(super) fn at<R: Rules>(step: &Step<R>) -> Option<Self> {
        let standings = &step.standings;
        standings.winners_retire().then(|| {
            let mut settled = standings.places();
            settled.retain(|placing| step.is_over() || !standings.is_playing(placing.player));
            Self {
                count: standings.players(),
                contested: standings.winners().len() as u64 + 1,
                settled,
            }
        })
    }
}

impl Review {
    pub fn is_for_places(&self) -> bool {
        self.entries.iter().any(|entry| entry.places.is_some())
    }

    /// From the first. It is empty unless the game is over.
    pub fn final_places(&self) -> &[Placing] {
        self.places.as_deref().unwrap_or_default()
    }
}
