//! Requests to withdraw moves: who has a say, and what has come of them.

use super::{Table, Tally};
use crate::live::{Phase, SeatNumber};
use crate::play::{Deed, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TakebackRequest {
    /// The first move to withdraw.
    pub number: usize,
    /// Whoever asked comes first.
    pub agreed: Vec<SeatNumber>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeniedTakeback {
    pub asker: SeatNumber,
    pub denial: Denial,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denial {
    Refused {
        by: SeatNumber,
    },
    /// Someone else has moved, or gone out.
    Lapsed,
}

impl<R: Rules> Table<R> {
    /// How many there have been.
    pub fn takebacks(&self) -> u32 {
        self.granted_takebacks.len() as u32
    }

    /// The one that was granted after so many others.
    pub fn granted_takeback(&self, earlier: u32) -> Option<&TakebackRequest> {
        self.granted_takebacks.get(earlier as usize)
    }

    pub(super) fn note_agreement(&mut self, player: SeatNumber, number: usize) {
        let agreed = Vec::new();
        let request = self
            .takeback_request
            .get_or_insert(TakebackRequest { number, agreed });
        request.agreed.push(player);
        self.denied_takeback = None;
    }

    /// A request that its own asker ends is withdrawn, and not denied.
    pub(super) fn drop_takeback_request(&mut self, ender: SeatNumber, denial: Denial) {
        if let Some(asker) = self.takeback_asker().filter(|&asker| asker != ender) {
            self.denied_takeback = Some(DeniedTakeback { asker, denial });
        }
        self.takeback_request = None;
    }

    /// Plays the game again without those moves, so that it keeps no trace of them.
    pub(super) fn take_back(&mut self, number: usize) -> Result<(), String> {
        if !self.may_withdraw(number) {
            return Err("a move cannot be withdrawn".into());
        }
        self.end_offer = None;
        let request = self.takeback_request.take();
        self.granted_takebacks
            .push(request.ok_or("nobody has asked for a take-back")?);

        let mut kept_moves = std::mem::take(&mut self.moves).into_iter().take(number - 1);
        let empty = self
            .setup
            .new_game(self.game.rules(), &self.game.terms.score);
        let earlier = std::mem::replace(&mut self.game, empty);
        self.tallies.fill(Tally::default());
        self.name_seats();
        for occupant in self.seats.iter_mut().flatten() {
            if let Some(departure) = &mut occupant.departure {
                departure.after_moves = departure.after_moves.min(number - 1);
            }
        }
        for step in earlier.history().ids().skip(1) {
            if let Deed::Exit(player, why) = earlier.history().step(step).deed {
                self.game.put_out(player, why);
            } else if let Some(kept) = kept_moves.next() {
                self.add_move(kept)?;
            }
        }
        Ok(())
    }

    fn may_withdraw(&self, number: usize) -> bool {
        self.phase() == Phase::Playing
            && (self.final_moves + 1..=self.moves.len()).contains(&number)
    }

    /// The number of the move that a player could ask to take back, which is their last.
    pub fn move_to_take_back(&self, seat: SeatNumber) -> Option<usize> {
        let number = self.moves.iter().rposition(|made| made.player == seat)? + 1;
        self.may_withdraw(number).then_some(number)
    }

    pub fn takeback_asker(&self) -> Option<SeatNumber> {
        self.takeback_request.as_ref()?.agreed.first().copied()
    }

    /// The people who must agree before move `number` is withdrawn: those who still play, even if
    /// they are away, and a winner who has retired since that move.
    pub fn voters(&self, number: usize) -> impl Iterator<Item = SeatNumber> {
        let withdrawn = self.moves.get(number.wrapping_sub(1)..).unwrap_or_default();
        self.seat_numbers().filter(move |&seat| {
            let is_affected =
                self.is_playing(seat) || withdrawn.iter().any(|made| made.player == seat);
            self.is_person(seat) && is_affected && !self.has_left(seat)
        })
    }
}
