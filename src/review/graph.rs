//! Where a position puts each player in the graph. In a game for places, that is the place that
//! they can expect.

use super::Entry;
use crate::Player;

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
