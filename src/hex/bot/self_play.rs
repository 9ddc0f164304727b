//! The search as the trainer runs it: without the solver.

use fastrand::Rng;

use super::analysis::{Analyser, Verdict};
use super::graph_search::{GraphSearch, RankedMove};
use super::grid::Grid;
use super::network::Network;
use super::set::with_set_size;
use crate::hex::{Board, Side};
use crate::search::budget::Meter;

pub struct Searched {
    /// The mover's chance of winning.
    pub value: f32,
    /// The best first. There is none if the connections show who wins.
    pub moves: Vec<RankedMove>,
}

/// Fills the board in, and searches it. If it `explores`, there is noise in the first moves' priors.
pub fn search(
    board: &mut Board,
    mover: Side,
    network: &Network,
    explores: bool,
    meter: &mut Meter,
    rng: &mut Rng,
) -> Searched {
    let mut grid = Grid::of(board);
    grid.fill_in();
    for side in Side::BOTH {
        for spot in grid.stones_of(side) {
            board.set(spot, Some(side));
        }
    }
    with_set_size!(
        board,
        search_grid(&grid, mover, network, explores, meter, rng)
    )
}

fn search_grid<const W: usize>(
    grid: &Grid,
    mover: Side,
    network: &Network,
    explores: bool,
    meter: &mut Meter,
    rng: &mut Rng,
) -> Searched {
    let decided = |value| Searched {
        value,
        moves: Vec::new(),
    };
    let moves = match Analyser::<W>::default().analyse(grid, mover) {
        Verdict::Won { .. } => return decided(1.0),
        Verdict::Lost { .. } => return decided(0.0),
        Verdict::Open { moves, .. } => moves,
    };
    let mut search = GraphSearch::<W>::new(grid, mover, moves, network, rng.fork());
    if explores {
        search.add_root_noise();
    }
    search.grow(meter);
    let mut moves = search.ranking(1);
    // Once a move is proven to win or to lose, the visits that it had before mean nothing.
    if moves[0].proven_to_win.is_some() {
        moves.truncate(1);
    } else {
        moves.retain(|ranked| ranked.proven_to_win.is_none());
    }
    Searched {
        value: search.value(),
        moves,
    }
}
