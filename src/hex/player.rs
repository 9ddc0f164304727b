//! Choosing a move: by a proof if there is one, and otherwise by the tree search among the moves that are not refuted.

use fastrand::Rng;

use super::analysis::Verdict;
use super::grid::Grid;
use super::solver::Solver;
use super::strategy::{Proof, Strategy};
use super::tree::Tree;
use super::{Board, Level, Side, Spot, greedy};
use crate::budget::{Budget, Meter};

/// Up to this many free cells, the solver has nearly all the time, and its opinion counts even if it does not finish.
const SOLVABLE: usize = 60;

/// Calls a function that is generic over the words in a set of cells, with the fewest that a board needs.
macro_rules! sized {
    ($board:expr, $function:ident($($argument:expr),*)) => {
        match $board.size() {
            ..=8 => $function::<1>($($argument),*),
            9..=11 => $function::<2>($($argument),*),
            12..=16 => $function::<4>($($argument),*),
            _ => $function::<7>($($argument),*),
        }
    };
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    /// The best first. There is none only on a full board.
    pub moves: Vec<Spot>,
    /// Whether the side to move wins, if that is proven.
    pub wins: Option<bool>,
    /// The share of the search's games that it won.
    pub chance: f32,
}

pub struct Player {
    pub level: Level,
    rng: Rng,
    /// For each side, its proof and the board after its last move.
    proofs: [Option<(Box<dyn Strategy>, Board)>; 2],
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
    pub fn start_again(&mut self, level: Level, seed: u64) {
        (self.level, self.rng) = (level, Rng::with_seed(seed));
    }

    pub fn choose(&mut self, board: &Board, side: Side, budget: Budget) -> Choice {
        let proof = self.proofs[side as usize]
            .take()
            .filter(|_| self.level >= Level::Strong);
        let only = |spot: Option<Spot>, wins| Choice {
            moves: Vec::from_iter(spot),
            wins,
            chance: 0.5,
        };
        if self.level == Level::Greedy || board.winner().is_some() {
            return only(greedy::choose(board, side), None);
        }
        let needed = board.cells_to_win(side).unwrap_or_default();
        if let [last] = needed[..] {
            return only(Some(last), Some(true));
        }
        let (proof, asked) = match proof
            .and_then(|(proof, left)| Some((proof, one_more(&left, board, side.other())?)))
        {
            Some((mut proof, theirs)) => {
                let asked = proof.reply(theirs);
                (proof, asked)
            }
            None => {
                let mut meter = Meter::new(Budget {
                    nodes: budget.nodes.min(self.level.max_nodes()),
                    ..budget
                });
                match sized!(
                    board,
                    search(board, side, self.level, &mut meter, &mut self.rng)
                ) {
                    Found::Choice(choice) => return choice,
                    Found::Proof(mut proof) => {
                        let asked = proof.first_move();
                        (proof, asked)
                    }
                }
            }
        };
        let spot = asked
            .filter(|&spot| board.owner(spot).is_none())
            .or(needed.get(needed.len() / 2).copied());
        let mut left = board.clone();
        spot.into_iter().for_each(|spot| left.set(spot, Some(side)));
        self.proofs[side as usize] = Some((proof, left));
        only(spot, Some(true))
    }

    /// Under the swap rule, a first move that is about as good for either side: one on the other's edge, away from the corners.
    pub fn fair_opening(&mut self, board: &Board, side: Side) -> Spot {
        let along =
            (board.size() / 4 + self.rng.usize(..board.size().div_ceil(2))).min(board.size() - 1);
        if side == Side::First {
            along
        } else {
            board.mirrored(along)
        }
    }
}

/// The cell of the one stone of `side` by which `later` differs from `earlier`.
fn one_more(earlier: &Board, later: &Board, side: Side) -> Option<Spot> {
    (earlier.size() == later.size()).then_some(())?;
    let mut changes = later
        .spots()
        .filter(|&spot| earlier.owner(spot) != later.owner(spot));
    changes.next().filter(|&spot| {
        earlier.owner(spot).is_none() && later.owner(spot) == Some(side) && changes.next().is_none()
    })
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
    let (mut grid, mut moves, mut wins) =
        (Grid::of(board), Vec::from_iter(board.free_spots()), None);
    if let Some(&[threat]) = board.cells_to_win(side.other()).as_deref() {
        moves = vec![threat];
    }
    let mut is_ranked = false;
    if level >= Level::Strong {
        let mut solver = Solver::<W>::new(board, side);
        let is_small = solver.grid.free_spots().count() <= SOLVABLE;
        meter.allow_until(if is_small { 0.95 } else { 0.15 });
        match solver.solve(meter) {
            Verdict::Won { .. } => return Found::Proof(Box::new(Proof::new(solver))),
            // It plays on as if it did not know, and hopes for a mistake.
            Verdict::Lost { .. } => wins = Some(false),
            Verdict::Open { .. } => {
                grid.load(solver.nodes[0].stones);
                (moves, is_ranked) = (solver.ranking(), is_small);
            }
        }
    }
    let solvers_order = is_ranked.then(|| moves.clone());
    meter.allow_until(if wins.is_some() {
        (meter.used() + 0.2).min(1.0)
    } else {
        1.0
    });
    let ranked = Tree::<W>::new(
        &grid,
        side,
        moves,
        level >= Level::Strong && wins.is_none(),
        rng,
    )
    .rank(meter);
    let chance = ranked.first().map_or(0.0, |&(_, chance)| chance);
    Found::Choice(Choice {
        moves: solvers_order.unwrap_or_else(|| ranked.into_iter().map(|(spot, _)| spot).collect()),
        wins,
        chance,
    })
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
    sized!(board, winner(board, mover, budget))
}
