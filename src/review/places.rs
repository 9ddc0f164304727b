//! A game for places. Its searches give each player's chance of taking the next place, and its
//! graph shows the place that each can expect.

use super::{Entry, Moment, Review};
use crate::Player;
use crate::play::Placing;

/// How the places stand in one position.
#[derive(Clone, Debug)]
pub(super) struct Places {
    /// How many there are.
    count: u64,
    /// The best that is not taken.
    contested: u64,
    /// Those that no later move can change.
    settled: Vec<Placing>,
}

impl Places {
    /// `None` unless the game is for places.
    pub(super) fn at(moment: &Moment) -> Option<Self> {
        let standings = &moment.standings;
        standings.winners_retire().then(|| {
            let mut settled = standings.places();
            settled.retain(|placing| moment.is_over || !standings.is_playing(placing.player));
            Self {
                count: standings.players(),
                contested: standings.winners().len() as u64 + 1,
                settled,
            }
        })
    }
}

impl Entry {
    /// The place that the chances are for, while a game for places goes on.
    pub fn contested_place(&self) -> Option<u64> {
        let places = self.places.as_ref()?;
        (places.settled.len() < places.count as usize).then_some(places.contested)
    }

    /// Whether the place that is contested here is above this one.
    pub(super) fn contests_place_above(&self, place: u64) -> bool {
        self.places
            .as_ref()
            .is_some_and(|places| places.contested < place)
    }

    pub fn settled_place_of(&self, player: Player) -> Option<u64> {
        let mut settled = self.places.as_ref()?.settled.iter();
        Some(settled.find(|placing| placing.player == player)?.place)
    }

    /// Whoever misses the contested place is taken to be as likely to get one of the rest as another.
    pub fn expected_place_of(&self, player: Player) -> Option<f32> {
        if let Some(place) = self.settled_place_of(player) {
            return Some(place as f32);
        }
        let contested = self.contested_place()? as f32;
        let miss = 1.0 - self.chance_of(player)?;
        Some(contested + miss * self.players_left as f32 / 2.0)
    }

    /// Of the player's line in the graph. It is 1 for a sure win, and 0 for a sure loss or for the
    /// last place.
    pub fn height_of(&self, player: Player) -> Option<f32> {
        let Some(places) = &self.places else {
            return self.chance_of(player);
        };
        let last = places.count as f32;
        Some((last - self.expected_place_of(player)?) / (last - 1.0))
    }

    /// Whether that height is proven. A proof about one place says nothing of the lower ones.
    pub fn is_height_proven(&self, player: Player) -> bool {
        let decides_all = self.places.is_none() || self.players_left <= 2;
        let decides_own = self.is_proven() && (decides_all || self.chance_of(player) == Some(1.0));
        decides_own || self.settled_place_of(player).is_some()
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
