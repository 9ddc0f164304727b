//! What the searches ask of a position. Squares are always listed in rising order, except for
//! defences.

use std::ops::Range;

use super::{LineKinds, Move, NO_SEAT, Position, squares_in};
use crate::filotto::bot::search::layout::{AXES, Square};
use crate::filotto::bot::search::shape::{Shape, Threat, shape_on, with_shape};

impl<const SEATS: usize> Position<SEATS> {
    /// The Zobrist hash of the moves made since the root.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The moves made since the root.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The square must be free, here and in the next two functions.
    #[inline(always)]
    pub fn kinds(&self, square: Square) -> &LineKinds<SEATS> {
        &self.states[square].kinds
    }

    #[inline]
    pub fn threat(&self, square: Square, seat: usize) -> Threat {
        self.states[square].threats[seat]
    }

    /// A rough measure of what a move does for `seat`, for searches that have no network.
    pub fn promise(&self, square: Square, seat: usize) -> (Threat, usize) {
        let kinds = self.states[square].kinds[seat];
        let shapes = kinds.iter().map(|kind| kind.shape()).sum();
        (self.threat(square, seat), shapes)
    }

    /// How many squares give `seat` exactly this threat.
    #[inline]
    pub fn count(&self, seat: usize, threat: Threat) -> u16 {
        self.bitboards.counts[seat][threat as usize]
    }

    /// Whether `seat` has a square with this threat or a stronger one.
    #[inline]
    pub fn has(&self, seat: usize, least: Threat) -> bool {
        self.bitboards.counts[seat][least as usize..]
            .iter()
            .any(|&count| count > 0)
    }

    /// The free squares where any of `seats` has this threat or a stronger one.
    #[inline]
    pub fn squares(&self, seats: Range<usize>, least: Threat) -> impl Iterator<Item = Square> {
        let words = self.bitboards.union(seats, least).enumerate();
        words.flat_map(|(index, word)| squares_in(word, index))
    }

    /// The same for one seat.
    #[inline]
    pub fn squares_of(&self, seat: usize, least: Threat) -> impl Iterator<Item = Square> {
        self.squares(seat..seat + 1, least)
    }

    /// The words of the bitboard of the *active* squares: the free ones that share a window with a
    /// stone of some seat.
    #[inline(always)]
    pub fn active_squares(&self) -> impl Iterator<Item = u64> {
        self.bitboards.union(0..SEATS, Threat::Quiet)
    }

    /// Fills `candidates` with the active squares, or with every free one if there are none.
    #[inline]
    pub fn candidates(&self, candidates: &mut Vec<Square>) {
        candidates.clear();
        for (index, word) in self.active_squares().enumerate() {
            for square in squares_in(word, index) {
                candidates.push(square);
            }
        }
        if candidates.is_empty() {
            candidates.extend(self.squares_of(0, Threat::Idle));
        }
    }

    /// Fills `replies` with the moves worth trying against an open three of `attacker`: those that
    /// leave no open four to make, and the defender's own fours.
    pub fn replies_to_open_three(
        &self,
        attacker: usize,
        defender: usize,
        replies: &mut Vec<Square>,
    ) {
        self.defences(attacker, replies);
        replies.retain(|&square| self.threat(square, defender) < Threat::Four);
        // With no defence, every move but a four loses to the open four. One stands for them all.
        if replies.is_empty()
            && let Some(open_four) = self.squares_of(attacker, Threat::OpenFour).next()
        {
            replies.push(open_four);
        }
        replies.extend(self.squares_of(defender, Threat::Four));
    }

    /// Fills `found` with the squares where another player's stone leaves `attacker` no open four
    /// to make.
    fn defences(&self, attacker: usize, found: &mut Vec<Square>) {
        found.clear();
        for (index, open_four) in self.squares_of(attacker, Threat::OpenFour).enumerate() {
            let earlier = found.len();
            self.push_defences_against(open_four, attacker, found);
            if index > 0 {
                intersect_parts(found, earlier);
            }
        }
    }

    /// Pushes the squares where another player's stone stops the open four at one square.
    fn push_defences_against(&self, open_four: Square, attacker: usize, found: &mut Vec<Square>) {
        let state = &self.states[open_four];
        let pattern = state.patterns[attacker];
        for axis in 0..AXES {
            if shape_on(pattern, axis) < Shape::Four as usize {
                continue;
            }
            for (square, bit) in self.layout.line(open_four, axis) {
                if !self.is_free[square] {
                    continue;
                }
                let blocked =
                    state.lines[attacker][axis] | self.stone_in_line(attacker, NO_SEAT) << bit;
                let weakened = with_shape(pattern, axis, self.line_table.kind(blocked).shape());
                if self.line_table.threat(weakened) < Threat::OpenFour {
                    found.push(square);
                }
            }
        }
        found.push(open_four);
    }
}

/// Keeps only the squares before `split` that also come after it. It works in place, since it runs
/// inside the search.
fn intersect_parts(squares: &mut Vec<Square>, split: usize) {
    let mut kept = 0;
    for index in 0..split {
        if squares[split..].contains(&squares[index]) {
            squares[kept] = squares[index];
            kept += 1;
        }
    }
    squares.truncate(kept);
}
