//! The exact solver: depth-first proof-number search, over positions that are filled in and analysed.
//!
//! A refuted move leaves the carrier of its refutation, and every move outside that loses in the same way.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::analysis::{Analyst, Verdict};
use super::grid::{Grid, Stones};
use super::hunch::{Hunches, UNIT};
use super::inferior::Captured;
use super::ring::mark;
use super::set::Set;
use super::{Board, Side, Spot};
use crate::budget::Meter;

const INFINITE: u32 = u32::MAX / 4;
/// Beyond this many positions the solver gives up, to bound its memory.
const MOST_NODES: usize = 1_000_000;

pub type NodeId = usize;

#[derive(Clone, Copy)]
pub struct Move {
    pub spot: u16,
    pub child: Option<u32>,
}

pub struct Node<const W: usize> {
    pub stones: Stones<W>,
    pub mover: Side,
    pub verdict: Verdict<W>,
    /// How much work it should take to show a win, and to show a loss.
    numbers: [u32; 2],
    /// The numbers of a child that has not been made yet.
    untried: [u32; 2],
    /// How many positions have been made below it.
    work: u32,
    /// The best-looking first.
    pub moves: Vec<Move>,
}

pub struct Solver<const W: usize> {
    pub grid: Grid,
    pub analyst: Analyst<W>,
    /// The root is the first.
    pub nodes: Vec<Node<W>>,
    pub root_pairs: Captured,
    known: HashMap<(Stones<W>, Side), NodeId, FixedState>,
    hunches: Hunches,
}

impl<const W: usize> Solver<W> {
    pub fn new(board: &Board, mover: Side) -> Self {
        let mut grid = Grid::of(board);
        let (root_pairs, hunches) = (grid.fill_in(), Hunches::new(&grid));
        let mut solver = Self {
            grid,
            analyst: Analyst::default(),
            nodes: Vec::new(),
            root_pairs,
            known: HashMap::default(),
            hunches,
        };
        solver.node_for_grid(mover, Set::EMPTY);
        solver
    }

    /// Searches until the root is solved, or the meter's task ends.
    pub fn solve(&mut self, meter: &mut Meter) -> Verdict<W> {
        self.search(0, [INFINITE; 2], meter);
        self.nodes[0].verdict
    }

