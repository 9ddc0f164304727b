//! Principal variation search below the root, with its pruning and its reductions.
//!
//! Once the budget is spent, the scores that come back mean nothing, and no node that was trying
//! its moves stores one.

use super::node::Node;
use super::ordering::late_move_reduction;
use super::transposition::{Bound, Entry, Finding};
use super::{AlphaBeta, DECIDED, MAX_PLIES, NO_MOVE, ONE_PLY, WIN};
use crate::filotto::bot::search::hash::mix;
use crate::filotto::bot::search::layout::Square;
use crate::filotto::bot::search::shape::Threat;

const DRAW: i32 = 0;
/// How many moves of both players it takes to win, from a square with each threat.
const PLIES_FROM_FIVE: i32 = 1;
const PLIES_FROM_OPEN_FOUR: i32 = 3;
const PLIES_FROM_DOUBLE_THREAT: i32 = 5;

/// For each move of depth left, how far the evaluation must be above beta to be taken for the
/// score.
const REVERSE_FUTILITY_MARGIN: i32 = 62;
/// The same for below alpha, which counts only with less than `FUTILITY_DEPTH` left.
const FUTILITY_MARGIN: i32 = 140;
const FUTILITY_DEPTH: i32 = 4 * ONE_PLY;
/// The search after a pass is this much less deep, and a quarter of the depth less again.
const NULL_MOVE_REDUCTION: i32 = 9 * ONE_PLY / 4;
/// From this depth on, a node that has no move in the table is searched less deeply.
const UNORDERED_DEPTH: i32 = 4 * ONE_PLY;
const UNORDERED_REDUCTION: i32 = 3 * ONE_PLY / 4;
/// A move is not tried at all if its reduction is this much more than the depth that is left.
const PRUNING_MARGIN: i32 = 24;

/// The depth that a move uses up if it answers an open three.
const FORCED_MOVE_COST: i32 = 3 * ONE_PLY / 4;
/// The depth that a move uses up if it makes a three or a four.
const FORCING_MOVE_COST: i32 = ONE_PLY / 4;
/// Such a move is also reduced this much less.
const FORCING_MOVE_RELIEF: i32 = 3 * ONE_PLY / 4;
/// How many fractions of each ply of reduction count for an answer to an open three, and on the
/// principal variation.
const FORCED_REDUCTION_SHARE: i32 = 10;
const PV_REDUCTION_SHARE: i32 = 13;
/// A smaller reduction is not worth a search of its own.
const LEAST_REDUCTION: i32 = ONE_PLY / 2;

/// How deeply the position after a move is searched.
#[derive(Clone, Copy)]
struct MoveDepth {
    full: i32,
    /// A first search is this much less deep.
    reduction: i32,
}

impl AlphaBeta<'_, '_> {
    pub(super) fn search(&mut self, node: Node) -> i32 {
        if let Some(score) = self.score_by_threats(node.mover, node.ply) {
            return score;
        }
        if self.meter.tick() || node.ply >= MAX_PLIES {
            return DRAW;
        }
        if self.position.count(node.opponent(), Threat::Five) > 0 {
            // A forced block uses up no depth.
            self.position
                .play(self.winning_square(node.opponent()), node.mover);
            let score = -self.search(node.child(node.depth));
            self.position.undo();
            return score;
        }
        let has_free_square = self.position.has(node.mover, Threat::Idle);
        if !has_free_square {
            return DRAW;
        }

        // Mate distance pruning: any win that is fast enough would have shown in the threats.
        if node.alpha >= WIN - node.ply as i32 - PLIES_FROM_DOUBLE_THREAT {
            return node.alpha;
        }
        self.search_choice(node)
    }

