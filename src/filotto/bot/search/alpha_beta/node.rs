//! What the search of one node is asked. Its window is never empty: alpha is less than beta.

use super::{ROOT_MOVER, WIN};

#[derive(Clone, Copy)]
pub struct Node {
    pub mover: usize,
    /// The moves made since the root.
    pub ply: usize,
    /// The depth that is left, in fractions of a move.
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    pub allows_null_move: bool,
    /// Whether one of its moves is expected to beat beta.
    pub is_cut_node: bool,
}

impl Node {
    pub fn root(depth: i32, alpha: i32) -> Self {
        Self {
            mover: ROOT_MOVER,
            ply: 0,
            depth,
            alpha,
            beta: WIN,
            allows_null_move: false,
            is_cut_node: false,
        }
    }

    #[inline]
    pub fn opponent(self) -> usize {
        1 - self.mover
    }

    /// Whether the node may be on the principal variation, so that its exact score is wanted.
    #[inline]
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The node after a move, with the same window as the opponent sees it.
    #[inline]
    pub fn child(self, depth: i32) -> Self {
        Self {
            mover: self.opponent(),
            ply: self.ply + 1,
            depth,
            alpha: -self.beta,
            beta: -self.alpha,
            allows_null_move: true,
            is_cut_node: !self.is_pv() && !self.is_cut_node,
        }
    }

    /// The node after a move, to learn only whether that move beats alpha.
    #[inline]
    pub fn null_window_child(self, depth: i32) -> Self {
        Self {
            alpha: -self.alpha - 1,
            is_cut_node: !self.is_cut_node,
            ..self.child(depth)
        }
    }

    #[inline]
    pub fn as_leaf(self) -> Self {
        Self { depth: 0, ..self }
    }

    #[inline]
    pub fn without_null_move(self) -> Self {
        Self {
            allows_null_move: false,
            ..self
        }
    }
}