    /// The root's open moves, best first: by how much harder each has been to refute than to prove, how long it has
    /// been tried, and how good it looked.
    pub fn ranking(&self) -> Vec<Spot> {
        let Verdict::Open { moves, .. } = self.nodes[0].verdict else {
            return Vec::new();
        };
        let merit = |(rank, choice): (usize, &Move)| {
            let [to_refute, to_prove] = choice
                .child
                .map_or([0, UNIT], |child| self.nodes[child as usize].numbers);
            let trust = f64::from(
                choice
                    .child
                    .map_or(0, |child| self.nodes[child as usize].work),
            )
            .sqrt();
            (
                trust * f64::from(to_refute) / f64::from(to_prove.max(1)) / (5 + rank) as f64,
                Spot::from(choice.spot),
            )
        };
        let mut ranked: Vec<_> = self.nodes[0]
            .moves
            .iter()
            .filter(|choice| moves.contains(choice.spot.into()))
            .enumerate()
            .map(merit)
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, spot)| spot).collect()
    }

    /// Leaves the position after a move in the grid, filled in, and returns what that has captured.
    pub fn make(&mut self, id: NodeId, spot: Spot) -> Captured {
        self.grid.load(self.nodes[id].stones);
        self.grid.marks[spot] = mark(self.nodes[id].mover);
        self.grid.fill_in()
    }

    fn node_for_grid(&mut self, mover: Side, replies: Set<W>) -> NodeId {
        let stones = self.grid.stones();
        *self.known.entry((stones, mover)).or_insert_with(|| {
            let quick_win = self
                .nodes
                .is_empty()
                .then(|| self.analyst.quick_win(&self.grid, mover))
                .flatten();
            let verdict = quick_win.map_or_else(
                || self.analyst.judge(&self.grid, mover),
                |carrier| Verdict::Won { carrier },
            );
            let (moves, numbers) = match verdict {
                Verdict::Won { .. } => (Vec::new(), [0, INFINITE]),
                Verdict::Lost { .. } => (Vec::new(), [INFINITE, 0]),
                Verdict::Open { moves, .. } => {
                    let threats = self
                        .analyst
                        .links
                        .winning_halves()
                        .iter()
                        .map(|half| half.key)
                        .collect();
                    self.hunches
                        .about(&self.grid, mover, [moves, threats, replies])
                }
            };
            let moves = moves
                .into_iter()
                .map(|spot| Move {
                    spot: spot as u16,
                    child: None,
                })
                .collect();
            self.nodes.push(Node {
                stones,
                mover,
                verdict,
                numbers,
                untried: [numbers[1], numbers[0]],
                work: 0,
                moves,
            });
            self.nodes.len() - 1
        })
    }

    /// The moves by which the other side has refuted this position's so far.
    fn winning_replies(&self, id: NodeId) -> Set<W> {
        let children = self.nodes[id]
            .moves
            .iter()
            .filter_map(|choice| Some(&self.nodes[choice.child? as usize]));
        let won = children.filter(|child| matches!(child.verdict, Verdict::Won { .. }));
        won.filter_map(|child| Some(child.moves.first()?.spot.into()))
            .collect()
    }

    fn search(&mut self, id: NodeId, limits: [u32; 2], meter: &mut Meter) {
        while let Some((best, second)) = self.update(id) {
            let [to_win, to_lose] = self.nodes[id].numbers;
            if to_win >= limits[0]
                || to_lose >= limits[1]
                || meter.is_spent()
                || self.nodes.len() >= MOST_NODES
            {
                return;
            }
            let Move { spot, child } = self.nodes[id].moves[best];
            let Some(child) = child.map(|child| child as NodeId) else {
                self.make(id, spot.into());
                let child =
                    self.node_for_grid(self.nodes[id].mover.other(), self.winning_replies(id));
                self.nodes[id].moves[best].child = Some(child as u32);
                meter.spend(std::mem::take(&mut self.analyst.effort) / 16 + 1);
                continue;
            };
            // A little slack saves going back and forth between two children that are about as good.
            let onward = [
                limits[1] - to_lose + self.nodes[child].numbers[0],
                limits[0].min(second + second / 4 + 1),
            ];
            let before = self.nodes.len();
            self.search(child, onward, meter);
            self.nodes[child].work += (self.nodes.len() - before) as u32;
        }
    }

    /// Takes in what is known of the children. Unless that solves the node, it returns the index of the move
    /// that is nearest to a win, and the number of the next nearest.
    fn update(&mut self, id: NodeId) -> Option<(usize, u32)> {
        let Verdict::Open {
            mut moves,
            mut carrier,
        } = self.nodes[id].verdict
        else {
            return None;
        };
        let mover = self.nodes[id].mover;
        for index in 0..self.nodes[id].moves.len() {
            let Move {
                spot,
                child: Some(child),
            } = self.nodes[id].moves[index]
            else {
                continue;
            };
            let spot = Spot::from(spot);
            match self.nodes[child as usize].verdict {
                Verdict::Lost { carrier } => {
                    let carrier = carrier.with(spot) | self.make(id, spot).cells(mover);
                    let node = &mut self.nodes[id];
                    for tried in node.moves[..=index]
                        .iter()
                        .map(|choice| Spot::from(choice.spot))
                    {
                        self.hunches.note(mover, tried, tried == spot);
                    }
                    (node.verdict, node.numbers, node.moves) = (
                        Verdict::Won { carrier },
                        [0, INFINITE],
                        vec![node.moves[index]],
                    );
                    return None;
                }
                Verdict::Won { .. } if moves.contains(spot) => {
                    let refutation = self.refutation(id, self.nodes[id].moves[index])?;
                    (moves, carrier) = (moves & refutation, carrier | refutation);
                }
                _ => {}
            }
        }
        if moves.is_empty() {
            (self.nodes[id].verdict, self.nodes[id].numbers) =
                (Verdict::Lost { carrier }, [INFINITE, 0]);
            return None;
        }
        let open = self.nodes[id]
            .moves
            .iter()
            .enumerate()
            .filter(|(_, choice)| moves.contains(choice.spot.into()));
        let (mut best, mut second, mut to_lose) = ((INFINITE, 0), INFINITE, 0);
        for (rank, (index, choice)) in (0..).zip(open.take(width(moves.count() as usize))) {
            let [theirs_to_win, theirs_to_lose] =
                choice.child.map_or(self.nodes[id].untried, |child| {
                    self.nodes[child as usize].numbers
                });
            let to_win = (theirs_to_lose + theirs_to_lose.saturating_mul(rank) / 2 + UNIT * rank)
                .min(INFINITE - 1);
            to_lose = (to_lose + theirs_to_win).min(INFINITE - 1);
            second = second.min(to_win.max(best.0));
            best = best.min((to_win, index));
        }
        (self.nodes[id].verdict, self.nodes[id].numbers) =
            (Verdict::Open { moves, carrier }, [best.0, to_lose]);
        Some((best.1, second))
    }

    /// The carrier of the other side's win after a move, if it has one.
    pub fn refutation(&mut self, id: NodeId, Move { spot, child }: Move) -> Option<Set<W>> {
        let Verdict::Won { carrier } = self.nodes[child? as usize].verdict else {
            return None;
        };
        Some(
            carrier
                | self
                    .make(id, spot.into())
                    .cells(self.nodes[id].mover.other()),
        )
    }
}

/// Only the best-looking of the open moves count, until they are refuted. Otherwise the search would
/// be drawn to positions with few moves, however hopeless.
fn width(open_moves: usize) -> usize {
    open_moves.min(1 + open_moves.div_ceil(3))
}
