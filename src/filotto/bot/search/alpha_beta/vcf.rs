//! Victory by continuous fours (VCF). Each four leaves one reply, so long runs of them are quick to
//! search.

use super::AlphaBeta;
use super::ordering::Move;
use crate::filotto::bot::search::layout::Square;
use crate::filotto::bot::search::shape::Threat;

impl AlphaBeta<'_, '_> {
    /// The score of a win by fours alone, if the mover has one.
    #[inline]
    pub(super) fn win_by_fours(&mut self, mover: usize, ply: usize) -> Option<i32> {
        if !self.position.has(mover, self.least_useful_four(mover)) {
            return None;
        }
        self.search_fours(mover, ply, None, self.tuning.most_fours)
    }

    /// A four that leads nowhere can still win, if its block is a foul.
    #[inline]
    fn least_useful_four(&self, mover: usize) -> Threat {
        if self.position.count(1 - mover, Threat::LikelyFoul) > 0 {
            Threat::Four
        } else {
            Threat::FourAndMore
        }
    }

    fn search_fours(
        &mut self,
        mover: usize,
        ply: usize,
        previous: Option<Square>,
        fours_left: i32,
    ) -> Option<i32> {
        let start = self.move_stack.len();
        self.push_fours(mover, previous);
        self.move_stack[start..].sort_unstable_by(|one, other| other.cmp(one));
        let mut win = None;
        for index in start..self.move_stack.len() {
            if win.is_some() || self.meter.tick() {
                break;
            }
            let four = self.move_stack[index].square();
            if self.position.is_foul(four, mover) {
                continue;
            }
            self.position.play(four, mover);
            win = self.win_after_four(four, mover, ply + 1, fours_left);
            self.position.undo();
        }
        self.move_stack.truncate(start);
        win
    }

    /// Pushes the fours worth trying, with the strength of their threats as their priority.
    #[inline]
    fn push_fours(&mut self, mover: usize, previous: Option<Square>) {
        let position = &*self.position;
        let opponent = 1 - mover;
        let as_move = |square| Move::new(square, position.threat(square, mover) as i32);
        if position.count(opponent, Threat::Five) > 0 {
            let makes_four = |&square: &Square| position.threat(square, mover) >= Threat::Four;
            let blocks = position.squares_of(opponent, Threat::Five);
            self.move_stack
                .extend(blocks.filter(makes_four).map(as_move));
        } else {
            // A four that owes nothing to the one before could have come first.
            let follows = |&square: &Square| {
                previous.is_none_or(|previous| position.layout.aligned(square, previous))
            };
            let is_useful = |&square: &Square| {
                position.threat(square, mover) > Threat::Four
                    || position.may_force_foul(square, mover, opponent)
            };
            let fours = position.squares_of(mover, self.least_useful_four(mover));
            fours
                .filter(follows)
                .filter(is_useful)
                .for_each(|four| self.move_stack.push(as_move(four)));
        }
    }

    /// Lets the defender block the four that was just played, and goes on from there.
    #[inline]
    fn win_after_four(
        &mut self,
        four: Square,
        attacker: usize,
        ply: usize,
        fours_left: i32,
    ) -> Option<i32> {
        let defender = 1 - attacker;
        if let Some(score) = self.score_by_threats(defender, ply) {
            return (score < 0).then_some(-score);
        }
        self.position.play(self.winning_square(attacker), defender);
        let win = match self.score_by_threats(attacker, ply + 1) {
            Some(score) => (score > 0).then_some(score),
            None if fours_left == 0 => None,
            None => self.search_fours(attacker, ply + 1, Some(four), fours_left - 1),
        };
        self.position.undo();
        win
    }
}
