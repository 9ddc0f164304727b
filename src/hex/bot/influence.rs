//! A quick evaluation: in random fillings of the board, how often each cell is pivotal, which
//! means that the winner would change with its colour.
//!
//! The fillings are judged all at once, one in each bit of a few words.

use std::array;

use fastrand::Rng;

use super::grid::{Edge, Grid};
use super::ring::{FREE, Mark, mark};
use crate::hex::board::{DIRECTIONS, next_direction, previous_direction};
use crate::hex::{Side, Spot};

const WORDS: usize = 8;
pub const FILLINGS: usize = 64 * WORDS;
const MIN_SWEEPS: usize = 3;

/// A bit for each filling.
type Fillings = [u64; WORDS];

const NONE: Fillings = [0; WORDS];
const ALL: Fillings = [u64::MAX; WORDS];

/// Some random fillings, and how far each side's chains reach from each of its edges in them.
///
/// Its functions are always inlined, so that they use the vector instructions of their caller.
pub struct Floods {
    owned_by_first: Vec<Fillings>,
    /// For each side, edge and cell.
    reach: [[Vec<Fillings>; 2]; 2],
}

impl Floods {
    #[inline(always)]
    pub fn sample(grid: &Grid, rng: &mut Rng) -> Self {
        let owned_by_first = random_fillings(grid, rng);
        let mut reach: [[Vec<Fillings>; 2]; 2] = Default::default();
        for side in Side::BOTH {
            for edge in [Edge::First, Edge::Last] {
                reach[side as usize][edge as usize] = flood(grid, &owned_by_first, side, edge);
            }
        }
        Self {
            owned_by_first,
            reach,
        }
    }

    /// In how many fillings a cell touches an edge of `side`, or a chain from there.
    #[inline(always)]
    pub fn reaching(&self, spot: Spot, side: Side, edge: Edge) -> u32 {
        count(self.reach[side as usize][edge as usize][spot])
    }

    #[inline(always)]
    pub fn reaching_both_edges(&self, spot: Spot, side: Side) -> u32 {
        count(self.won_with(spot, side))
    }

    /// For each free cell, in how many of the fillings it is pivotal.
    #[inline(always)]
    pub fn pivotal_counts(&self, grid: &Grid) -> Vec<u32> {
        let mut counts = vec![0; grid.cell_count()];
        for spot in grid.free_spots() {
            let wins_for_first = self.won_with(spot, Side::First);
            let wins_for_second = self.won_with(spot, Side::Second);
            counts[spot] = count(both(wins_for_first, wins_for_second));
        }
        counts
    }

    /// How many of the fillings the first player wins.
    #[inline(always)]
    pub fn first_sides_wins(&self, grid: &Grid) -> u32 {
        let from_first_edge = &self.reach[Side::First as usize][Edge::First as usize];
        let mut won = NONE;
        for spot in grid.edge(Side::First, Edge::Last) {
            won = either(won, both(from_first_edge[spot], self.owned_by_first[spot]));
        }
        count(won)
    }

    /// The share of the fillings that a side wins.
    #[inline(always)]
    pub fn share_won(&self, grid: &Grid, side: Side) -> f32 {
        let first_sides_share = self.first_sides_wins(grid) as f32 / FILLINGS as f32;
        match side {
            Side::First => first_sides_share,
            Side::Second => 1.0 - first_sides_share,
        }
    }

    /// The fillings in which a stone of `side` on this cell would join its edges.
    #[inline(always)]
    fn won_with(&self, spot: Spot, side: Side) -> Fillings {
        let [from_first_edge, from_last_edge] = &self.reach[side as usize];
        both(from_first_edge[spot], from_last_edge[spot])
    }
}

#[inline(always)]
fn both(one: Fillings, other: Fillings) -> Fillings {
    array::from_fn(|word| one[word] & other[word])
}

#[inline(always)]
fn either(one: Fillings, other: Fillings) -> Fillings {
    array::from_fn(|word| one[word] | other[word])
}

#[inline(always)]
fn count(fillings: Fillings) -> u32 {
    fillings.iter().map(|word| word.count_ones()).sum()
}

/// For each cell, the fillings in which the first player has it.
fn random_fillings(grid: &Grid, rng: &mut Rng) -> Vec<Fillings> {
    let fill = |&held: &Mark| match held {
        FREE => array::from_fn(|_| rng.u64(..)),
        _ if held == mark(Side::First) => ALL,
        _ => NONE,
    };
    let cells = &grid.marks[..grid.cell_count()];
    let mut owned_by_first: Vec<Fillings> = cells.iter().map(fill).collect();
    // Whoever has a bridge keeps it, since its cells get opposite colours.
    for [cell, partner] in disjoint_bridges(grid) {
        owned_by_first[partner] = owned_by_first[cell].map(|word| !word);
    }
    owned_by_first
}

/// The carriers of both sides' bridges, except for any that overlaps an earlier one.
fn disjoint_bridges(grid: &Grid) -> Vec<[Spot; 2]> {
    let mut carriers = Vec::new();
    let mut used = vec![false; grid.cell_count()];
    for cell in grid.free_spots() {
        // The other directions would find the same bridges from their other cells.
        for direction in 0..DIRECTIONS / 2 {
            let partner = grid.neighbour(cell, direction);
            let one_end = grid.neighbour(cell, previous_direction(direction));
            let other_end = grid.neighbour(cell, next_direction(direction));
            let is_bridge = grid.is_free(partner)
                && !grid.is_free(one_end)
                && grid.marks[one_end] == grid.marks[other_end];
            if is_bridge && !used[cell] && !used[partner] {
                used[cell] = true;
                used[partner] = true;
                carriers.push([cell, partner]);
            }
        }
    }
    carriers
}

/// For each cell, the fillings in which it touches an edge of `side`, or a chain from there.
#[inline(always)]
fn flood(grid: &Grid, owned_by_first: &[Fillings], side: Side, edge: Edge) -> Vec<Fillings> {
    let flip = match side {
        Side::First => 0,
        Side::Second => u64::MAX,
    };
    let mut touches = vec![NONE; grid.cell_count()];
    let mut in_chain = vec![NONE; grid.marks.len()];
    for spot in grid.edge(side, edge) {
        touches[spot] = ALL;
    }
    let is_usable = |&spot: &Spot| !grid.has_stone(spot, side.other());
    let mut order: Vec<Spot> = (0..grid.cell_count()).filter(is_usable).collect();
    if edge == Edge::Last {
        order.reverse();
    }
    // A few sweeps to and fro miss only the chains that wind a lot.
    let sweeps = (grid.size / 2).max(MIN_SWEEPS);
    for _ in 0..sweeps {
        for &spot in &order {
            let mut touching = touches[spot];
            for &next in &grid.neighbours[spot] {
                touching = either(touching, in_chain[usize::from(next)]);
            }
            touches[spot] = touching;
            let owned = owned_by_first[spot].map(|word| word ^ flip);
            in_chain[spot] = both(touching, owned);
        }
        order.reverse();
    }
    touches
}
