//! Virtual connections and semi-connections, and the table of those known between two points.
//!
//! A *virtual connection* joins two points even if the other side moves first, using only the free
//! cells of its *carrier*. A *semi-connection* needs a first move, on its *key*. Between two
//! points, neither kind is kept if its carrier contains that of one that is as strong.

use super::set::Set;
use crate::hex::Spot;

const CONNECTIONS_PER_PAIR: usize = 6;

pub type ConnectionId = u32;

/// An anchor's number, or a free cell's index after the anchors.
pub type Point = usize;

/// How a connection was found, and so how it is kept when the other side plays in its carrier.
#[derive(Clone, Copy)]
pub enum Rule {
    Adjacent,
    Bridge([Spot; 2]),
    /// Two connections in a row, through a group.
    And([ConnectionId; 2]),
    /// Semi-connections with no cell common to all, as a range of the search's alternatives.
    Or {
        first: u32,
        end: u32,
    },
}

#[derive(Clone, Copy)]
pub struct Connection<const W: usize> {
    pub carrier: Set<W>,
    pub rule: Rule,
}

impl<const W: usize> Connection<W> {
    pub const ADJACENT: Self = Self {
        carrier: Set::EMPTY,
        rule: Rule::Adjacent,
    };
}

#[derive(Clone, Copy)]
pub struct SemiConnection<const W: usize> {
    /// The key is in it.
    pub carrier: Set<W>,
    pub key: Spot,
    /// The connections from the key to the two ends.
    pub parts: [ConnectionId; 2],
}

/// A connection in a pair's list. Its carrier is copied here, since the list is scanned often.
#[derive(Clone, Copy)]
pub struct Listed<const W: usize> {
    pub carrier: Set<W>,
    pub id: ConnectionId,
}

/// What is known between two points.
#[derive(Clone, Default)]
pub struct Pair<const W: usize> {
    pub connections: Vec<Listed<W>>,
    pub semis: Vec<SemiConnection<W>>,
}

impl<const W: usize> Pair<W> {
    #[inline]
    pub fn has_connection(&self, id: ConnectionId) -> bool {
        self.connections.iter().any(|known| known.id == id)
    }

    #[inline]
    pub fn has_connection_within(&self, carrier: Set<W>) -> bool {
        self.connections
            .iter()
            .any(|known| known.carrier.is_subset(carrier))
    }

    #[inline]
    pub fn has_semi_within(&self, carrier: Set<W>) -> bool {
        self.semis
            .iter()
            .any(|known| known.carrier.is_subset(carrier))
    }

    /// Lists a connection in place of those that it makes needless. Returns whether it is kept.
    #[inline]
    pub fn insert_connection(&mut self, carrier: Set<W>, id: ConnectionId) -> bool {
        if self.has_connection_within(carrier) {
            return false;
        }
        self.connections
            .retain(|known| !carrier.is_subset(known.carrier));
        if self.connections.len() >= CONNECTIONS_PER_PAIR {
            drop_largest(&mut self.connections, carrier, |known| known.carrier);
        }
        if self.connections.len() >= CONNECTIONS_PER_PAIR {
            return false;
        }
        self.drop_semis_containing(carrier);
        self.connections.push(Listed { carrier, id });
        true
    }

    #[inline]
    pub fn drop_semis_containing(&mut self, carrier: Set<W>) {
        self.semis.retain(|known| !carrier.is_subset(known.carrier));
    }

    /// A full list takes a semi-connection only in place of a larger one.
    #[inline]
    pub fn insert_semi(&mut self, semi: SemiConnection<W>, capacity: usize) {
        if self.semis.len() >= capacity {
            drop_largest(&mut self.semis, semi.carrier, |known| known.carrier);
        }
        if self.semis.len() < capacity {
            self.semis.push(semi);
        }
    }

    /// The OR rule: a new semi-connection and some of those listed, with no cell common to all.
    #[inline]
    pub fn or_rule(&self, new: SemiConnection<W>) -> Option<Vec<SemiConnection<W>>> {
        let mut common_to_all = new.carrier;
        for known in &self.semis {
            common_to_all = common_to_all & known.carrier;
        }
        if !common_to_all.is_empty() {
            return None;
        }
        let mut chosen = Vec::with_capacity(1 + self.semis.len());
        chosen.push(new);
        let mut common = new.carrier;
        let mut union = new.carrier;
        loop {
            // Each choice clears as many of the common cells as it can, for as few new ones.
            let cost = |carrier: Set<W>| 2 * (common & carrier).count() + (carrier - union).count();
            let useful = self
                .semis
                .iter()
                .filter(|known| !common.is_subset(known.carrier));
            let Some(&next) = useful.min_by_key(|known| cost(known.carrier)) else {
                return Some(chosen);
            };
            common = common & next.carrier;
            union = union | next.carrier;
            chosen.push(next);
        }
    }
}

/// Drops the entry with the largest carrier, if that is larger than `new`.
#[inline]
fn drop_largest<T, const W: usize>(
    list: &mut Vec<T>,
    new: Set<W>,
    carrier_of: impl Fn(&T) -> Set<W>,
) {
    let sizes = list.iter().map(|known| carrier_of(known).count());
    if let Some((index, size)) = sizes.enumerate().max_by_key(|&(_, size)| size)
        && size > new.count()
    {
        list.swap_remove(index);
    }
}

/// A [`Pair`] for each two points, the lower first. It keeps its memory when it is reset.
#[derive(Default)]
pub struct PairTable<const W: usize> {
    points: usize,
    /// For each two points, their index in `pairs`.
    indices: Vec<u32>,
    pairs: Vec<Pair<W>>,
    /// The pairs after this many are left from an earlier search.
    used: usize,
}

impl<const W: usize> PairTable<W> {
    /// The index of the pair that stays empty, which all points share until they need their own.
    const EMPTY: u32 = 0;

    pub fn reset(&mut self, points: usize) {
        self.points = points;
        self.indices.clear();
        self.indices.resize(points * points, Self::EMPTY);
        if self.pairs.is_empty() {
            self.pairs.push(Pair::default());
        }
        self.used = 1;
    }

    #[inline]
    pub fn get(&self, low: Point, high: Point) -> &Pair<W> {
        &self.pairs[self.indices[low * self.points + high] as usize]
    }

    #[inline]
    pub fn get_or_insert(&mut self, low: Point, high: Point) -> &mut Pair<W> {
        let index = &mut self.indices[low * self.points + high];
        if *index == Self::EMPTY {
            *index = self.used as u32;
            if let Some(stale) = self.pairs.get_mut(self.used) {
                stale.connections.clear();
                stale.semis.clear();
            } else {
                self.pairs.push(Pair::default());
            }
            self.used += 1;
        }
        &mut self.pairs[*index as usize]
    }
}
