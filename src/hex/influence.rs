//! A quick look at a position: in random fillings of the board, how often each cell decides the game.
//!
//! Sixty-four fillings are judged at once, one in each bit of a word.

use fastrand::Rng;

use super::Side;
use super::grid::{Grid, mark};

const ROUNDS: u32 = 8;

/// For each free cell, in how many of the fillings the winner would change with its colour.
pub fn influence(grid: &Grid, rng: &mut Rng) -> Vec<u32> {
    let (cells, bridges) = (grid.cells(), bridges(grid));
    let (mut counts, mut firsts) = (vec![0; cells], vec![0_u64; cells]);
    let mut reached = [const { Vec::new() }; 4];
    for _ in 0..ROUNDS {
        for (filling, &held) in firsts.iter_mut().zip(&grid.marks) {
            *filling = if held == 0 { rng.u64(..) } else { 0_u64.wrapping_sub((held == mark(Side::First)).into()) };
        }
        // Whoever has a bridge keeps it.
        bridges.iter().for_each(|&[a, b]| firsts[b] = !firsts[a]);
        for (index, near) in reached.iter_mut().enumerate() {
            flood(grid, &firsts, Side::BOTH[index / 2], index % 2 == 1, near);
        }
        for spot in grid.free() {
            // Joining one side's edges here, and the other's here too, is what deciding means.
            counts[spot] += reached.iter().fold(u64::MAX, |all, near| all & near[spot]).count_ones();
        }
    }
    counts
}

fn bridges(grid: &Grid) -> Vec<[usize; 2]> {
    let (mut pairs, mut used) = (Vec::new(), vec![false; grid.cells()]);
    for (a, way) in grid.free().flat_map(|a| (0..3).map(move |way| (a, way))) {
        let [left, b, right] = [5, 0, 1].map(|turn| usize::from(grid.around[a][(way + turn) % 6]));
        if grid.marks[b] == 0 && grid.marks[left] != 0 && grid.marks[left] == grid.marks[right] && !used[a] && !used[b]
        {
            (used[a], used[b]) = (true, true);
            pairs.push([a, b]);
        }
    }
    pairs
}

/// For each cell, the fillings in which it touches an edge of `side`, or a chain from there.
fn flood(grid: &Grid, firsts: &[u64], side: Side, last: bool, near: &mut Vec<u64>) {
    let (cells, flip) = (grid.cells(), if side == Side::First { 0 } else { u64::MAX });
    let mut chained = vec![0; cells + 2];
    near.clear();
    near.resize(cells, 0);
    grid.edge(side, last).for_each(|spot| near[spot] = u64::MAX);
    let (mut changed, mut backward) = (true, last);
    while std::mem::take(&mut changed) {
        for spot in (0..cells).map(|index| if backward { cells - 1 - index } else { index }) {
            near[spot] = grid.around[spot].iter().fold(near[spot], |all, &next| all | chained[usize::from(next)]);
            let now = near[spot] & (firsts[spot] ^ flip);
            changed |= std::mem::replace(&mut chained[spot], now) != now;
        }
        backward = !backward;
    }
}
