//! The work that edits put off: bringing good cells and blocks up to date, a tile at a time.
//!
//! Every tile whose `stale` set is not empty is in the board's queue, and none is there twice.

use super::arena::Id;
use super::bits::{
    CENTRE, MARGIN, NEIGHBOURS, Sides, affected_by, each_side, opposite, sides_near,
};
use super::good::Surroundings;
use super::{Board, Player, Prefetch};

const TILES_FETCHED_AT_ONCE: usize = 16;

impl Board {
    /// Does or puts off the upkeep for an edit, and returns whether its stone may be in a row. An
    /// eager edit learns that on the way, which spares measuring the rows.
    #[inline(always)]
    pub(super) fn note_edit(&mut self, id: Id, bit: u32, mover: Player) -> bool {
        self.queue_for_clusters(id);
        if self.is_eager_edit(id) {
            return self.update_around(id, bit, mover);
        }
        self.mark_stale(id, affected_by(bit));
        true
    }

    #[inline(always)]
    fn queue_for_clusters(&mut self, id: Id) {
        let tile = &mut self.tiles.all[id];
        if let Some(tree) = &mut self.cluster_tree
            && !tile.queued_for_clusters
        {
            tile.queued_for_clusters = true;
            tree.queue.push(tile.key);
        }
    }

    /// Forgets a tile that has lost its last stone. Its slot may be used again, so its upkeep
    /// cannot wait.
    pub(super) fn release(&mut self, id: Id) {
        if self.tiles.all[id].stale != 0 {
            self.refresh(id);
        }
        self.tiles.release(id);
    }

    #[inline(always)]
    fn mark_stale(&mut self, id: Id, sides: Sides) {
        let tile = &mut self.tiles.all[id];
        tile.stale |= sides;
        if !tile.queued {
            tile.queued = true;
            self.stale.push(id);
        }
    }

    /// Does up to `budget` tiles' worth of the work that edits have put off, and returns whether
    /// none is left.
    ///
    /// Questions catch up by themselves. Call this first only to spread that work over several
    /// short steps. It counts as a question, so the next edits may be eager.
    #[inline]
    pub(crate) fn catch_up(&mut self, budget: usize) -> bool {
        self.eagerness.note_question();
        let mut fetched_down_to = self.stale.len();
        for _ in 0..budget {
            if self.stale.len() == fetched_down_to && fetched_down_to >= TILES_FETCHED_AT_ONCE {
                fetched_down_to -= TILES_FETCHED_AT_ONCE;
                self.prefetch_surroundings(&self.stale[fetched_down_to..]);
            }
            let Some(id) = self.stale.pop() else { break };
            let tile = &mut self.tiles.all[id];
            tile.queued = false;
            if tile.stale != 0 {
                self.refresh(id);
            }
        }
        self.stale.is_empty()
    }

    fn prefetch_surroundings(&self, ids: &[Id]) {
        let Some(mut prefetch) = Prefetch::worthwhile(self) else {
            return;
        };
        for &id in ids {
            let tile = &self.tiles.all[id];
            let wanted = (sides_near(tile.occupied) | tile.stale) & NEIGHBOURS;
            for side in each_side(wanted) {
                prefetch.add_tile(&self.tiles, tile.key.beside(side));
            }
        }
        prefetch.fetch(self);
    }

    /// Recomputes what one tile's stones support, and passes the news of its edits to its
    /// neighbours.
    fn refresh(&mut self, id: Id) {
        let affected = std::mem::take(&mut self.tiles.all[id].stale);
        let near = Surroundings::of(&self.tiles, id, affected);
        self.notify_neighbours(&near, affected);
        self.forest.prune(&mut self.tiles.all[id].pieces);
        self.recompute_support(id, &near);
        let head = self.tiles.all[id].stones;
        let players = self.tiles.stones.count_in_tile(head);
        self.eagerness.note_refresh(players);
    }

    /// Marks as stale those `affected` neighbours that have a stone near the tile.
    #[inline(always)]
    fn notify_neighbours(&mut self, near: &Surroundings, affected: Sides) {
        for side in each_side(near.found) {
            let neighbour = &mut self.tiles.all[near.ids[side]];
            // This tile is about to see the neighbour's edits, so it need not be told of them
            // later.
            neighbour.stale &= !(1 << opposite(side));
            let is_affected = affected >> side & 1 != 0;
            if is_affected && neighbour.occupied & MARGIN[opposite(side)] != 0 {
                self.mark_stale(near.ids[side], 1 << CENTRE);
            }
        }
    }

    /// Replaces a tile's entries in the index of good cells.
    #[inline(always)]
    fn recompute_support(&mut self, id: Id, near: &Surroundings) {
        let mut head = self.tiles.all[id].good;
        self.good.clear_tile(&mut head);
        let board = self.rules.area();
        let candidates = near.candidates(board);
        if candidates != 0 {
            for layer in self.tiles.stones.in_tile(self.tiles.all[id].stones) {
                let among = layer.value & candidates;
                if among == 0 {
                    continue;
                }
                if let Some(support) = near.support(&self.tiles, board, layer.player, among) {
                    self.good.add(&mut head, id, layer.player, support);
                }
            }
        }
        self.tiles.all[id].good = head;
    }
}
