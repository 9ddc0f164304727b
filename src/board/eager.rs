//! Upkeep that an edit does at once, and only for the few players whom it concerns.
//!
//! Refreshing a stale tile finds the support of all its players, and then of its neighbours'. That
//! pays when many edits share the work, or when a few players have dense stones. Otherwise it is
//! cheaper to look at the edited cell's star.

use super::arena::Id;
use super::bits::{Mask, sides_near};
use super::good::Surroundings;
use super::star::Star;
use super::{Board, Player};

/// The board is crowded once a refresh has met a tile with more players than this.
const FEW_PLAYERS: usize = 4;
/// A tile with no more stones than this is sparse.
const FEW_STONES: u32 = 16;
/// After so many edits with no question, more are likely to follow and to share a refresh.
const FEW_EDITS: usize = 4;
/// Refreshing a tile of p players costs about as much as p² / 16 eager edits. The refresh is slower
/// with more players, and the edits are quicker, since fewer stones have a partner.
const REFRESH_DIVISOR: usize = 16;

/// Decides which edits are eager: the first ones after a question that needed upkeep. It affects no
/// answer.
#[derive(Clone, Debug, Default)]
pub(super) struct Eagerness {
    /// The most that a refresh has met in one tile.
    most_players: usize,
    edits_since_question: usize,
}

impl Eagerness {
    #[inline(always)]
    pub fn note_question(&mut self) {
        self.edits_since_question = 0;
    }

    #[inline(always)]
    pub fn note_refresh(&mut self, players_in_tile: usize) {
        self.most_players = self.most_players.max(players_in_tile);
    }

    /// Whether the next edit, of a tile with these stones, is to be eager.
    #[inline(always)]
    fn is_eager(&self, occupied: Mask, layer_count: usize) -> bool {
        if self.most_players <= FEW_PLAYERS {
            return self.edits_since_question < FEW_EDITS && occupied.count_ones() <= FEW_STONES;
        }
        // Past this, refreshing the whole board would cost less than the edits already have.
        let whole_board = layer_count.saturating_mul(self.most_players) / REFRESH_DIVISOR;
        self.edits_since_question < whole_board.max(FEW_EDITS)
    }
}

impl Board {
    /// Whether an edit of a tile is to do its upkeep at once.
    #[inline(always)]
    pub(super) fn is_eager_edit(&self, tile: Id) -> bool {
        let occupied = self.tiles.all[tile].occupied;
        self.stale.is_empty() && self.eagerness.is_eager(occupied, self.tiles.stones.count())
    }

    /// Brings good cells and blocks up to date after `mover`'s stone came or went, and returns
    /// whether that stone may touch another of theirs. No tile may be stale.
    #[inline(never)]
    pub(super) fn update_around(&mut self, tile: Id, bit: u32, mover: Player) -> bool {
        self.eagerness.edits_since_question += 1;
        let star = Star::around(&self.tiles, tile, bit);
        let changed = star.changed_by(mover);
        for (id, part) in star.tiles() {
            self.forest.prune(&mut self.tiles.all[id].pieces);
            let mut cells = changed.cells & part;
            if id == tile && changed.has_centre {
                let own = self.tiles.mask_in(tile, mover);
                self.update_support(tile, mover, own & (cells | 1 << bit));
                cells &= !own;
            }
            self.update_owners_of(id, cells);
        }
        star.may_touch(mover)
    }

    /// Updates the support in a tile of everyone who has a stone on one of the `changed` cells.
    #[inline(always)]
    fn update_owners_of(&mut self, tile: Id, changed: Mask) {
        let mut stones = changed & self.tiles.all[tile].occupied;
        while stones != 0
            && let Some((layer, player)) = self.tiles.owner(tile, stones.trailing_zeros())
        {
            let own = self.tiles.stones.get(layer).value;
            self.update_support(tile, player, stones & own);
            stones &= !own;
        }
    }

    /// Adds, replaces or removes `player`'s entry for a tile in the index of good cells. Only their
    /// `changed` stones can have begun to support a cell.
    fn update_support(&mut self, tile: Id, player: Player, changed: Mask) {
        let entry = self.good.find_id(self.tiles.all[tile].good, player);
        let supporting = entry.map_or(0, |entry| self.good.get(entry).value.stones);
        let among = supporting | changed;
        let near = Surroundings::with_sides(&self.tiles, tile, sides_near(among));
        let support = near.support(&self.tiles, self.rules.area(), player, among);

        let head = &mut self.tiles.all[tile].good;
        match (entry, support) {
            (Some(entry), Some(support)) => self.good.replace(*head, entry, support),
            (Some(entry), None) => self.good.remove(head, entry),
            (None, Some(support)) => _ = self.good.add(head, tile, player, support),
            (None, None) => {}
        }
    }
}
