//! The search for two players: iterative deepening of a selective alpha-beta, which looks for a win
//! by fours at its leaves. This file searches the root, and `search.rs` the nodes below it.
//!
//! Scores are for the player to move. Every search leaves the position as it found it.

mod node;
mod ordering;
mod search;
mod transposition;
mod tuning;
mod vcf;

pub use transposition::TranspositionTable;
pub use tuning::Tuning;

use super::layout::Square;
use super::network::{Evaluator, Network};
use super::position::Position;
use super::shape::Threat;
use crate::search::budget::Meter;
use node::Node;
use ordering::{History, Move};

/// The score of winning now. A later win scores one less for each move.
const WIN: i32 = 30_000;
/// No node is further from the root.
const MAX_PLIES: usize = 160;
/// Scores beyond this are wins that the search has seen to the end.
pub const DECIDED: i32 = WIN - 2 * MAX_PLIES as i32;
/// Depths are counted in fractions of a move, and this is a whole one.
const ONE_PLY: i32 = 16;
/// A share is counted in the same way.
const WHOLE: i32 = 16;
/// A score of this much is odds of e to 1.
pub const SCORE_PER_LOGIT: f32 = 200.0;
/// An evaluation stays within this of zero.
const HIGHEST_EVALUATION: f32 = 3_000.0;
/// A square that stands for no move. It is always a wall.
const NO_MOVE: Square = 0;
const ROOT_MOVER: usize = 0;
/// The deepening stops at a decided score, but only after this many iterations.
const LEAST_ITERATIONS: i32 = 4;

pub struct BestMove {
    pub square: Square,
    pub score: i32,
}

pub struct AlphaBeta<'a, 'b> {
    position: &'a mut Position<2>,
    evaluator: Evaluator<'a, 2>,
    meter: &'a mut Meter<'b>,
    table: &'a mut TranspositionTable,
    pub tuning: Tuning,
    history: History,
    /// The moves of every node on the current path.
    move_stack: Vec<Move>,
    /// A buffer for move generation.
    generated: Vec<Square>,
    most_depth: u32,
}

impl<'a, 'b> AlphaBeta<'a, 'b> {
    pub fn new(
        position: &'a mut Position<2>,
        network: &'a Network,
        meter: &'a mut Meter<'b>,
        table: &'a mut TranspositionTable,
    ) -> Self {
        table.start_search();
        let history = History::new(position.layout.size);
        Self {
            evaluator: Evaluator::new(network, position),
            position,
            meter,
            table,
            tuning: Tuning::BUILT_IN,
            history,
            move_stack: Vec::new(),
            generated: Vec::new(),
            most_depth: MAX_PLIES as u32 / 2,
        }
    }

    pub fn limit_depth(&mut self, most_depth: u32) {
        self.most_depth = self.most_depth.min(most_depth);
    }

    /// The network's score for the position as it stands.
    #[inline]
    fn evaluate(&mut self, mover: usize) -> i32 {
        let logits = self.evaluator.evaluate(self.position, &[mover, 1 - mover]);
        let score = (logits[0] - logits[1]) * SCORE_PER_LOGIT;
        score.clamp(-HIGHEST_EVALUATION, HIGHEST_EVALUATION) as i32
    }

    /// The best move that is not `excluded`. The search ends when the share `deadline` of the
    /// budget is gone. `tie_break` gives each move a small bonus, for variety. Without one, the
    /// caller wants the score, even of an only move.
    pub fn best_move(
        &mut self,
        excluded: &[Square],
        deadline: f64,
        tie_break: Option<&dyn Fn(Square) -> i32>,
    ) -> Option<BestMove> {
        let is_rating = tie_break.is_none();
        let tie_break = tie_break.unwrap_or(&|_| 0);
        self.meter.allow_until(deadline);
        self.push_moves(Node::root(0, -WIN));
        let mut moves: Vec<Move> = self.move_stack.drain(..).collect();
        moves.retain(|root_move| !excluded.contains(&root_move.square()));
        moves.sort_by_key(|root_move| -root_move.priority() - tie_break(root_move.square()));

        let has_no_choice = moves.is_empty() || (moves.len() == 1 && !is_rating);
        let mut score = 0;
        for iteration in 1..=self.most_iterations() {
            // A rating must come from a search, so its first iteration is always finished.
            if is_rating && iteration == 1 {
                self.meter.allow_until(f64::INFINITY);
            }
            if let Some(found) = self.search_root(&mut moves, iteration * ONE_PLY, score, tie_break)
            {
                score = found;
            }
            if is_rating && iteration == 1 {
                self.meter.allow_until(deadline);
            }
            let is_decided = score.abs() > DECIDED && iteration >= LEAST_ITERATIONS;
            if self.meter.is_spent() || is_decided || has_no_choice {
                break;
            }
        }
        let square = moves.first()?.square();
        Some(BestMove { square, score })
    }

