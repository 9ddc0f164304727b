//! The layers of a tile that has many players, as an array by cell.
//!
//! Finding a player in a linked list is a chain of reads. Here it is one scan of 64 bytes, and a
//! stone's layer is one read.

use super::Player;
use super::arena::{Id, NONE};
use super::bits::{Mask, ones};
use super::table::FIBONACCI;

/// A byte that stands for a player. Several players may have the same.
pub(super) type Tag = u8;

/// The tag of a cell that no layer holds.
pub(super) const NO_TAG: Tag = 0;

#[inline(always)]
pub(super) fn tag_of(player: Player) -> Tag {
    let top_byte = player.number().wrapping_mul(FIBONACCI) >> 56;
    (top_byte as Tag).max(NO_TAG + 1)
}

#[derive(Clone, Debug)]
pub(super) struct Roster {
    pub tags: [Tag; 64],
    layers: [Id; 64],
    /// The first stone of each layer.
    firsts: Mask,
}

impl Roster {
    pub const EMPTY: Self = Self {
        tags: [NO_TAG; 64],
        layers: [NONE; 64],
        firsts: 0,
    };

    pub fn len(&self) -> usize {
        self.firsts.count_ones() as usize
    }

    pub fn layers(&self) -> impl Iterator<Item = Id> {
        ones(self.firsts).map(|bit| self.layer_on(bit))
    }

    /// `NONE` if no layer holds the cell.
    #[inline(always)]
    pub fn layer_on(&self, bit: u32) -> Id {
        self.layers[bit as usize]
    }

    /// `player`'s layer. `is_theirs` tells it from others with the same tag.
    #[inline]
    pub fn find(&self, player: Player, is_theirs: impl Fn(Id) -> bool) -> Option<Id> {
        let same_tag = memchr::memchr_iter(tag_of(player), &self.tags);
        same_tag
            .map(|bit| self.layers[bit])
            .find(|&id| is_theirs(id))
    }

    /// Records that `player`'s layer, which held the stones `old`, now holds `new`. Either may be
    /// empty.
    #[inline]
    pub fn update(&mut self, player: Player, layer: Id, old: Mask, new: Mask) {
        for bit in ones(old & !new) {
            self.tags[bit as usize] = NO_TAG;
            self.layers[bit as usize] = NONE;
        }
        for bit in ones(new & !old) {
            self.tags[bit as usize] = tag_of(player);
            self.layers[bit as usize] = layer;
        }
        self.firsts = (self.firsts & !old) | lowest(new);
    }
}

/// Only the lowest set bit, if there is one.
#[inline(always)]
fn lowest(mask: Mask) -> Mask {
    mask & mask.wrapping_neg()
}
