//! A hash table of arena ids, whose keys stay in the arena.
//!
//! Each slot holds 32 bits of its key's hash, and slots are in the order of those bits. So a lookup
//! reads one cache line, and growing is one pass over memory that reads no key. A general table
//! grows by visiting a million keys at random, which would freeze the page.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;

use super::arena::{Id, NONE};

#[derive(Clone, Copy, Debug)]
struct Slot {
    hash: u32,
    id: Id,
}

const EMPTY: Slot = Slot { hash: 0, id: NONE };
const FEWEST_SLOTS: usize = 8;
/// 2⁶⁴ divided by the golden ratio, the multiplier of Fibonacci hashing.
pub(super) const FIBONACCI: u64 = 0x9e37_79b9_7f4a_7c15;

/// Linear probing, between an eighth and five eighths full.
#[derive(Clone, Debug)]
pub(super) struct IdTable {
    slots: Vec<Slot>,
    len: usize,
    /// What a hash is shifted by to give its home slot.
    shift: u32,
    /// Random in a native program, so that no script can be written to make its keys collide.
    x_seed: u64,
    y_seed: u64,
}

impl Default for IdTable {
    fn default() -> Self {
        let random = foldhash::quality::RandomState::default();
        Self {
            slots: vec![EMPTY; FEWEST_SLOTS],
            len: 0,
            shift: u32::BITS - FEWEST_SLOTS.ilog2(),
            x_seed: random.hash_one(0) | 1,
            y_seed: random.hash_one(1) | 1,
        }
    }
}

impl IdTable {
    #[inline(always)]
    pub fn hash(&self, x: u64, y: u64) -> u32 {
        // Two random odd multipliers make any pair of keys unlikely to collide. The rest breaks up
        // grids.
        let fold = |word: u64| word ^ word >> 32;
        let x_term = fold(x).wrapping_mul(self.x_seed);
        let y_term = fold(y).wrapping_mul(self.y_seed);
        let mixed = fold(x_term.wrapping_add(y_term)).wrapping_mul(FIBONACCI);
        (mixed >> 32) as u32
    }

    /// The slot where the search for a hash begins.
    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        (hash >> self.shift) as usize
    }

    /// An index taken round the end of the table, whose size is a power of two.
    #[inline(always)]
    fn wrap(&self, index: usize) -> usize {
        index & (self.slots.len() - 1)
    }

    /// The slot of the id that `is_match` accepts, or else the empty slot where it would go.
    #[inline(always)]
    fn probe(&self, hash: u32, is_match: impl Fn(Id) -> bool) -> usize {
        let mut index = self.home(hash);
        loop {
            let slot = self.slots[index];
            if slot.id == NONE || (slot.hash == hash && is_match(slot.id)) {
                return index;
            }
            index = self.wrap(index + 1);
        }
    }

    /// `NONE` if there is none.
    #[inline(always)]
    pub fn find(&self, hash: u32, is_match: impl Fn(Id) -> bool) -> Id {
        self.slots[self.probe(hash, is_match)].id
    }

    /// A guess at `find`, from two slots and without a branch.
    #[inline(always)]
    pub fn guess(&self, hash: u32) -> Id {
        let home = self.home(hash);
        let first = self.slots[home];
        let second = self.slots[self.wrap(home + 1)];
        let otherwise = select_unpredictable(second.hash == hash, second.id, NONE);
        select_unpredictable(first.hash == hash, first.id, otherwise)
    }

    /// Puts `id` in the place of the one that `is_match` accepts, which it returns, or else adds it
    /// and returns `NONE`.
    #[inline(always)]
    pub fn put(&mut self, hash: u32, id: Id, is_match: impl Fn(Id) -> bool) -> Id {
        let index = self.probe(hash, is_match);
        let old = self.slots[index].id;
        self.slots[index] = Slot { hash, id };
        self.len += usize::from(old == NONE);
        if self.len > self.slots.len() / 8 * 5 {
            self.resize(self.shift - 1);
        }
        old
    }

    /// Removes an id that is there, and moves back the ones that had to pass it.
    pub fn remove(&mut self, hash: u32, id: Id) {
        let mut hole = self.probe(hash, |other| other == id);
        let mut index = self.wrap(hole + 1);
        while self.slots[index].id != NONE {
            let slot = self.slots[index];
            let steps_from_home = self.wrap(index.wrapping_sub(self.home(slot.hash)));
            let steps_from_hole = self.wrap(index.wrapping_sub(hole));
            if steps_from_home >= steps_from_hole {
                self.slots[hole] = slot;
                hole = index;
            }
            index = self.wrap(index + 1);
        }
        self.slots[hole] = EMPTY;
        self.len -= 1;
        // `ids` passes over every slot, so their number must follow what is left.
        if self.len < self.slots.len() / 8 && self.slots.len() > FEWEST_SLOTS {
            self.resize(self.shift + 1);
        }
    }

    #[cold]
    fn resize(&mut self, shift: u32) {
        let old = std::mem::replace(&mut self.slots, vec![EMPTY; 1 << (u32::BITS - shift)]);
        self.shift = shift;
        for &slot in &old {
            if slot.id != NONE {
                let index = self.probe(slot.hash, |_| false);
                self.slots[index] = slot;
            }
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.slots
            .iter()
            .map(|slot| slot.id)
            .filter(|&id| id != NONE)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_agrees_with_a_set_even_when_hashes_collide_and_wrap_round() {
        let hash = |id: Id| u32::MAX - (id % 7) * 0x0800_0000;
        let mut table = IdTable::default();
        let mut set = BTreeSet::new();
        let mut rng = fastrand::Rng::with_seed(1);
        for step in 0..20_000 {
            let id = rng.u32(..200);
            let found = table.find(hash(id), |other| other == id);
            assert_eq!(found == id, set.contains(&id));
            let is_filling = step / 2000 % 2 == 0;
            if is_filling && rng.u8(..4) > 0 {
                let replaced = table.put(hash(id), id, |other| other == id);
                assert_eq!(replaced == NONE, set.insert(id));
            } else if set.remove(&id) {
                table.remove(hash(id), id);
            }
            assert!(table.slots.len() <= 8 * (set.len() + 1));
        }
    }

    #[test]
    fn grids_of_keys_spread_as_random_ones_do() {
        for seed in 0..20 {
            for stride in [1, 3, 1 << 20, 1 << 32, 1 << 50] {
                let mut rng = fastrand::Rng::with_seed(seed);
                let mut table = IdTable {
                    x_seed: rng.u64(..) | 1,
                    y_seed: rng.u64(..) | 1,
                    ..IdTable::default()
                };
                for id in 0..4096 {
                    let x = u64::from(id / 64) * stride;
                    let y = u64::from(id % 64) * stride;
                    table.put(table.hash(x, y), id, |_| false);
                }
                let runs = table.slots.split(|slot| slot.id == NONE);
                let longest_run = runs.map(<[Slot]>::len).max();
                assert!(
                    longest_run < Some(80),
                    "{longest_run:?} with seed {seed} and stride {stride}"
                );
            }
        }
    }
}
