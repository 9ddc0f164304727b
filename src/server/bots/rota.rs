//! A queue in which addresses take turns, however much each of them has waiting.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

pub struct Rota<Owner, T> {
    /// Those who have something waiting, the next to be served first.
    order: VecDeque<Owner>,
    waiting: HashMap<Owner, VecDeque<T>>,
}

impl<Owner, T> Default for Rota<Owner, T> {
    fn default() -> Self {
        Self {
            order: VecDeque::new(),
            waiting: HashMap::new(),
        }
    }
}

impl<Owner: Copy + Eq + Hash, T> Rota<Owner, T> {
    pub fn push(&mut self, owner: Owner, item: T) {
        let items = self.waiting.entry(owner).or_default();
        if items.is_empty() {
            self.order.push_back(owner);
        }
        items.push_back(item);
    }

    pub fn pop(&mut self) -> Option<T> {
        let owner = self.order.pop_front()?;
        let mut items = self.waiting.remove(&owner)?;
        let item = items.pop_front();
        if !items.is_empty() {
            self.order.push_back(owner);
            self.waiting.insert(owner, items);
        }
        item
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub fn count_of(&self, owner: Owner) -> usize {
        self.waiting.get(&owner).map_or(0, VecDeque::len)
    }

    /// The fair share, from 0 to 1, of an item of this owner's that is being served. The owners
    /// share equally, and each one's items share that.
    pub fn share_of(&self, owner: Owner) -> f64 {
        let own_waiting = self.count_of(owner);
        let owners = self.order.len() + usize::from(own_waiting == 0);
        1.0 / (owners * (own_waiting + 1)) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newcomer_waits_for_one_item_of_a_hundred_and_gets_half_of_the_time() {
        let mut rota = Rota::default();
        assert_eq!(rota.share_of('b'), 1.0);
        (0..100).for_each(|item| rota.push('a', item));
        rota.push('b', 100);
        assert_eq!([rota.pop(), rota.pop()], [Some(0), Some(100)]);
        assert_eq!(rota.share_of('b'), 0.5);
        assert_eq!(rota.share_of('a'), 0.01);
        let rest: Vec<i32> = std::iter::from_fn(|| rota.pop()).collect();
        assert_eq!(rest, Vec::from_iter(1..100));
    }
}
