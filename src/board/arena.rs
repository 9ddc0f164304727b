//! A vector whose items link to each other by 32-bit ids, and whose freed slots are used again.
//!
//! An item keeps its id until it is released, and every id is less than `ID_LIMIT`.

use std::ops::{Index, IndexMut};

pub(super) type Id = u32;

/// The end of a linked list.
pub(super) const NONE: Id = Id::MAX;

/// The ids from here up are free for other meanings. Like `NONE`, each ends a list.
pub(super) const ID_LIMIT: Id = 1 << 31;

#[derive(Clone, Debug)]
pub(super) struct Arena<T> {
    slots: Vec<T>,
    free: Vec<Id>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            free: Vec::new(),
        }
    }
}

impl<T> Arena<T> {
    #[inline]
    pub fn add(&mut self, item: T) -> Id {
        if let Some(id) = self.free.pop() {
            self[id] = item;
            return id;
        }
        assert!(self.slots.len() < ID_LIMIT as usize, "more than 2^31 items");
        self.slots.push(item);
        (self.slots.len() - 1) as Id
    }

    /// The item stays readable until the next `add`.
    pub fn release(&mut self, id: Id) {
        self.free.push(id);
    }

    /// The slot that the next `add` will use again, if any.
    pub fn next_reused(&self) -> Option<&T> {
        self.free.last().map(|&id| &self[id])
    }

    /// The item at `id`, or the last one if there is none there, without a branch. The arena must
    /// not be empty.
    #[inline(always)]
    pub fn nearest(&self, id: Id) -> &T {
        &self.slots[(id as usize).min(self.slots.len() - 1)]
    }

    /// How many items it holds.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Every slot, the released ones too.
    pub fn slots(&self) -> &[T] {
        &self.slots
    }

    /// The items of the list that starts at `first` and goes on through `next`.
    #[inline(always)]
    pub fn chain(&self, first: Id, next: impl Fn(&T) -> Id) -> impl Iterator<Item = (Id, &T)> {
        let mut id = first;
        std::iter::from_fn(move || {
            // `NONE` is out of bounds, so one comparison ends the list and checks the index.
            let item = self.slots.get(id as usize)?;
            let current = id;
            id = next(item);
            Some((current, item))
        })
    }
}

impl<T> Index<Id> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.slots[id as usize]
    }
}

impl<T> IndexMut<Id> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.slots[id as usize]
    }
}
