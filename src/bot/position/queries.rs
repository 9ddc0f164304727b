//! What the searches ask of a position. Squares are always listed in rising order, except for
//! defences.

use std::ops::Range;

use super::{NO_SEAT, Position, SQUARES_PER_WORD};
use crate::bot::layout::{AXES, Square};
use crate::bot::shape::{Shape, Threat, shape_on, with_shape};

impl<const SEATS: usize> Position<'_, SEATS> {
    /// The Zobrist hash of the moves made since the root.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    #[cfg(feature = "cli")]
    pub fn pattern(&self, square: Square, seat: usize) -> crate::bot::shape::Pattern {
        self.states[square].patterns[seat]
    }

    #[inline]
    pub fn threat(&self, square: Square, seat: usize) -> Threat {
        self.states[square].threats[seat]
    }

    /// How good a move looks for what it does for `seat`.
    #[inline]
    pub fn attack(&self, square: Square, seat: usize) -> i32 {
        self.states[square].attack[seat].into()
    }

    /// How good another player's move looks for what it takes from `seat`.
    #[inline]
    pub fn defence(&self, square: Square, seat: usize) -> i32 {
        self.states[square].defence[seat].into()
    }

    /// How good a move looks for `mover`, who must mind the rivals more the sooner they move.
    pub fn policy(&self, square: Square, mover: usize, rivals: impl Iterator<Item = usize>) -> i32 {
        let mut policy = self.attack(square, mover);
        for (turns, rival) in (1..).zip(rivals) {
            policy += self.defence(square, rival) / turns;
        }
        policy
    }

    /// How many rows `seat` could still make through a square, with those that are begun counting
    /// for more.
    #[inline]
    pub fn window_score(&self, square: Square, seat: usize) -> i32 {
        let lines = &self.states[square].lines[seat];
        lines
            .iter()
            .map(|&line| self.line_table.window_score(line) as i32)
            .sum()
    }

    /// How many squares give `seat` exactly this threat.
    #[inline]
    pub fn count(&self, seat: usize, threat: Threat) -> u16 {
        self.counts[seat][threat as usize]
    }

    /// Whether `seat` has a square with this threat or a stronger one.
    #[inline]
    pub fn has(&self, seat: usize, least: Threat) -> bool {
        self.counts[seat][least as usize..]
            .iter()
            .any(|&count| count > 0)
    }

    /// The free squares where any of `seats` has this threat or a stronger one.
    #[inline]
    pub fn squares(&self, seats: Range<usize>, least: Threat) -> impl Iterator<Item = Square> {
        self.bitboards
            .iter()
            .enumerate()
            .flat_map(move |(index, words)| {
                let mut union = 0;
                for by_threat in &words[seats.clone()] {
                    for word in &by_threat[least as usize..] {
                        union |= word;
                    }
                }
                squares_in(union, index * SQUARES_PER_WORD)
            })
    }

    /// The same for one seat.
    #[inline]
    pub fn squares_of(&self, seat: usize, least: Threat) -> impl Iterator<Item = Square> {
        self.squares(seat..seat + 1, least)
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
                if !self.states[square].is_free {
                    continue;
                }
                let blocked = state.lines[attacker][axis] | self.stone_bit(attacker, NO_SEAT, bit);
                let weakened = with_shape(pattern, axis, self.line_table.shape(blocked));
                if self.network.value(weakened).threat < Threat::OpenFour {
                    found.push(square);
                }
            }
        }
        found.push(open_four);
    }
}

impl Position<'_, 2> {
    /// The static evaluation, for `mover`.
    #[inline]
    pub fn evaluate(&self, mover: usize) -> i32 {
        self.network
            .evaluate(&self.accumulators[mover], &self.accumulators[1 - mover])
    }
}

/// The squares in one word of a bitboard, whose lowest bit stands for `first`.
#[inline]
fn squares_in(mut word: u64, first: Square) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let square = first + word.trailing_zeros() as usize;
        word &= word - 1;
        Some(square)
    })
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
