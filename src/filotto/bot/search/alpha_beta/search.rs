//! Principal variation search below the root, with its pruning and its reductions.
//!
//! Once the budget is spent, the scores that come back mean nothing, and no node that was trying
//! its moves stores one.

use super::node::Node;
use super::transposition::{Bound, Entry, Finding};
use super::{AlphaBeta, DECIDED, MAX_PLIES, NO_MOVE, ONE_PLY, SCORE_PER_LOGIT, WHOLE, WIN};
use crate::filotto::bot::search::hash::mix;
use crate::filotto::bot::search::layout::Square;
use crate::filotto::bot::search::network::POLICY_PER_LOGIT;
use crate::filotto::bot::search::shape::Threat;

const DRAW: i32 = 0;
/// How many moves of both players it takes to win, from a square with each threat.
const PLIES_FROM_FIVE: i32 = 1;
const PLIES_FROM_OPEN_FOUR: i32 = 3;
const PLIES_FROM_DOUBLE_THREAT: i32 = 5;

/// An evaluation that is further below alpha than this causes no further reduction.
const MOST_DEFICIT: i32 = 400;
const MOST_CORRECTION: i32 = 1000;
/// A lead over the second move counts up to so many logits.
const MOST_LEAD: i32 = 3 * POLICY_PER_LOGIT as i32;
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
        let estimate = entry.map_or(evaluation, |entry| self.estimate(entry, node));
        if let Some(score) = self.prune(node, estimate) {
            return score;
        }
        let table_move = entry.map_or(NO_MOVE, Entry::best_move);
        self.search_interior(node, evaluation, table_move)
    }

    /// The evaluation, corrected by what an earlier and shallower search has found.
    #[inline]
    fn estimate(&self, entry: Entry, node: Node) -> i32 {
        let correction = entry.score(node.ply) - entry.evaluation();
        let knows_better = match entry.bound {
            Bound::Exact => true,
            Bound::Lower => correction > 0,
            Bound::Upper => correction < 0,
        };
        let correction =
            i32::from(knows_better) * correction.clamp(-MOST_CORRECTION, MOST_CORRECTION);
        entry.evaluation() + correction * self.tuning.bound_share / WHOLE
    }

    /// The score of a position that the threats on the board settle.
    #[inline]
    pub(super) fn score_by_threats(&mut self, mover: usize, ply: usize) -> Option<i32> {
        let position = &*self.position;
        let opponent = 1 - mover;
        let win_in = |plies: i32| WIN - ply as i32 - plies;
        if position.count(mover, Threat::Five) > 0 {
            return Some(win_in(PLIES_FROM_FIVE));
        }
        match position.count(opponent, Threat::Five) {
            0 => {}
            1 if !position.can_foul(mover) => return None,
            1 => {
                let is_lost = self.position.is_foul(self.winning_square(opponent), mover);
                return is_lost.then_some(-win_in(1 + PLIES_FROM_FIVE));
            }
            // The mover blocks one, and the opponent plays another.
            2.. => return Some(-win_in(1 + PLIES_FROM_FIVE)),
        }
        if position.count(mover, Threat::OpenFour) > 0 {
            return Some(win_in(PLIES_FROM_OPEN_FOUR));
        }
        let double_threats = position.count(mover, Threat::DoubleThree)
            + position.count(mover, Threat::FourAndThree);
        // Black's three may not be real.
        if double_threats > 0 && !position.has(opponent, Threat::Four) && !position.can_foul(mover)
        {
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
        // Without a move from an earlier search, the order is a guess, and the search costs more
        // than it is worth.
        if table_move == NO_MOVE && node.depth >= self.tuning.unordered_depth {
            node.depth -= self.tuning.unordered_reduction;
        }

        let start = self.move_stack.len();
        self.push_moves(node);
        let score = if self.move_stack.len() > start {
            self.search_moves(node, start, table_move, evaluation)
        } else if self.is_threatened(node) {
            // Every defence is a foul.
            -WIN + node.ply as i32 + 1 + PLIES_FROM_OPEN_FOUR
        } else {
            DRAW
        };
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

    /// Whether the opponent could make a double threat.
    #[inline]
    fn is_under_pressure(&self, node: Node) -> bool {
        let count = |threat| self.position.count(node.opponent(), threat);
        count(Threat::DoubleThree) + count(Threat::FourAndThree) > 0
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
        let tuning = &self.tuning;
        let margin = tuning.reverse_futility_base
            + tuning.reverse_futility_margin * depth / ONE_PLY
            + i32::from(is_threatened) * tuning.threatened_margin
            + i32::from(self.is_under_pressure(node)) * tuning.pressure_margin;
        if evaluation - margin >= beta {
            return Some(
                evaluation - (evaluation - beta) * tuning.caution_share.min(WHOLE) / WHOLE,
            );
        }
        if evaluation + tuning.futility_margin * depth / ONE_PLY <= alpha
            && depth < tuning.futility_depth
        {
            return Some(evaluation);
        }
        // Null move pruning: the position may be good enough even after a pass.
        if node.allows_null_move
            && !is_threatened
            && evaluation >= beta
            && depth >= tuning.null_move_reduction
        {
            let reduced = depth - tuning.null_move_reduction;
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
        let node_reduction = self.node_reduction(node, evaluation);
        for rank in 0..self.move_stack.len() - start {
            let next = self.pick_move(start + rank, if rank == 0 { table_move } else { NO_MOVE });
            let behind_best = if next.square() == table_move {
                0
            } else {
                *top_priority.get_or_insert(next.priority()) - next.priority()
            };
            let reduction =
                node_reduction + self.late_move_reduction(node.depth, rank, behind_best);
            let is_hopeless = reduction > node.depth + self.tuning.pruning_margin;
            if is_hopeless && best_score > -DECIDED {
                break;
            }
            let mut depth = self.move_depth(node, next.square(), reduction, is_pv);
            if rank == 0 {
                depth.full = (depth.full + self.relief_for_lead(start)).min(node.depth);
            }

            self.position.play(next.square(), node.mover);
            let score = self.search_after_move(node, depth, rank, is_pv);
            self.position.undo();
            if self.meter.is_spent() {
                return DRAW;
            }

            best_score = best_score.max(score);
            if score > node.alpha {
                best_move = Some(next.square());
                if score >= node.beta {
                    self.update_history(node, start, rank);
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

    /// For a node's first move, if the policy clearly prefers it.
    #[inline]
    fn relief_for_lead(&self, start: usize) -> i32 {
        let priority = self.move_stack[start].priority();
        let others = self.move_stack[start + 1..]
            .iter()
            .map(|other| other.priority());
        let lead = priority - others.fold(priority - MOST_LEAD, i32::max);
        lead.max(0) * self.tuning.lead_relief / POLICY_PER_LOGIT as i32
    }

    /// What every late move of a node is reduced by.
    #[inline]
    fn node_reduction(&self, node: Node, evaluation: i32) -> i32 {
        let logit = SCORE_PER_LOGIT as i32;
        let deficit = (node.alpha - evaluation).clamp(0, MOST_DEFICIT);
        i32::from(node.is_cut_node) * self.tuning.cut_node_reduction
            + deficit * self.tuning.deficit_reduction / logit
    }

    /// Forcing and forced moves use up less depth. They, and the moves of the principal variation,
    /// are also reduced less.
    #[inline]
    fn move_depth(&self, node: Node, square: Square, mut reduction: i32, is_pv: bool) -> MoveDepth {
        let tuning = &self.tuning;
        let is_threatened = self.is_threatened(node);
        let threat = self.position.threat(square, node.mover);
        let (cost, relief) = match threat {
            _ if threat >= Threat::Four && is_threatened => (tuning.delay_cost, tuning.four_relief),
            _ if threat >= Threat::Four => (tuning.four_cost, tuning.four_relief),
            _ if threat >= Threat::Three => (tuning.three_cost, tuning.three_relief),
            _ if is_threatened => (tuning.defence_cost, 0),
            _ if self.is_under_pressure(node) => (tuning.pressure_cost, 0),
            _ => (tuning.quiet_cost, 0),
        };
        if is_threatened {
            reduction = reduction * tuning.defence_reduction_share / WHOLE;
        }
        reduction -= relief;
        if is_pv {
            reduction = reduction * tuning.pv_reduction_share / WHOLE;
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
