//! Upkeep on a crowded board, where it is done at once and for the few players whom an edit concerns.
//!
//! Refreshing a stale tile finds the support of all its players. That pays when they are few, or
//! when many edits share the work. With dozens of players and a question after each move it does not.

use super::arena::Id;
use super::bits::{Mask, has_bit, sides_near};
use super::good::{Support, Surroundings};
use super::star::Star;
use super::{Board, Player};

impl Board {
    /// Brings good cells and blocks up to date after `mover`'s stone came or went. No tile may be
    /// stale.
    #[inline(never)]
    pub(super) fn update_around(&mut self, tile: Id, bit: u32, mover: Player) {
        let star = Star::around(&self.tiles, tile, bit);
        let changed = star.changed_by(mover);
        if has_bit(changed, bit) {
            self.update_support(tile, mover);
        }
        for (id, cells) in star.tiles() {
            self.forest.prune(&mut self.tiles.all[id].pieces);
            self.update_owners_of(id, changed & cells);
        }
    }

    /// Updates the support in a tile of everyone who has a stone on one of `cells`.
    #[inline(always)]
    fn update_owners_of(&mut self, tile: Id, cells: Mask) {
        let mut stones = cells & self.tiles.all[tile].occupied;
        while stones != 0
            && let Some((layer, player)) = self.tiles.owner(tile, stones.trailing_zeros())
        {
            stones &= !self.tiles.stones.get(layer).value;
            self.update_support(tile, player);
        }
    }

    /// Adds, replaces or removes `player`'s entry for a tile in the index of good cells.
    fn update_support(&mut self, tile: Id, player: Player) {
        let support = self.support_in(tile, player);
        let head = &mut self.tiles.all[tile].good;
        match (self.good.find_id(*head, player), support) {
            (Some(entry), Some(support)) => self.good.replace(*head, entry, support),
            (Some(entry), None) => self.good.remove(head, entry),
            (None, Some(support)) => _ = self.good.add(head, tile, player, support),
            (None, None) => {}
        }
    }

    #[inline(always)]
    fn support_in(&self, tile: Id, player: Player) -> Option<Support> {
        let head = self.tiles.all[tile].stones;
        let own = self.tiles.stones.find(head, player)?.value;
        let near = Surroundings::on(&self.tiles, tile, sides_near(own));
        near.support(&self.tiles, self.rules.area(), player, own)
    }
}
