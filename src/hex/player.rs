//! Choosing a move: by a proof if there is one, and otherwise by the tree search among the moves
//! that are not refuted.

use fastrand::Rng;

use super::analysis::Verdict;
use super::grid::Grid;
use super::mcts::Tree;
use super::solver::{ROOT, Solver};
use super::strategy::{Proof, Strategy};
use super::{Board, Level, Side, Spot, greedy};
use crate::budget::{Budget, Meter};

/// Up to this many free cells, the solver has nearly all the time, and its opinion counts even if
/// it does not finish.
const SOLVABLE_CELLS: usize = 60;
/// The solver's share of the budget in such a position.
const SOLVERS_SHARE_IF_SMALL: f64 = 0.95;
/// Its share in a larger one.
const SOLVERS_SHARE_IF_LARGE: f64 = 0.15;
/// The tree search's share in a position that is known to be lost.
const TREES_SHARE_IF_LOST: f64 = 0.2;

/// Calls a function that is generic over the words in a set of cells, with the fewest that a board
/// needs.
macro_rules! with_set_size {
    ($board:expr, $function:ident($($argument:expr),*)) => {
        match $board.size() {
            ..=8 => $function::<1>($($argument),*),
            9..=11 => $function::<2>($($argument),*),
            12..=16 => $function::<4>($($argument),*),
            _ => $function::<7>($($argument),*),
        }
    };
}

pub(super) use with_set_size;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    /// The best first. There is none only on a full board.
    pub moves: Vec<Spot>,
    /// Whether the side to move wins, if that is proven.
    pub wins: Option<bool>,
    /// The share of the search's games that it won.
    pub win_rate: f32,
}

impl Choice {
    /// A move that no tree search has rated.
    fn unrated(spot: Option<Spot>, wins: Option<bool>) -> Self {
        Self {
            moves: Vec::from_iter(spot),
            wins,
            win_rate: 0.5,
        }
    }
}

/// A proof that is being played out.
struct KeptProof {
    strategy: Box<dyn Strategy>,
    /// The board after its last move.
    board: Board,
}

pub struct Player {
    pub level: Level,
    rng: Rng,
    /// For each side.
    proofs: [Option<KeptProof>; 2],
}

impl Player {
    pub fn new(level: Level, seed: u64) -> Self {
        Self {
            level,
            rng: Rng::with_seed(seed),
            proofs: [None, None],
        }
    }

    /// Takes another level and seed, and keeps its proofs.
    pub fn reconfigure(&mut self, level: Level, seed: u64) {
        self.level = level;
        self.rng = Rng::with_seed(seed);
    }

    pub fn choose(&mut self, board: &Board, side: Side, budget: Budget) -> Choice {
        // A proof is kept only for as long as every move follows it.
        let kept = self.proofs[side as usize].take();
        if self.level == Level::Greedy || board.winner().is_some() {
            return Choice::unrated(greedy::choose(board, side), None);
        }
        let cells_to_win = board.cells_to_win(side).unwrap_or_default();
        if let [last] = cells_to_win[..] {
            return Choice::unrated(Some(last), Some(true));
        }
        // When any move will do for a proof, this one brings the end nearer.
        let spare_move = cells_to_win.get(cells_to_win.len() / 2).copied();

        if self.level >= Level::Strong
            && let Some(mut kept) = kept
            && let Some(their_move) = only_new_stone(&kept.board, board, side.other())
        {
            let asked = kept.strategy.reply(their_move);
            return self.follow_proof(kept.strategy, board, side, asked, spare_move);
        }
        let nodes = budget.nodes.min(self.level.max_nodes());
        let mut meter = Meter::new(Budget { nodes, ..budget });
        let found = with_set_size!(
            board,
            search(board, side, self.level, &mut meter, &mut self.rng)
        );
        match found {
            Found::Choice(choice) => choice,
            Found::Proof(mut strategy) => {
                let asked = strategy.first_move();
                self.follow_proof(strategy, board, side, asked, spare_move)
            }
        }
    }

