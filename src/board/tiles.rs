//! The stones themselves: a hash table of the 8 × 8 tiles that hold any.
//!
//! Everything else in the board is derived from this, and can be rebuilt from it.

use super::arena::{Arena, Id, NONE};
use super::bits::{Mask, Part, Sides, TileKey, bit_of, has_bit};
use super::layers::Layers;
use super::table::IdTable;
use super::window::Halo;
use super::{Cell, Player, Rect};

#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub key: TileKey,
    /// Every player's stones. Empty only in a released slot.
    pub occupied: Mask,
    /// This tile's head in `Tiles::stones`.
    pub stones: Id,
    /// Its head in the index of good cells.
    pub good: Id,
    /// The head of its list of pieces in the block forest.
    pub pieces: Id,
    /// The tiles, this one among them, that have not yet seen an edit made here.
    pub stale: Sides,
    /// Whether this slot is in the queue of stale tiles.
    pub queued: bool,
    /// Whether its key is in the cluster tree's queue.
    pub queued_for_clusters: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tiles {
    pub all: Arena<Tile>,
    pub stones: Layers<Mask>,
    by_key: IdTable,
}

impl Tiles {
    #[inline(always)]
    pub fn hash(&self, key: TileKey) -> u32 {
        self.by_key.hash(key.x, key.y)
    }

    #[inline(always)]
    pub fn likely_id(&self, hash: u32) -> Id {
        self.by_key.guess(hash)
    }

    #[inline(always)]
    pub fn find(&self, key: TileKey) -> Option<Id> {
        let id = self
            .by_key
            .find(self.hash(key), |id| self.all[id].key == key);
        if id == NONE { None } else { Some(id) }
    }

    #[inline(always)]
    pub fn find_or_add(&mut self, key: TileKey) -> Id {
        self.find(key).unwrap_or_else(|| self.add(key))
    }

    #[inline(never)]
    fn add(&mut self, key: TileKey) -> Id {
        // A released slot may still be in the queue of stale tiles, and must not join it twice.
        let queued = self.all.next_reused().is_some_and(|slot| slot.queued);
        let tile = Tile {
            key,
            occupied: 0,
            stones: NONE,
            good: NONE,
            pieces: NONE,
            stale: 0,
            queued,
            queued_for_clusters: false,
        };
        let id = self.all.add(tile);
        self.by_key.put(self.hash(key), id, |_| false);
        id
    }

    /// Forgets a tile that has lost its last stone.
    pub fn release(&mut self, id: Id) {
        self.by_key.remove(self.hash(self.all[id].key), id);
        self.all.release(id);
    }

    /// Every player's stones in the tile at `key`.
    pub fn occupied_at(&self, key: TileKey) -> Mask {
        self.find(key).map_or(0, |id| self.all[id].occupied)
    }

    /// `player`'s stones in the tile at `key`.
    #[inline]
    pub fn mask_at(&self, key: TileKey, player: Player) -> Mask {
        self.find(key).map_or(0, |id| self.mask_in(id, player))
    }

    /// `player`'s stones in a tile.
    #[inline(always)]
    pub fn mask_in(&self, id: Id, player: Player) -> Mask {
        let layer = self.stones.find(self.all[id].stones, player);
        layer.map_or(0, |layer| layer.value)
    }

    /// The tile of the stone on `cell`, if there is one.
    #[inline(always)]
    pub fn holding(&self, cell: Cell) -> Option<Id> {
        self.find(TileKey::of(cell))
            .filter(|&id| has_bit(self.all[id].occupied, bit_of(cell)))
    }

    /// The layer, and so the owner, of the stone on `bit` of a tile.
    #[inline(always)]
    pub fn owner(&self, tile: Id, bit: u32) -> Option<(Id, Player)> {
        let id = self.stones.holding(self.all[tile].stones, bit)?;
        Some((id, self.stones.get(id).player))
    }

    /// Calls `visit` with each other tile whose stones touch `part`, and with those stones.
    #[inline]
    pub fn for_each_touched(&self, part: Part, mut visit: impl FnMut(Id, Part)) {
        Halo::around(part.cells).for_each_part(part.key, |near| {
            if near.key != part.key
                && let Some(id) = self.find(near.key)
                && let stones @ 1.. = near.cells & self.all[id].occupied
            {
                visit(id, near.key.part(stones));
            }
        });
    }

    /// Puts a stone on a free cell of a tile, and returns the player's layer there, with its
    /// stones.
    #[inline(always)]
    pub fn set(&mut self, id: Id, player: Player, bit: u32) -> (Id, Mask) {
        let tile = &mut self.all[id];
        tile.occupied |= 1 << bit;
        let Some(layer) = self.stones.find_id(tile.stones, player) else {
            let layer = self.stones.add(&mut tile.stones, id, player, 1 << bit);
            return (layer, 1 << bit);
        };
        let own = self.stones.get(layer).value | 1 << bit;
        self.stones.replace(tile.stones, layer, own);
        (layer, own)
    }

    /// Takes a stone out of its tile and layer, and returns what is left of the layer.
    #[inline(always)]
    pub fn clear(&mut self, id: Id, layer: Id, bit: u32) -> Mask {
        let tile = &mut self.all[id];
        tile.occupied &= !(1 << bit);
        let left = self.stones.get(layer).value & !(1 << bit);
        if left == 0 {
            self.stones.remove(&mut tile.stones, layer);
        } else {
            self.stones.replace(tile.stones, layer, left);
        }
        left
    }

    /// The tiles that overlap `area`, found by looking up each key or by passing over all tiles,
    /// whichever is less work.
    pub fn overlapping(&self, area: Rect) -> Vec<Id> {
        let low = TileKey::of(area.min());
        let high = TileKey::of(area.max());
        let key_count = u128::from(high.x - low.x + 1) * u128::from(high.y - low.y + 1);
        let mut ids = Vec::new();
        if key_count <= self.all.slots().len() as u128 {
            ids.extend(TileKey::overlapping(area).filter_map(|key| self.find(key)));
        } else {
            for (id, tile) in self.all.slots().iter().enumerate() {
                if tile.occupied != 0 && tile.key.clip(area) != 0 {
                    ids.push(id as Id);
                }
            }
        }
        ids
    }
}