    /// Searches a node whose mover has a choice.
    #[inline]
    fn search_choice(&mut self, node: Node) -> i32 {
        let hash = self.hash(node.mover);
        let entry = self.table.probe(hash);
        if let Some(score) = entry.and_then(|entry| table_cutoff(entry, node)) {
            return score;
        }
        let evaluation = match entry {
            Some(entry) => entry.evaluation(),
            None => self.evaluate(node.mover),
        };
        let mut finding = Finding {
            score: evaluation,
            bound: Bound::Lower,
            evaluation,
            best_move: None,
        };
        let is_leaf = node.depth <= 0;
        let is_good_enough = is_leaf && evaluation >= node.beta;
        if !is_good_enough && !entry.is_some_and(Entry::has_searched_fours) {
            finding.score = self
                .win_by_fours(node.mover, node.ply)
                .unwrap_or(evaluation);
            finding.bound = Bound::Exact;
        }
        if !entry.is_some_and(Entry::has_searched_fours) && !self.meter.is_spent() {
            self.table.store(hash, node.as_leaf(), finding);
        }
        if is_leaf || finding.score > DECIDED {
            return finding.score;
        }
        let table_move = entry.map_or(NO_MOVE, Entry::best_move);
        self.search_interior(node, evaluation, table_move)
    }

    /// The score of a position that the threats on the board settle.
    #[inline]
    pub(super) fn score_by_threats(&self, mover: usize, ply: usize) -> Option<i32> {
        let position = &*self.position;
        let opponent = 1 - mover;
        let win_in = |plies: i32| WIN - ply as i32 - plies;
        if position.count(mover, Threat::Five) > 0 {
            return Some(win_in(PLIES_FROM_FIVE));
        }
        match position.count(opponent, Threat::Five) {
            0 => {}
            1 => return None,
            // The mover blocks one, and the opponent plays another.
            2.. => return Some(-win_in(1 + PLIES_FROM_FIVE)),
        }
        if position.count(mover, Threat::OpenFour) > 0 {
            return Some(win_in(PLIES_FROM_OPEN_FOUR));
        }
        let double_threats = position.count(mover, Threat::DoubleThree)
            + position.count(mover, Threat::FourAndThree);
        if double_threats > 0 && !position.has(opponent, Threat::Four) {
            return Some(win_in(PLIES_FROM_DOUBLE_THREAT));
        }
        None
    }

    /// The first square where `seat` wins at once. There must be one.
    #[inline]
    pub(super) fn winning_square(&self, seat: usize) -> Square {
        self.position
            .squares_of(seat, Threat::Five)
            .next()
            .unwrap_or(NO_MOVE)
    }

    /// Searches a node that has depth left and a choice of moves.
    #[inline]
    fn search_interior(&mut self, mut node: Node, evaluation: i32, table_move: Square) -> i32 {
        if let Some(score) = self.prune(node, evaluation) {
            return score;
        }
        // Without a move from an earlier search, the order is a guess, and the search costs more
        // than it is worth.
        if table_move == NO_MOVE && node.depth >= UNORDERED_DEPTH {
            node.depth -= UNORDERED_REDUCTION;
        }

        let start = self.move_stack.len();
        self.push_moves(node.mover, table_move);
        let score = self.search_moves(node, start, table_move, evaluation);
        self.move_stack.truncate(start);
        score
    }

    /// The same stones can occur with either player to move, because of null moves.
    #[inline]
    pub(super) fn hash(&self, mover: usize) -> u64 {
        self.position.hash() ^ mix(u64::MAX - 1 - mover as u64)
    }

    /// Whether the mover faces an open three.
    #[inline]
    fn is_threatened(&self, node: Node) -> bool {
        self.position.count(node.opponent(), Threat::OpenFour) > 0
    }

    /// A score for a node that is so far outside its window that its moves need no search.
    #[inline]
    fn prune(&mut self, node: Node, evaluation: i32) -> Option<i32> {
        let Node {
            alpha, beta, depth, ..
        } = node;
        if node.is_pv() || beta.abs() >= DECIDED {
            return None;
        }
        let is_threatened = self.is_threatened(node);
        if !is_threatened && evaluation - REVERSE_FUTILITY_MARGIN * depth / ONE_PLY >= beta {
            return Some(evaluation);
        }
        if evaluation + FUTILITY_MARGIN * depth / ONE_PLY <= alpha && depth < FUTILITY_DEPTH {
            return Some(evaluation);
        }
        // Null move pruning: the position may be good enough even after a pass.
        if node.allows_null_move
            && !is_threatened
            && evaluation >= beta
            && depth >= NULL_MOVE_REDUCTION
        {
            let reduced = depth - NULL_MOVE_REDUCTION - depth / 4;
            let score = -self.search(node.child(reduced).without_null_move());
            if score >= beta {
                return Some(score.min(DECIDED - 1));
            }
        }
        None
    }

