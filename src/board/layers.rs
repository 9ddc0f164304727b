//! A sparse table from a tile and a player to a value, which can be read along either.
//!
//! Each entry is on two linked lists, its tile's and its player's, so a player who owns one stone
//! costs one entry and one slot of a hash table. The tile keeps the head of its own list.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::Player;
use super::arena::{Arena, Id, NONE};

#[derive(Clone, Debug)]
pub(super) struct Layer<T> {
    pub player: Player,
    pub value: T,
    pub tile: Id,
    next_in_tile: Id,
    previous_of_player: Id,
    next_of_player: Id,
}

#[derive(Clone, Debug)]
pub(super) struct Layers<T> {
    entries: Arena<Layer<T>>,
    first_of_player: HashTable<Id>,
    hasher: RandomState,
}

impl<T> Default for Layers<T> {
    fn default() -> Self {
        Self { entries: Arena::default(), first_of_player: HashTable::new(), hasher: RandomState::default() }
    }
}

impl<T> Layers<T> {
    #[inline]
    pub fn in_tile(&self, head: Id) -> impl Iterator<Item = (Id, &Layer<T>)> {
        self.entries.chain(head, |layer| layer.next_in_tile)
    }

    #[inline]
    pub fn find(&self, head: Id, player: Player) -> Option<(Id, &Layer<T>)> {
        self.in_tile(head).find(|(_, layer)| layer.player == player)
    }

    pub fn of_player(&self, player: Player) -> impl Iterator<Item = &Layer<T>> {
        let first = self.first_of_player.find(self.hasher.hash_one(player), |&id| self.entries[id].player == player);
        self.listed_from(first.copied().unwrap_or(NONE))
    }

    /// Every entry but `player`'s. It never visits theirs, however many they have.
    pub fn of_others(&self, player: Player) -> impl Iterator<Item = &Layer<T>> {
        let others = self.first_of_player.iter().filter(move |&&id| self.entries[id].player != player);
        others.flat_map(|&id| self.listed_from(id))
    }

    fn listed_from(&self, first: Id) -> impl Iterator<Item = &Layer<T>> {
        self.entries.chain(first, |layer| layer.next_of_player).map(|(_, layer)| layer)
    }

    #[inline]
    pub fn value_mut(&mut self, id: Id) -> &mut T {
        &mut self.entries[id].value
    }

    /// Adds an entry for a player who has none in this tile.
    pub fn add(&mut self, head: &mut Id, tile: Id, player: Player, value: T) -> Id {
        let layer = Layer { player, value, tile, next_in_tile: *head, previous_of_player: NONE, next_of_player: NONE };
        let id = self.entries.add(layer);
        *head = id;
        let Self { entries, first_of_player, hasher } = self;
        let rehash = |&id: &Id| hasher.hash_one(entries[id].player);
        match first_of_player.entry(hasher.hash_one(player), |&id| entries[id].player == player, rehash) {
            Entry::Vacant(slot) => drop(slot.insert(id)),
            Entry::Occupied(mut slot) => {
                let second = std::mem::replace(slot.get_mut(), id);
                entries[id].next_of_player = second;
                entries[second].previous_of_player = id;
            }
        }
        id
    }

    pub fn remove(&mut self, head: &mut Id, id: Id) {
        let Layer { player, next_in_tile, previous_of_player: previous, next_of_player: next, .. } = self.entries[id];
        let before = self.in_tile(*head).find(|(_, layer)| layer.next_in_tile == id).map(|(before, _)| before);
        match before {
            Some(before) => self.entries[before].next_in_tile = next_in_tile,
            None => *head = next_in_tile,
        }
        if next != NONE {
            self.entries[next].previous_of_player = previous;
        }
        if previous != NONE {
            self.entries[previous].next_of_player = next;
        } else if let Ok(mut slot) = self.first_of_player.find_entry(self.hasher.hash_one(player), |&first| first == id)
        {
            if next == NONE {
                slot.remove();
                self.shrink_if_sparse();
            } else {
                *slot.get_mut() = next;
            }
        }
        self.entries.release(id);
    }

    /// `of_others` walks the whole hash table, so its size must follow the players that are left.
    fn shrink_if_sparse(&mut self) {
        let Self { entries, first_of_player, hasher } = self;
        if first_of_player.num_buckets() > 64 + 8 * first_of_player.len() {
            first_of_player.shrink_to(2 * first_of_player.len(), |&id| hasher.hash_one(entries[id].player));
        }
    }
}
