//! A quick look at a position: in random fillings of the board, how often each cell decides the game.
//!
//! The fillings are judged all at once, one in each bit of a few words.

use std::array;

use fastrand::Rng;

use super::Side;
use super::grid::{Grid, mark};

const WORDS: usize = 8;

/// A bit for each filling.
type Fillings = [u64; WORDS];

pub struct Influence {
    /// For each free cell, in how many of the fillings the winner would change with its colour.
    pub counts: Vec<u32>,
    /// The share of the fillings that the first player wins.
    pub firsts_share: f32,
}

pub fn influence(grid: &Grid, rng: &mut Rng) -> Influence {
    let fill = |&held: &u8| match held {
        0 => array::from_fn(|_| rng.u64(..)),
        _ => [0_u64.wrapping_sub((held == mark(Side::First)).into()); WORDS],
    };
    let mut firsts: Vec<Fillings> = grid.marks[..grid.cells()].iter().map(fill).collect();
    // Whoever has a bridge keeps it.
    bridges(grid)
        .iter()
        .for_each(|&[a, b]| firsts[b] = firsts[a].map(|word| !word));
    let reached: [_; 4] =
        array::from_fn(|index| flood(grid, &firsts, Side::BOTH[index / 2], index % 2 == 1));
    let mut counts = vec![0; grid.cells()];
    for spot in grid.free() {
        // Joining one side's edges here, and the other's here too, is what deciding means.
        counts[spot] = count(
            reached
                .iter()
                .fold([u64::MAX; WORDS], |all, near| both(all, near[spot])),
        );
    }
    let arrivals = grid
        .edge(Side::First, true)
        .map(|spot| both(reached[0][spot], firsts[spot]));
    Influence {
        counts,
        firsts_share: count(arrivals.fold([0; WORDS], either)) as f32 / (64 * WORDS) as f32,
    }
}

#[inline(always)]
fn both(a: Fillings, b: Fillings) -> Fillings {
    array::from_fn(|word| a[word] & b[word])
}

#[inline(always)]
fn either(a: Fillings, b: Fillings) -> Fillings {
    array::from_fn(|word| a[word] | b[word])
}

fn count(fillings: Fillings) -> u32 {
    fillings.iter().map(|word| word.count_ones()).sum()
}

fn bridges(grid: &Grid) -> Vec<[usize; 2]> {
    let (mut pairs, mut used) = (Vec::new(), vec![false; grid.cells()]);
    for (a, way) in grid.free().flat_map(|a| (0..3).map(move |way| (a, way))) {
        let [left, b, right] = [5, 0, 1].map(|turn| usize::from(grid.around[a][(way + turn) % 6]));
        if grid.marks[b] == 0
            && grid.marks[left] != 0
            && grid.marks[left] == grid.marks[right]
            && !used[a]
            && !used[b]
        {
            (used[a], used[b]) = (true, true);
            pairs.push([a, b]);
        }
    }
    pairs
}

/// For each cell, the fillings in which it touches an edge of `side`, or a chain from there.
fn flood(grid: &Grid, firsts: &[Fillings], side: Side, last: bool) -> Vec<Fillings> {
    let (cells, flip) = (grid.cells(), if side == Side::First { 0 } else { u64::MAX });
    let (mut near, mut chained) = (vec![[0; WORDS]; cells], vec![[0; WORDS]; cells + 2]);
    grid.edge(side, last)
        .for_each(|spot| near[spot] = [u64::MAX; WORDS]);
    let mut order =
        Vec::from_iter((0..cells).filter(|&spot| grid.marks[spot] != mark(side.other())));
    if last {
        order.reverse();
    }
    // A few sweeps to and fro miss only the chains that wind a lot.
    for _ in 0..(grid.size / 2).max(3) {
        for &spot in &order {
            near[spot] = grid.around[spot].iter().fold(near[spot], |all, &next| {
                either(all, chained[usize::from(next)])
            });
            chained[spot] = both(near[spot], firsts[spot].map(|word| word ^ flip));
        }
        order.reverse();
    }
    near
}