    /// Tries the moves on the stack from `start` on, and stores the result.
    #[inline]
    fn search_moves(
        &mut self,
        mut node: Node,
        start: usize,
        table_move: Square,
        evaluation: i32,
    ) -> i32 {
        // The window narrows as alpha rises, but the node stays of its kind.
        let is_pv = node.is_pv();
        let mut best_score = -WIN;
        let mut best_move = None;
        let mut top_priority = None;
        for rank in 0..self.move_stack.len() - start {
            let next = self.pick_move(start + rank);
            let behind_best = if next.square == table_move {
                0
            } else {
                *top_priority.get_or_insert(next.priority) - next.priority
            };
            let reduction = late_move_reduction(node.depth, rank, behind_best);
            let is_hopeless = reduction > node.depth + PRUNING_MARGIN;
            if is_hopeless && best_score > -DECIDED {
                break;
            }
            let depth = self.move_depth(node, next.square, reduction, is_pv);

            self.position.play(next.square, node.mover);
            let score = self.search_after_move(node, depth, rank, is_pv);
            self.position.undo();
            if self.meter.is_spent() {
                return DRAW;
            }

            best_score = best_score.max(score);
            if score > node.alpha {
                best_move = Some(next.square);
                if score >= node.beta {
                    self.update_history(node.mover, start, rank, node.depth);
                    break;
                }
                node.alpha = score;
            }
        }
        let bound = match best_move {
            None => Bound::Upper,
            Some(_) if best_score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let finding = Finding {
            score: best_score,
            bound,
            evaluation,
            best_move,
        };
        self.table.store(self.hash(node.mover), node, finding);
        best_score
    }

    /// Forcing and forced moves use up less depth. They, and the moves of the principal variation,
    /// are also reduced less.
    #[inline]
    fn move_depth(&self, node: Node, square: Square, mut reduction: i32, is_pv: bool) -> MoveDepth {
        let mut cost = ONE_PLY;
        if self.is_threatened(node) {
            cost = FORCED_MOVE_COST;
            reduction = reduction * FORCED_REDUCTION_SHARE / ONE_PLY;
        }
        if self.position.threat(square, node.mover) >= Threat::Three {
            cost = FORCING_MOVE_COST;
            reduction -= FORCING_MOVE_RELIEF;
        }
        if is_pv {
            reduction = reduction * PV_REDUCTION_SHARE / ONE_PLY;
        }
        MoveDepth {
            full: node.depth - cost,
            reduction,
        }
    }

    /// The score of the move just played. Each search of it is made only if the cheaper one before
    /// it beat alpha.
    #[inline]
    fn search_after_move(&mut self, node: Node, depth: MoveDepth, rank: usize, is_pv: bool) -> i32 {
        let mut score = node.alpha + 1;
        if rank > 0 && depth.reduction >= LEAST_REDUCTION {
            score = -self.search(node.null_window_child(depth.full - depth.reduction));
        }
        if score > node.alpha && (rank > 0 || !is_pv) {
            score = -self.search(node.null_window_child(depth.full));
        }
        if score > node.alpha && is_pv {
            score = -self.search(node.child(depth.full).without_null_move());
        }
        score
    }
}

/// The table's score, if it answers what the node asks. A win or a loss holds at any depth.
#[inline]
fn table_cutoff(entry: Entry, node: Node) -> Option<i32> {
    let score = entry.score(node.ply);
    let is_deep_enough = entry.depth() >= node.depth;
    let is_trusted = (is_deep_enough && !node.is_pv()) || score.abs() > DECIDED;
    let settles_window = match entry.bound {
        Bound::Exact => true,
        Bound::Lower => score >= node.beta && (score > DECIDED || is_deep_enough),
        Bound::Upper => score <= node.alpha && (score < -DECIDED || is_deep_enough),
    };
    (is_trusted && settles_window).then_some(score)
}
