//! Renju's fouls, from the shapes. `filotto::renju` has their plain definition.

use super::Position;
use crate::board::ones;
use crate::filotto::bot::search::layout::{AXES, Square};
use crate::filotto::bot::search::shape::{OPEN_THREES, Shape, Suspicion, Threat, has_shape};
use crate::filotto::bot::search::sight::star_along;

impl<const SEATS: usize> Position<SEATS> {
    #[inline(always)]
    pub fn can_foul(&self, seat: usize) -> bool {
        self.outlooks[seat].table.goal.has_fouls()
    }

    /// Whether a stone of `seat` on a free square would be a foul. The position is left as it was.
    #[inline(always)]
    pub fn is_foul(&mut self, square: Square, seat: usize) -> bool {
        self.can_foul(seat)
            && self.threat(square, seat) > Threat::Quiet
            && self.is_blacks_foul(square, seat)
    }

    /// Whether White's four on this square would have to be blocked where Black is likely to foul.
    pub fn may_force_foul(&self, four: Square, white: usize, black: usize) -> bool {
        let prospect = self.prospect(four, white);
        let is_four = |&axis: &usize| has_shape(prospect.pattern, axis, Shape::Four..=Shape::Four);
        let mut on_its_line = (0..AXES)
            .filter(is_four)
            .flat_map(|axis| ones(prospect.sight.free & star_along(axis)));
        on_its_line
            .any(|bit| self.threat(self.layout.square_from(four, bit), black) == Threat::LikelyFoul)
    }

    fn is_blacks_foul(&mut self, square: Square, black: usize) -> bool {
        match Suspicion::of(self.prospect(square, black).pattern) {
            Suspicion::None => false,
            Suspicion::TwoThrees => self.real_threes(square, black) > 1,
            Suspicion::Foul => true,
        }
    }

    fn real_threes(&mut self, square: Square, black: usize) -> usize {
        let prospect = *self.prospect(square, black);
        self.play(square, black);
        let is_real = |&axis: &usize| {
            has_shape(prospect.pattern, axis, OPEN_THREES)
                && ones(prospect.sight.free & star_along(axis)).any(|bit| {
                    let line = prospect.sight.with_stone(bit).line(axis);
                    let shape = self.outlooks[black].table.kind(line).shape();
                    let next = self.layout.square_from(square, bit);
                    shape == Shape::OpenFour as usize
                        && self.threat(next, black) != Threat::Five
                        && !self.is_blacks_foul(next, black)
                })
        };
        let count = (0..AXES).filter(is_real).count();
        self.undo();
        count
    }
}
