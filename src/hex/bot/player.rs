//! Choosing a move: by a proof if there is one, and otherwise by a search among the moves that
//! are not refuted.

use fastrand::Rng;

use super::analysis::Verdict;
use super::graph_search::GraphSearch;
use super::grid::Grid;
use super::network::Network;
use super::set::with_set_size;
use super::solver::{ROOT, Solver};
use super::strategy::{Proof, Strategy};
use super::{greedy, rave};
use crate::hex::swap::{Openings, SwapRule};
use crate::hex::{Board, Level, Side, Spot};
use crate::search::budget::{Budget, Meter};

/// Up to this many free cells, the solver has a fair chance to finish.
const SOLVABLE_CELLS: usize = 50;
/// The solver's share of the budget in such a position.
const SOLVERS_SHARE_IF_SMALL: f64 = 0.3;
/// Its share in a larger one.
const SOLVERS_SHARE_IF_LARGE: f64 = 0.08;
/// The random games' share in a position that is known to be lost.
const SHARE_IF_LOST: f64 = 0.2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    /// The best first. There is none only on a full board, or with a swap.
    pub moves: Vec<Spot>,
    /// Whether the side to move wins, if that is proven.
    pub wins: Option<bool>,
    /// Whether to take the other side's first move over instead.
    pub swaps: bool,
    /// How many positions the network was asked about.
    pub evaluations: u64,
}

impl Choice {
    fn of(moves: impl IntoIterator<Item = Spot>, wins: Option<bool>) -> Self {
        Self {
            moves: Vec::from_iter(moves),
            wins,
            ..Self::default()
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

    /// The same as [`Self::choose`] in a game that may have the swap rule. The greedy knows nothing
    /// of it, as in 1997.
    pub fn choose_under(
        &mut self,
        rule: SwapRule,
        board: &Board,
        side: Side,
        budget: Budget,
    ) -> Choice {
        let knows_rule = self.level > Level::Greedy;
        if knows_rule && rule.may_be_swapped {
            let fair_moves = Openings::new(board.size(), side).fair_moves();
            return Choice::of(self.rng.choice(fair_moves), None);
        }
        let is_worth_taking = |stone| Openings::new(board.size(), side.other()).chance(stone) > 0.5;
        let first_stone = board.stones_of(side.other()).next();
        if knows_rule && rule.may_swap && first_stone.is_some_and(is_worth_taking) {
            return Choice {
                swaps: true,
                ..Choice::default()
            };
        }
        self.choose(board, side, budget)
    }

    pub fn choose(&mut self, board: &Board, side: Side, budget: Budget) -> Choice {
        // A proof is kept only for as long as every move follows it.
        let kept = self.proofs[side as usize].take();
        if self.level == Level::Greedy || board.winner().is_some() {
            return Choice::of(greedy::choose(board, side), None);
        }
        let cells_to_win = board.cells_to_win(side).unwrap_or_default();
        if let [last] = cells_to_win[..] {
            return Choice::of(Some(last), Some(true));
        }

        if self.level >= Level::Strong
            && let Some(mut kept) = kept
            && let Some(their_move) = only_new_stone(&kept.board, board, side.other())
        {
            let asked = kept.strategy.reply(their_move);
            return self.follow_proof(kept.strategy, board, side, asked);
        }
        let nodes = budget.nodes.min(max_nodes(self.level));
        let mut meter = Meter::new(Budget { nodes, ..budget });
        if self.level < Level::Strong {
            return Choice::of(self.by_random_games(board, side, &mut meter), None);
        }
        with_set_size!(board, self.search(board, side, &mut meter))
    }

    fn search<const W: usize>(&mut self, board: &Board, side: Side, meter: &mut Meter) -> Choice {
        let mut solver = Solver::<W>::new(board, side);
        let is_small = solver.grid.free_spots().count() <= SOLVABLE_CELLS;
        meter.allow_until(if is_small {
            SOLVERS_SHARE_IF_SMALL
        } else {
            SOLVERS_SHARE_IF_LARGE
        });
        match solver.solve(meter) {
            Verdict::Won { .. } => {
                let mut proof = Box::new(Proof::new(solver));
                let asked = proof.first_move();
                self.follow_proof(proof, board, side, asked)
            }
            // It plays on as if it did not know, and hopes for a mistake.
            Verdict::Lost { .. } => {
                meter.allow_until((meter.used() + SHARE_IF_LOST).min(1.0));
                Choice::of(self.by_random_games(board, side, meter), Some(false))
            }
            Verdict::Open { moves, .. } if moves.count() == 1 => Choice::of(moves.iter(), None),
            Verdict::Open { moves, .. } => {
                solver.load(ROOT);
                let network = Network::built_in();
                let rng = self.rng.fork();
                let mut graph = GraphSearch::new(&solver.grid, side, moves, network, rng);
                meter.allow_until(1.0);
                graph.grow(meter);
                let ranked = graph.ranking(1);
                Choice {
                    evaluations: graph.evaluations(),
                    ..Choice::of(
                        ranked.iter().map(|ranked| ranked.spot),
                        graph.proven_to_win(),
                    )
                }
            }
        }
    }

    fn by_random_games(&mut self, board: &Board, side: Side, meter: &mut Meter) -> Vec<Spot> {
        let moves = match board.cells_to_win(side.other()).as_deref() {
            Some(&[threat]) => vec![threat],
            _ => board.free_spots().collect(),
        };
        rave::rank_moves(&Grid::of(board), side, moves, meter, &mut self.rng)
    }

    /// Chooses the move that a proof has asked for, or else a spare one, and keeps the proof.
    fn follow_proof(
        &mut self,
        strategy: Box<dyn Strategy>,
        board: &Board,
        side: Side,
        asked: Option<Spot>,
    ) -> Choice {
        let spot = match asked {
            Some(spot) if board.owner(spot).is_none() => Some(spot),
            // When any move will do for a proof, this one brings the end nearer.
            _ => board.middle_cell_to_win(side),
        };
        let mut board = board.clone();
        if let Some(spot) = spot {
            board.set(spot, Some(side));
        }
        self.proofs[side as usize] = Some(KeptProof { strategy, board });
        Choice::of(spot, Some(true))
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

/// The winner under best play, unless the budget runs out first.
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

fn max_nodes(level: Level) -> u64 {
    match level {
        Level::Greedy => 0,
        Level::Casual => 100,
        Level::Middle => 1_000,
        Level::Strong => 2_000,
        Level::Master => u64::MAX,
    }
}