    /// Chooses the move that a proof has asked for, or else the spare one, and keeps the proof.
    fn follow_proof(
        &mut self,
        strategy: Box<dyn Strategy>,
        board: &Board,
        side: Side,
        asked: Option<Spot>,
        spare_move: Option<Spot>,
    ) -> Choice {
        let spot = match asked {
            Some(spot) if board.owner(spot).is_none() => Some(spot),
            _ => spare_move,
        };
        let mut board = board.clone();
        if let Some(spot) = spot {
            board.set(spot, Some(side));
        }
        self.proofs[side as usize] = Some(KeptProof { strategy, board });
        Choice::unrated(spot, Some(true))
    }

    /// Under the swap rule, a first move that is about as good for either side: one on the other's
    /// edge, away from the corners.
    pub fn fair_opening(&mut self, board: &Board, side: Side) -> Spot {
        let size = board.size();
        let in_middle_half = size / 4 + self.rng.usize(..size.div_ceil(2));
        let in_bottom_row = in_middle_half.min(size - 1);
        match side {
            Side::First => in_bottom_row,
            Side::Second => board.mirrored(in_bottom_row),
        }
    }
}

/// The cell of the one stone of `side` by which `later` differs from `earlier`.
fn only_new_stone(earlier: &Board, later: &Board, side: Side) -> Option<Spot> {
    if earlier.size() != later.size() {
        return None;
    }
    let mut changes = later
        .spots()
        .filter(|&spot| earlier.owner(spot) != later.owner(spot));
    let spot = changes.next()?;
    let is_only_change = changes.next().is_none();
    let is_new_stone = earlier.owner(spot).is_none() && later.owner(spot) == Some(side);
    (is_only_change && is_new_stone).then_some(spot)
}

enum Found {
    Proof(Box<dyn Strategy>),
    Choice(Choice),
}

fn search<const W: usize>(
    board: &Board,
    side: Side,
    level: Level,
    meter: &mut Meter,
    rng: &mut Rng,
) -> Found {
    let mut grid = Grid::of(board);
    let mut moves = match board.cells_to_win(side.other()).as_deref() {
        Some(&[threat]) => vec![threat],
        _ => board.free_spots().collect(),
    };
    let uses_solver = level >= Level::Strong;
    let mut is_lost = false;
    let mut solvers_ranking = None;
    if uses_solver {
        let mut solver = Solver::<W>::new(board, side);
        let is_small = solver.grid.free_spots().count() <= SOLVABLE_CELLS;
        meter.allow_until(if is_small {
            SOLVERS_SHARE_IF_SMALL
        } else {
            SOLVERS_SHARE_IF_LARGE
        });
        match solver.solve(meter) {
            Verdict::Won { .. } => return Found::Proof(Box::new(Proof::new(solver))),
            // It plays on as if it did not know, and hopes for a mistake.
            Verdict::Lost { .. } => is_lost = true,
            Verdict::Open { .. } => {
                grid.load(solver.nodes[ROOT].stones);
                moves = solver.ranking();
                if is_small {
                    solvers_ranking = Some(moves.clone());
                }
            }
        }
    }

    if is_lost {
        meter.allow_until((meter.used() + TREES_SHARE_IF_LOST).min(1.0));
    } else {
        meter.allow_until(1.0);
    }
    let analyses = uses_solver && !is_lost;
    let ranked = Tree::<W>::new(&grid, side, moves, analyses, rng).search(meter);
    let trees_ranking = || ranked.iter().map(|ranked| ranked.spot).collect();
    Found::Choice(Choice {
        moves: solvers_ranking.unwrap_or_else(trees_ranking),
        wins: if is_lost { Some(false) } else { None },
        win_rate: ranked.first().map_or(0.0, |best| best.value),
    })
}

/// The winner under best play, unless the budget runs out first.
#[cfg(feature = "cli")]
pub fn solve(board: &Board, mover: Side, budget: Budget) -> Option<Side> {
    fn winner<const W: usize>(board: &Board, mover: Side, budget: Budget) -> Option<Side> {
        match Solver::<W>::new(board, mover).solve(&mut Meter::new(budget)) {
            Verdict::Won { .. } => Some(mover),
            Verdict::Lost { .. } => Some(mover.other()),
            Verdict::Open { .. } => None,
        }
    }
    with_set_size!(board, winner(board, mover, budget))
}
