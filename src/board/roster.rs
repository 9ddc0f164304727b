//! The layers of a tile that has many players, as an array.
//!
//! Finding a player in a linked list is a chain of reads. Here it is one scan of up to 64 bytes.

use super::Player;
use super::arena::{Id, NONE};

/// A tile has no more players than cells.
const CAPACITY: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Roster {
    /// The low byte of each layer's player.
    tags: [u8; CAPACITY],
    layers: [Id; CAPACITY],
    len: usize,
}

fn tag(player: Player) -> u8 {
    player.number() as u8
}

impl Roster {
    pub const EMPTY: Self = Self {
        tags: [0; CAPACITY],
        layers: [NONE; CAPACITY],
        len: 0,
    };

    pub fn layers(&self) -> &[Id] {
        &self.layers[..self.len]
    }

    /// The place of `player`'s layer. `is_theirs` tells it from others with the same tag.
    #[inline]
    fn position(&self, player: Player, is_theirs: impl Fn(Id) -> bool) -> Option<usize> {
        let mut same_tag = memchr::memchr_iter(tag(player), &self.tags[..self.len]);
        same_tag.find(|&place| is_theirs(self.layers[place]))
    }

    #[inline]
    pub fn find(&self, player: Player, is_theirs: impl Fn(Id) -> bool) -> Option<Id> {
        let place = self.position(player, is_theirs)?;
        Some(self.layers[place])
    }

    pub fn add(&mut self, player: Player, layer: Id) {
        self.tags[self.len] = tag(player);
        self.layers[self.len] = layer;
        self.len += 1;
    }

    pub fn remove(&mut self, player: Player, layer: Id) {
        if let Some(place) = self.position(player, |other| other == layer) {
            self.len -= 1;
            self.tags[place] = self.tags[self.len];
            self.layers[place] = self.layers[self.len];
        }
    }
}
