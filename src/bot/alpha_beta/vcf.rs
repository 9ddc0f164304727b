//! Wins by fours alone. Each leaves one reply, so long runs of them are quick to find.

use super::{AlphaBeta, Move};
use crate::bot::layout::Square;
use crate::bot::shape::Threat;

const LONGEST_RUN_OF_FOURS: usize = 14;

impl AlphaBeta<'_, '_> {
    /// The score of a win by fours alone, if the mover has one.
    #[inline]
    pub(super) fn run_of_fours(&mut self, mover: usize, ply: usize) -> Option<i32> {
        self.field
            .has(mover, Threat::FourAndMore)
            .then(|| self.next_four(mover, ply, None, LONGEST_RUN_OF_FOURS))?
    }

    fn next_four(
        &mut self,
        mover: usize,
        ply: usize,
        previous: Option<Square>,
        left: usize,
    ) -> Option<i32> {
        let (field, other, start) = (&*self.field, 1 - mover, self.moves.len());
        let as_move = |spot| Move {
            spot,
            appeal: field.threat(spot, mover) as i32,
        };
        if field.count(other, Threat::Five) > 0 {
            let blocks = field
                .spots_of(other, Threat::Five)
                .filter(|&spot| field.threat(spot, mover) >= Threat::Four);
            self.moves.extend(blocks.map(as_move));
        } else {
            // A four that owes nothing to the one before could have come first.
            let fours = field.spots_of(mover, Threat::FourAndMore);
            self.moves.extend(
                fours
                    .filter(|&spot| previous.is_none_or(|last| field.layout.aligned(spot, last)))
                    .map(as_move),
            );
        }
        self.moves[start..].sort_unstable_by_key(|four| (-four.appeal, four.spot));
        let mut win = None;
        for index in start..self.moves.len() {
            if win.is_some() || self.meter.tick() {
                break;
            }
            let spot = self.moves[index].spot;
            self.field.play(spot, mover);
            let block = self
                .field
                .spots_of(mover, Threat::Five)
                .next()
                .unwrap_or_default();
            win = match self.settled(other, ply + 1) {
                Some(score) => Some(-score).filter(|&score| score > 0),
                None => {
                    self.field.play(block, other);
                    let win = match self.settled(mover, ply + 2) {
                        Some(score) => Some(score).filter(|&score| score > 0),
                        None => (left > 0)
                            .then(|| self.next_four(mover, ply + 2, Some(spot), left - 1))
                            .flatten(),
                    };
                    self.field.undo();
                    win
                }
            };
            self.field.undo();
        }
        self.moves.truncate(start);
        win
    }
}