    /// The score of one move, as deeply as it can be searched until that share of the budget is gone.
    pub fn score_of(&mut self, square: Square, deadline: f64) -> i32 {
        let mut score = 0;
        for iteration in 1..=self.most_iterations() {
            self.meter.allow_until(if iteration == 1 {
                f64::INFINITY
            } else {
                deadline
            });
            let found =
                self.search_first_root_move(Node::root(iteration * ONE_PLY, -WIN), square, score);
            if self.meter.is_spent() {
                break;
            }
            score = found;
        }
        score
    }

    /// This move, and then the best ones that the table remembers.
    pub fn principal_variation(&mut self, first: Square, longest: usize) -> Vec<Square> {
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(square) = next.filter(|_| line.len() < longest) {
            self.position.play(square, line.len() % 2);
            line.push(square);
            let mover = line.len() % 2;
            if self.position.has(mover, Threat::Five) {
                break;
            }
            let block = self.position.squares_of(1 - mover, Threat::Five).next();
            let remembered = self
                .table
                .probe(self.hash(mover))
                .map(|entry| entry.best_move());
            let is_free = |square: &Square| {
                self.position
                    .squares_of(mover, Threat::Idle)
                    .any(|free| free == *square)
            };
            next = block.or(remembered.filter(is_free));
            next = next.filter(|&square| !self.position.is_foul(square, mover));
        }
        line.iter().for_each(|_| self.position.undo());
        line
    }

    /// Because of the reductions, seeing a game to its end takes more depth than it has moves.
    fn most_iterations(&self) -> i32 {
        let free_squares = self.position.squares_of(ROOT_MOVER, Threat::Idle).count() as i32;
        (2 * free_squares + 8).min(self.most_depth as i32)
    }

    /// One iteration. It brings the best move to the front, and returns its score, unless the
    /// budget ran out during the first move.
    fn search_root(
        &mut self,
        moves: &mut [Move],
        depth: i32,
        last_score: i32,
        tie_break: &dyn Fn(Square) -> i32,
    ) -> Option<i32> {
        let mut best_score = None;
        // This is the best move's score with its bonus.
        let mut alpha = -WIN;
        let top_priority = moves.iter().map(|root_move| root_move.priority()).max()?;
        for rank in 0..moves.len() {
            if self.meter.is_spent() {
                break;
            }
            let square = moves[rank].square();
            // A bonus must not outweigh the length of a win.
            let bonus = if alpha.abs() < DECIDED || rank == 0 {
                tie_break(square)
            } else {
                0
            };
            let to_beat = (alpha - bonus).max(-WIN);
            let root = Node::root(depth, to_beat);
            let score = if rank == 0 {
                self.search_first_root_move(root, square, last_score)
            } else {
                let reduction =
                    self.late_move_reduction(depth, rank, top_priority - moves[rank].priority());
                self.search_later_root_move(
                    root,
                    square,
                    reduction * self.tuning.root_reduction_share / WHOLE,
                )
            };
            if self.meter.is_spent() {
                break;
            }
            if score > to_beat || rank == 0 {
                best_score = Some(score);
                alpha = if score.abs() < DECIDED {
                    score + bonus
                } else {
                    score
                };
                moves[..=rank].rotate_right(1);
            }
        }
        best_score
    }

    /// A narrow window is quicker, so it starts with one, and widens it while the score falls outside.
    fn search_first_root_move(&mut self, mut root: Node, square: Square, expected: i32) -> i32 {
        let mut margin = self.tuning.aspiration_window;
        if margin > 0 && root.depth > LEAST_ITERATIONS * ONE_PLY {
            root.alpha = (expected - margin).max(-WIN);
            root.beta = (expected + margin).min(WIN);
        }
        self.position.play(square, root.mover);
        let score = loop {
            let score = -self.search(root.child(root.depth - ONE_PLY).without_null_move());
            margin = (2 * margin).min(WIN);
            if self.meter.is_spent() || (root.alpha < score && score < root.beta) {
                break score;
            } else if score <= root.alpha {
                root.alpha = (score - margin).max(-WIN);
            } else {
                root.beta = (score + margin).min(WIN);
            }
        };
        self.position.undo();
        score
    }

    /// Each search of the move is made only if the cheaper one before it beat alpha.
    fn search_later_root_move(&mut self, root: Node, square: Square, reduction: i32) -> i32 {
        let depth = root.depth - ONE_PLY;
        self.position.play(square, root.mover);
        let mut score = WIN;
        if reduction > 0 {
            score = -self.search(root.null_window_child(depth - reduction));
        }
        if score > root.alpha {
            score = -self.search(root.null_window_child(depth));
        }
        if score > root.alpha {
            score = -self.search(root.child(depth).without_null_move());
        }
        self.position.undo();
        score
    }
}
