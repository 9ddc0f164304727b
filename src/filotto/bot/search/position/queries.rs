//! What the searches ask of a position. Squares are always listed in rising order, except for
//! defences.

use super::{Move, Position, Prospect, squares_in};
use crate::board::ones;
use crate::filotto::bot::search::layout::{AXES, Square};
use crate::filotto::bot::search::line_table::{LineKind, LineTable};
use crate::filotto::bot::search::shape::{Shape, Threat, shape_on, with_shape};
use crate::filotto::bot::search::sight::star_along;

impl<const SEATS: usize> Position<SEATS> {
    /// The Zobrist hash of the stones, and of the rules that they are under.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The moves made since the root.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn line_table(&self, seat: usize) -> &LineTable {
        &self.outlooks[seat].table
    }

    /// The square must be free, here and in the next four functions.
    #[inline(always)]
    pub(super) fn prospect(&self, square: Square, seat: usize) -> &Prospect {
        &self.outlooks[seat].prospects[square]
    }

    #[inline(always)]
    pub fn kinds(&self, square: Square, seat: usize) -> &[LineKind; AXES] {
        &self.prospect(square, seat).kinds
    }

    /// The same for any square, for a loop over many.
    #[inline(always)]
    pub fn kinds_of(&self, seat: usize) -> impl Fn(Square) -> [LineKind; AXES] {
        let prospects = &self.outlooks[seat].prospects[..];
        move |square| prospects[square].kinds
    }

    #[inline(always)]
    pub fn threat(&self, square: Square, seat: usize) -> Threat {
        self.prospect(square, seat).threat
    }

    /// A rough measure of what a move does for `seat`, for searches that have no network.
    pub fn promise(&self, square: Square, seat: usize) -> (Threat, usize) {
        let kinds = self.kinds(square, seat);
        let shapes = kinds.iter().map(|kind| kind.shape()).sum();
        (self.threat(square, seat), shapes)
    }

    /// How many squares give `seat` exactly this threat.
    #[inline]
    pub fn count(&self, seat: usize, threat: Threat) -> u32 {
        self.outlooks[seat].bitboards.counts[threat as usize]
    }

    /// Whether `seat` has a square with this threat or a stronger one.
    #[inline]
    pub fn has(&self, seat: usize, least: Threat) -> bool {
        self.outlooks[seat].bitboards.counts[least as usize..]
            .iter()
            .any(|&count| count > 0)
    }

    /// The free squares where `seat` has this threat or a stronger one.
    #[inline(always)]
    pub fn squares_of(&self, seat: usize, least: Threat) -> impl Iterator<Item = Square> {
        let words = self.outlooks[seat].bitboards.at_least(least).enumerate();
        words.flat_map(|(index, word)| squares_in(word, index))
    }

    /// The words of the bitboard of the *active* squares: the free ones that share a window with a
    /// stone of some seat.
    #[inline(always)]
    pub fn active_squares(&self) -> impl Iterator<Item = u64> {
        self.free.iter().enumerate().map(|(index, free)| {
            let idle = self
                .outlooks
                .iter()
                .map(|outlook| outlook.bitboards.word(index, Threat::Idle));
            free & !idle.fold(u64::MAX, |for_all, for_one| for_all & for_one)
        })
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
        let &Prospect { sight, pattern, .. } = self.prospect(open_four, attacker);
        let table = self.line_table(attacker);
        for axis in 0..AXES {
            if shape_on(pattern, axis) < Shape::Four as usize {
                continue;
            }
            for bit in ones(sight.free & star_along(axis)) {
                let blocked = sight.with_block(bit).line(axis);
                let weakened = with_shape(pattern, axis, table.kind(blocked).shape());
                if table.threat(weakened) < Threat::OpenFour {
                    found.push(self.layout.square_from(open_four, bit));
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
