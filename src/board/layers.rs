//! A sparse table from a tile and a player to a value, which can be read along either.
//!
//! Each entry is on two linked lists, its tile's and its player's, so a player who owns one stone
//! costs one entry and one slot of a hash table. A tile with many entries has a `Roster`
//! instead of a list. Each tile keeps a *head*, which names its first entry or its roster.

use super::Player;
use super::arena::{Arena, ID_LIMIT, Id, NONE};
use super::bits::{Mask, has_bit, ones};
use super::roster::{Roster, Tag, tag_of};
use super::table::IdTable;

/// A tile's list becomes a roster when it would grow past this. With fewer players, a roster
/// would take more memory for each stone than a hash map of cells does.
const LONGEST_LIST: usize = 8;
/// A roster becomes a list again at this length. The gap keeps one stone from switching them.
const BACK_TO_LIST_AT: usize = 3;

/// The roster that a tile's head names, if it is not the head of a list.
#[inline(always)]
fn roster_of(head: Id) -> Option<Id> {
    (ID_LIMIT..NONE).contains(&head).then(|| head - ID_LIMIT)
}

/// A value that is about some of a player's stones in a tile, and at least one.
pub(super) trait OfStones: Copy {
    fn stones(&self) -> Mask;
}

impl OfStones for Mask {
    #[inline(always)]
    fn stones(&self) -> Mask {
        *self
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layer<T> {
    pub player: Player,
    pub value: T,
    pub tile: Id,
    next_in_tile: Id,
    previous_of_player: Id,
    next_of_player: Id,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layers<T> {
    entries: Arena<Layer<T>>,
    first_of_player: IdTable,
    rosters: Arena<Roster>,
}

impl<T: OfStones> Layers<T> {
    /// A tile's entries, given its head.
    #[inline(always)]
    pub fn in_tile(&self, head: Id) -> impl Iterator<Item = &Layer<T>> {
        let roster = roster_of(head).map_or(&Roster::EMPTY, |roster| &self.rosters[roster]);
        let in_roster = roster.layers().map(|id| &self.entries[id]);
        self.in_list(head).map(|(_, layer)| layer).chain(in_roster)
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.entries.count()
    }

    #[inline(always)]
    pub fn count_in_tile(&self, head: Id) -> usize {
        match roster_of(head) {
            Some(roster) => self.rosters[roster].len(),
            None => self.in_list(head).count(),
        }
    }

    /// Nothing, if `head` names a roster.
    #[inline(always)]
    fn in_list(&self, head: Id) -> impl Iterator<Item = (Id, &Layer<T>)> {
        self.entries.chain(head, |layer| layer.next_in_tile)
    }

    /// `player`'s entry in a tile, given its head.
    #[inline(always)]
    pub fn find(&self, head: Id, player: Player) -> Option<&Layer<T>> {
        self.find_id(head, player).map(|id| &self.entries[id])
    }

    #[inline(always)]
    pub fn find_id(&self, head: Id, player: Player) -> Option<Id> {
        for (id, layer) in self.in_list(head) {
            if layer.player == player {
                return Some(id);
            }
        }
        self.find_in_roster(roster_of(head)?, player)
    }

    #[inline(never)]
    fn find_in_roster(&self, roster: Id, player: Player) -> Option<Id> {
        self.rosters[roster].find(player, |id| self.entries[id].player == player)
    }

    /// The entry that holds `bit` of a tile, given its head.
    #[inline(always)]
    pub fn holding(&self, head: Id, bit: u32) -> Option<Id> {
        if let Some(roster) = roster_of(head) {
            return Some(self.rosters[roster].layer_on(bit)).filter(|&id| id != NONE);
        }
        let mut layers = self.in_list(head);
        let (id, _) = layers.find(|(_, layer)| has_bit(layer.value.stones(), bit))?;
        Some(id)
    }

    /// The tags of a tile's stones, by bit, if it has a roster.
    #[inline(always)]
    pub fn roster_tags(&self, head: Id) -> Option<&[Tag; 64]> {
        Some(&self.rosters[roster_of(head)?].tags)
    }

    /// Writes the tags of a tile's stones that are in `among`, each at its bit, if it has a list.
    #[inline(always)]
    pub fn write_listed_tags(&self, head: Id, among: Mask, tags: &mut [Tag; 64]) {
        for (_, layer) in self.in_list(head) {
            for bit in ones(layer.value.stones() & among) {
                tags[bit as usize] = tag_of(layer.player);
            }
        }
    }

    #[inline(always)]
    fn hash(&self, player: Player) -> u32 {
        self.first_of_player.hash(player.number(), 0)
    }

    /// For reading ahead.
    #[inline(always)]
    pub fn likely_first_of(&self, number: u64) -> Id {
        let hash = self.first_of_player.hash(number, 0);
        self.first_of_player.guess(hash)
    }

    /// For reading ahead. It reads both ends of the entry, which may lie in two cache lines.
    #[inline(always)]
    pub fn likely_next(&self, id: Id) -> Id {
        let layer = self.entries.nearest(id);
        layer.next_in_tile | Id::from(layer.player.number() == u64::MAX)
    }

    pub fn of_player(&self, player: Player) -> impl Iterator<Item = &Layer<T>> {
        let is_theirs = |id| self.entries[id].player == player;
        let first = self.first_of_player.find(self.hash(player), is_theirs);
        self.listed_from(first)
    }

    /// Every entry but `player`'s. It never visits theirs, however many they have.
    pub fn of_others(&self, player: Player) -> impl Iterator<Item = &Layer<T>> {
        self.first_of_player
            .ids()
            .filter(move |&id| self.entries[id].player != player)
            .flat_map(|id| self.listed_from(id))
    }

    fn listed_from(&self, first: Id) -> impl Iterator<Item = &Layer<T>> {
        self.entries
            .chain(first, |layer| layer.next_of_player)
            .map(|(_, layer)| layer)
    }

    /// Whether this is its player's only entry.
    #[inline(always)]
    pub fn is_only(&self, id: Id) -> bool {
        let layer = &self.entries[id];
        layer.previous_of_player == NONE && layer.next_of_player == NONE
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> &Layer<T> {
        &self.entries[id]
    }

    /// Changes an entry's value, given its tile's head.
    #[inline(always)]
    pub fn replace(&mut self, head: Id, id: Id, value: T) {
        let layer = &mut self.entries[id];
        let old = std::mem::replace(&mut layer.value, value);
        if let Some(roster) = roster_of(head) {
            self.rosters[roster].update(layer.player, id, old.stones(), value.stones());
        }
    }

    /// Adds an entry for a player who has none in this tile.
    pub fn add(&mut self, head: &mut Id, tile: Id, player: Player, value: T) -> Id {
        let layer = Layer {
            player,
            value,
            tile,
            next_in_tile: NONE,
            previous_of_player: NONE,
            next_of_player: NONE,
        };
        let id = self.entries.add(layer);
        self.link_to_tile(head, id);
        let is_theirs = |other| self.entries[other].player == player;
        let second = self.first_of_player.put(self.hash(player), id, is_theirs);
        if second != NONE {
            self.entries[id].next_of_player = second;
            self.entries[second].previous_of_player = id;
        }
        id
    }

    pub fn remove(&mut self, head: &mut Id, id: Id) {
        self.unlink_from_tile(head, id);
        self.unlink_from_player(id);
        self.entries.release(id);
    }

    /// Removes all of a tile's entries.
    #[inline]
    pub fn clear_tile(&mut self, head: &mut Id) {
        if let Some(roster) = roster_of(*head) {
            *head = self.roster_into_list(roster);
        }
        while *head != NONE {
            let id = *head;
            *head = self.entries[id].next_in_tile;
            self.unlink_from_player(id);
            self.entries.release(id);
        }
    }

    #[inline(always)]
    fn link_to_tile(&mut self, head: &mut Id, id: Id) {
        if self.in_list(*head).count() == LONGEST_LIST {
            *head = self.list_into_roster(*head);
        }
        let layer = &mut self.entries[id];
        match roster_of(*head) {
            Some(roster) => self.rosters[roster].update(layer.player, id, 0, layer.value.stones()),
            None => layer.next_in_tile = std::mem::replace(head, id),
        }
    }

    /// Returns the tile's new head.
    #[cold]
    fn list_into_roster(&mut self, head: Id) -> Id {
        let mut roster = Roster::EMPTY;
        for (id, layer) in self.in_list(head) {
            roster.update(layer.player, id, 0, layer.value.stones());
        }
        ID_LIMIT + self.rosters.add(roster)
    }

    /// Returns the tile's new head.
    #[cold]
    fn roster_into_list(&mut self, roster: Id) -> Id {
        let mut head = NONE;
        for id in self.rosters[roster].layers() {
            self.entries[id].next_in_tile = head;
            head = id;
        }
        self.rosters.release(roster);
        head
    }

    fn unlink_from_tile(&mut self, head: &mut Id, id: Id) {
        if let Some(roster) = roster_of(*head) {
            let layer = &self.entries[id];
            self.rosters[roster].update(layer.player, id, layer.value.stones(), 0);
            if self.rosters[roster].len() == BACK_TO_LIST_AT {
                *head = self.roster_into_list(roster);
            }
            return;
        }
        let next = self.entries[id].next_in_tile;
        if *head == id {
            *head = next;
            return;
        }
        let mut previous = *head;
        while self.entries[previous].next_in_tile != id {
            previous = self.entries[previous].next_in_tile;
        }
        self.entries[previous].next_in_tile = next;
    }

    fn unlink_from_player(&mut self, id: Id) {
        let player = self.entries[id].player;
        let previous = self.entries[id].previous_of_player;
        let next = self.entries[id].next_of_player;
        if next != NONE {
            self.entries[next].previous_of_player = previous;
        }
        if previous != NONE {
            self.entries[previous].next_of_player = next;
        } else if next != NONE {
            self.first_of_player
                .put(self.hash(player), next, |first| first == id);
        } else {
            self.first_of_player.remove(self.hash(player), id);
        }
    }
}
