//! The exact solver: depth-first proof-number search, over positions that are filled in and
//! analysed.
//!
//! A refuted move leaves the carrier of its refutation, and every move outside that loses in the
//! same way.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::analysis::{Analyser, Verdict};
use super::grid::{Grid, Stones};
use super::inferior::Captured;
use super::move_order::{Candidates, Estimate, MoveOrder};
use super::proof_numbers::{INFINITE, ProofNumbers, UNIT};
use super::set::Set;
use crate::hex::{Board, Side, Spot};
use crate::search::budget::Meter;

/// Beyond this many positions the solver gives up, to bound its memory.
const MAX_NODES: usize = 1_000_000;

pub type NodeId = usize;

pub const ROOT: NodeId = 0;

/// Its fields are narrow because most of the solver's memory is moves.
#[derive(Clone, Copy)]
pub struct Move {
    spot: u16,
    child: Option<u32>,
}

impl Move {
    fn untried(spot: Spot) -> Self {
        Self {
            spot: spot as u16,
            child: None,
        }
    }

    pub fn spot(self) -> Spot {
        self.spot.into()
    }

    /// The position after it, once it has been tried.
    pub fn child(self) -> Option<NodeId> {
        self.child.map(|child| child as NodeId)
    }
}

pub struct Node<const W: usize> {
    pub stones: Stones<W>,
    pub mover: Side,
    pub verdict: Verdict<W>,
    numbers: ProofNumbers,
    /// The numbers of a child that has not been made yet.
    untried_numbers: ProofNumbers,
    /// The best-looking first. A won position keeps only its winning move, and has none if its
    /// connections show the win.
    pub moves: Vec<Move>,
}

/// Where the search goes on from a node that is still open.
struct Selection {
    /// The index of the move that is nearest to a win.
    best: usize,
    /// The proof number of the next nearest.
    second_proof: u32,
}

pub struct Solver<const W: usize> {
    /// Working space, which holds whichever position was loaded or played last.
    pub grid: Grid,
    pub analyser: Analyser<W>,
    pub nodes: Vec<Node<W>>,
    pub captured_at_root: Captured,
    transpositions: HashMap<(Stones<W>, Side), NodeId, FixedState>,
    move_order: MoveOrder,
}

impl<const W: usize> Solver<W> {
    pub fn new(board: &Board, mover: Side) -> Self {
        let mut grid = Grid::of(board);
        let captured_at_root = grid.fill_in();
        let move_order = MoveOrder::new(&grid);
        let mut solver = Self {
            grid,
            analyser: Analyser::default(),
            nodes: Vec::new(),
            captured_at_root,
            transpositions: HashMap::default(),
            move_order,
        };
        solver.find_or_add_node(mover, Set::EMPTY);
        solver
    }

    /// Searches until the root is solved, or the meter's task ends.
    pub fn solve(&mut self, meter: &mut Meter) -> Verdict<W> {
        self.search(ROOT, ProofNumbers::UNLIMITED, meter);
        self.nodes[ROOT].verdict
    }

    /// Puts a node's position in the grid.
    pub fn load(&mut self, id: NodeId) {
        self.grid.load(self.nodes[id].stones);
    }

    /// Leaves the position after a move in the grid, filled in, and returns what that has captured.
    pub fn play(&mut self, id: NodeId, spot: Spot) -> Captured {
        self.load(id);
        self.grid.place(spot, self.nodes[id].mover);
        self.grid.fill_in()
    }

    /// If the other side wins after a move, plays it in the grid and returns that win's carrier.
    pub fn replay_refutation(&mut self, id: NodeId, choice: Move) -> Option<Set<W>> {
        let Verdict::Won { carrier } = self.nodes[choice.child()?].verdict else {
            return None;
        };
        let winner = self.nodes[id].mover.other();
        let captured = self.play(id, choice.spot());
        Some(carrier | captured.cells(winner))
    }

    /// The node of the position in the grid.
    fn find_or_add_node(&mut self, mover: Side, sibling_wins: Set<W>) -> NodeId {
        let stones = self.grid.stones();
        let new_id = self.nodes.len();
        let position = (stones, mover);
        let id = *self.transpositions.entry(position).or_insert(new_id);
        if id == new_id {
            let verdict = self.analyse(id, mover);
            let Estimate { moves, numbers } = self.estimate(verdict, mover, sibling_wins);
            self.nodes.push(Node {
                stones,
                mover,
                verdict,
                numbers,
                untried_numbers: numbers.flipped(),
                moves: moves.into_iter().map(Move::untried).collect(),
            });
        }
        id
    }

    fn analyse(&mut self, id: NodeId, mover: Side) -> Verdict<W> {
        if id == ROOT
            && let Some(carrier) = self.analyser.find_quick_win(&self.grid, mover)
        {
            return Verdict::Won { carrier };
        }
        self.analyser.analyse(&self.grid, mover)
    }

    /// The move order and the first numbers of the position that has just been analysed.
    fn estimate(&mut self, verdict: Verdict<W>, mover: Side, sibling_wins: Set<W>) -> Estimate {
        let solved = |numbers| Estimate {
            moves: Vec::new(),
            numbers,
        };
        match verdict {
            Verdict::Won { .. } => solved(ProofNumbers::WON),
            Verdict::Lost { .. } => solved(ProofNumbers::LOST),
            Verdict::Open { moves, .. } => {
                let semis = self.analyser.hsearch.winning_semis();
                let threats = semis.iter().map(|semi| semi.key).collect();
                let candidates = Candidates {
                    moves,
                    threats,
                    sibling_wins,
                };
                self.move_order.estimate(&self.grid, mover, candidates)
            }
        }
    }

