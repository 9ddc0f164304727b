//! Move generation and move ordering. A node's moves lie on top of the move stack, with those that
//! it has tried first.

use super::{AlphaBeta, ONE_PLY};
use crate::filotto::bot::search::layout::Square;
use crate::filotto::bot::search::shape::Threat;

/// A square's history stays within this of zero.
const HISTORY_LIMIT: i32 = 2048;
/// This much history counts as one point of policy.
const HISTORY_PER_POLICY: i32 = 28;
/// A move is searched a ply less deeply for each this much that it is behind the best.
const POLICY_PER_PLY: i32 = 96;
/// And this many sixteenths of a fraction for each unit of its lateness in the order.
const LATENESS_WEIGHT: i32 = 9;

#[derive(Clone, Copy)]
pub struct Move {
    pub square: Square,
    /// The move with the highest is tried first.
    pub priority: i32,
}

impl AlphaBeta<'_, '_> {
    /// Pushes the moves worth trying. The transposition table's move gets the highest priority.
    pub(super) fn push_moves(&mut self, mover: usize, table_move: Square) {
        self.generate(mover);
        self.evaluate(mover);
        let policies = self.evaluator.policies(&self.generated);
        let rated = self.generated.iter().zip(policies);
        self.move_stack.extend(rated.map(|(&square, policy)| {
            let history = i32::from(self.history[square][mover]) / HISTORY_PER_POLICY;
            let priority = if square == table_move {
                i32::MAX
            } else {
                policy + history
            };
            Move { square, priority }
        }));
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

    /// Swaps the best of the moves from `index` on to that place, and returns it. Most nodes try
    /// too few moves for a sort to pay.
    #[inline]
    pub(super) fn pick_move(&mut self, index: usize) -> Move {
        let untried = &mut self.move_stack[index..];
        let best = (0..untried.len()).max_by_key(|&offset| untried[offset].priority);
        untried.swap(0, best.unwrap_or(0));
        untried[0]
    }

    /// Remembers that the move of this rank caused a cutoff, and that those before it did not. The
    /// node's moves begin at `start`.
    pub(super) fn update_history(&mut self, mover: usize, start: usize, rank: usize, depth: i32) {
        let bonus = (depth * depth / 32 + 16).min(HISTORY_LIMIT / 4);
        for (index, tried) in self.move_stack[start..=start + rank].iter().enumerate() {
            let change = if index == rank { bonus } else { -bonus / 2 };
            let history = &mut self.history[tried.square][mover];
            // The pull towards zero keeps it within the limit, and lets old results fade.
            let gravity = i32::from(*history) * change.abs() / HISTORY_LIMIT;
            *history += (change - gravity) as i16;
        }
    }
}

/// How much less deeply a move is searched for coming late in the order, and for a priority that
/// is `behind_best`.
#[inline]
pub fn late_move_reduction(depth: i32, rank: usize, behind_best: i32) -> i32 {
    let lateness = twice_log2(depth / ONE_PLY + 1) * twice_log2(rank as i32 + 1);
    lateness * LATENESS_WEIGHT / 16 + behind_best * ONE_PLY / POLICY_PER_PLY
}

#[inline]
fn twice_log2(number: i32) -> i32 {
    (number.max(1).pow(2) as u32).ilog2() as i32
}
