//! Move generation and move ordering. A node's moves lie on top of the move stack, with those that
//! it has tried first.

use super::node::Node;
use super::{AlphaBeta, MAX_PLIES, NO_MOVE, ONE_PLY, WHOLE};
use crate::filotto::bot::search::layout::Square;
use crate::filotto::bot::search::network::POLICY_PER_LOGIT;
use crate::filotto::bot::search::shape::Threat;

/// A square's history stays within this of zero.
const HISTORY_LIMIT: i32 = 2048;
const TOP_PRIORITY: i32 = i16::MAX as i32;

/// A square, with a priority in the high half. The greatest is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move(i32);

impl Move {
    #[inline(always)]
    pub fn new(square: Square, priority: i32) -> Self {
        Self(priority.clamp(-TOP_PRIORITY, TOP_PRIORITY) << u16::BITS | square as i32)
    }

    #[inline(always)]
    pub fn square(self) -> Square {
        (self.0 as u16).into()
    }

    #[inline(always)]
    pub fn priority(self) -> i32 {
        self.0 >> u16::BITS
    }
}

/// Which moves have caused cutoffs lately.
pub struct History {
    /// How well each square has done, for each seat.
    merits: Vec<[i16; 2]>,
    /// Each seat's last refutation of a move on each square.
    countermoves: Vec<[Square; 2]>,
    /// The last refutation at each distance from the root.
    killers: [Square; MAX_PLIES],
}

impl History {
    pub fn new(squares: usize) -> Self {
        Self {
            merits: vec![[0; 2]; squares],
            countermoves: vec![[NO_MOVE; 2]; squares],
            killers: [NO_MOVE; _],
        }
    }
}

impl AlphaBeta<'_, '_> {
    /// Pushes the legal moves worth trying.
    pub(super) fn push_moves(&mut self, node: Node) {
        let mover = node.mover;
        self.generate(mover);
        if self.position.can_foul(mover) {
            self.generated
                .retain(|&square| !self.position.is_foul(square, mover));
        }
        let countermove = self.history.countermoves[self.last_square()][mover];
        let killer = self.history.killers[node.ply];
        let tuning = self.tuning;
        self.evaluator.look_at(self.position, &[mover, 1 - mover]);
        let policies = self.evaluator.policies(&self.generated);
        let rated = self.generated.iter().zip(policies);
        self.move_stack.extend(rated.map(|(&square, policy)| {
            let merit = i32::from(self.history.merits[square][mover]);
            let mut priority = policy + merit * tuning.history_weight / HISTORY_LIMIT;
            priority += i32::from(square == countermove) * tuning.countermove_bonus;
            priority += i32::from(square == killer) * tuning.killer_bonus;
            Move::new(square, priority)
        }));
    }

    #[inline]
    fn last_square(&self) -> Square {
        self.position
            .moves()
            .last()
            .map_or(NO_MOVE, |last| last.square)
    }

    fn generate(&mut self, mover: usize) {
        let position = &*self.position;
        let opponent = 1 - mover;
        let squares = &mut self.generated;
        squares.clear();
        if position.has(mover, Threat::Five) {
            squares.extend(position.squares_of(mover, Threat::Five));
        } else if position.has(opponent, Threat::Five) {
            squares.extend(position.squares_of(opponent, Threat::Five));
        } else if position.has(opponent, Threat::OpenFour) {
            position.replies_to_open_three(opponent, mover, squares);
        } else {
            position.candidates(squares);
        }
    }

    /// Swaps the preferred move, or else the best, from among those from `index` on to that place, and returns it. Most nodes try
    /// too few moves for a sort to pay.
    #[inline]
    pub(super) fn pick_move(&mut self, index: usize, preferred: Square) -> Move {
        let untried = &mut self.move_stack[index..];
        if preferred != NO_MOVE
            && let Some(offset) = untried.iter().position(|next| next.square() == preferred)
        {
            untried.swap(0, offset);
            return untried[0];
        }
        // Two passes with no branch in the first are quicker than one with.
        let best = Move(untried.iter().fold(i32::MIN, |best, next| best.max(next.0)));
        let offset = untried.iter().position(|&next| next == best);
        untried.swap(0, offset.unwrap_or(0));
        best
    }

    /// Remembers that the move of this rank caused a cutoff, and that those before it did not. The
    /// node's moves begin at `start`.
    pub(super) fn update_history(&mut self, node: Node, start: usize, rank: usize) {
        let Node { mover, depth, .. } = node;
        let refutation = self.move_stack[start + rank].square();
        let refuted = self.last_square();
        self.history.countermoves[refuted][mover] = refutation;
        self.history.killers[node.ply] = refutation;
        let bonus = (depth * depth / 32 + 16).min(HISTORY_LIMIT / 4);
        for (index, tried) in self.move_stack[start..=start + rank].iter().enumerate() {
            let change = if index == rank { bonus } else { -bonus / 2 };
            let history = &mut self.history.merits[tried.square()][mover];
            // The pull towards zero keeps it within the limit, and lets old results fade.
            let gravity = i32::from(*history) * change.abs() / HISTORY_LIMIT;
            *history += (change - gravity) as i16;
        }
    }

    /// How much less deeply a move is searched for coming late in the order, and for a priority that
    /// is `behind_best`.
    #[inline]
    pub(super) fn late_move_reduction(&self, depth: i32, rank: usize, behind_best: i32) -> i32 {
        let lateness = twice_log2(depth / ONE_PLY + 1) * twice_log2(rank as i32 + 1);
        let for_policy = behind_best * self.tuning.policy_reduction / POLICY_PER_LOGIT as i32;
        lateness * self.tuning.lateness_share / WHOLE + for_policy
    }
}

#[inline]
fn twice_log2(number: i32) -> i32 {
    (number.max(1).pow(2) as u32).ilog2() as i32
}