    /// Works on a node until it is solved, one of its numbers reaches its threshold, or the budget
    /// is spent.
    fn search(&mut self, id: NodeId, thresholds: ProofNumbers, meter: &mut Meter) {
        while let Some(Selection { best, second_proof }) = self.update(id) {
            let numbers = self.nodes[id].numbers;
            if numbers.reaches(thresholds) || meter.is_spent() || self.nodes.len() >= MAX_NODES {
                return;
            }
            let Some(child) = self.nodes[id].moves[best].child() else {
                self.expand(id, best);
                meter.spend(self.analyser.take_work() + 1);
                continue;
            };
            // A little slack saves going back and forth between two children that are about as
            // good. This is known as the 1 + ε trick.
            let slack = second_proof / 4 + 1;
            let child_thresholds = ProofNumbers {
                proof: thresholds.disproof - numbers.disproof + self.nodes[child].numbers.proof,
                disproof: thresholds.proof.min(second_proof + slack),
            };
            self.search(child, child_thresholds, meter);
        }
    }

    /// Gives the move with this index its child.
    fn expand(&mut self, id: NodeId, index: usize) {
        self.play(id, self.nodes[id].moves[index].spot());
        let child = self.find_or_add_node(self.nodes[id].mover.other(), self.winning_replies(id));
        self.nodes[id].moves[index].child = Some(child as u32);
    }

    /// The moves by which the other side has refuted this position's so far.
    fn winning_replies(&self, id: NodeId) -> Set<W> {
        let mut replies = Set::EMPTY;
        for choice in &self.nodes[id].moves {
            if let Some(child) = choice.child()
                && let Verdict::Won { .. } = self.nodes[child].verdict
                && let Some(reply) = self.nodes[child].moves.first()
            {
                replies = replies.with(reply.spot());
            }
        }
        replies
    }

    /// Takes in what is known of the children. It returns `None` if the node is solved.
    fn update(&mut self, id: NodeId) -> Option<Selection> {
        let Verdict::Open {
            mut moves,
            mut carrier,
        } = self.nodes[id].verdict
        else {
            return None;
        };
        for index in 0..self.nodes[id].moves.len() {
            let choice = self.nodes[id].moves[index];
            let Some(child) = choice.child() else {
                continue;
            };
            if let Verdict::Lost { carrier } = self.nodes[child].verdict {
                self.mark_won(id, index, carrier);
                return None;
            }
            if moves.contains(choice.spot())
                && let Some(refutation) = self.replay_refutation(id, choice)
            {
                moves = moves & refutation;
                carrier = carrier | refutation;
            }
        }
        let node = &mut self.nodes[id];
        if moves.is_empty() {
            node.verdict = Verdict::Lost { carrier };
            node.numbers = ProofNumbers::LOST;
            return None;
        }
        node.verdict = Verdict::Open { moves, carrier };
        Some(self.back_up_numbers(id, moves))
    }

    /// The move with this index leads to a position that is lost within `child_carrier`.
    fn mark_won(&mut self, id: NodeId, index: usize, child_carrier: Set<W>) {
        let mover = self.nodes[id].mover;
        let winning_move = self.nodes[id].moves[index];
        let spot = winning_move.spot();
        let captured = self.play(id, spot);
        let carrier = child_carrier.with(spot) | captured.cells(mover);
        let node = &mut self.nodes[id];
        for tried in &node.moves[..=index] {
            self.move_order
                .record_trial(mover, tried.spot(), tried.spot() == spot);
        }
        node.verdict = Verdict::Won { carrier };
        node.numbers = ProofNumbers::WON;
        node.moves = vec![winning_move];
    }

    /// Sets an open node's numbers from its children's: the least proof number, and the sum of the
    /// disproof numbers.
    fn back_up_numbers(&mut self, id: NodeId, open_moves: Set<W>) -> Selection {
        let node = &self.nodes[id];
        let mut best = 0;
        let mut proof = INFINITE;
        let mut second_proof = INFINITE;
        let mut disproof = 0;
        let moves = node.moves.iter().enumerate();
        let open = moves.filter(|(_, choice)| open_moves.contains(choice.spot()));
        let in_focus = open.take(focus_width(open_moves.count() as usize));
        for (rank, (index, choice)) in (0..).zip(in_focus) {
            let child_numbers = match choice.child() {
                Some(child) => self.nodes[child].numbers,
                None => node.untried_numbers,
            };
            disproof = (disproof + child_numbers.proof).min(INFINITE - 1);
            let move_proof = with_rank_penalty(child_numbers.disproof, rank);
            if move_proof < proof {
                second_proof = proof;
                proof = move_proof;
                best = index;
            } else {
                second_proof = second_proof.min(move_proof);
            }
        }
        self.nodes[id].numbers = ProofNumbers { proof, disproof };
        Selection { best, second_proof }
    }
}

/// Only the best-looking of the open moves count, until they are refuted. Otherwise the search
/// would be drawn to positions with few moves, however hopeless.
fn focus_width(open_moves: usize) -> usize {
    open_moves.min(1 + open_moves.div_ceil(3))
}

/// A move counts as harder to prove the later it comes in the move order.
fn with_rank_penalty(proof: u32, rank: u32) -> u32 {
    let penalty = proof.saturating_mul(rank) / 2 + UNIT * rank;
    (proof + penalty).min(INFINITE - 1)
}
