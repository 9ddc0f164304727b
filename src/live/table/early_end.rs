//! Offers to end a game early, as a draw or with no result.

use super::Table;
use crate::live::{EarlyEnd, Phase, SeatNumber};
use crate::play::{Deed, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EndOffer {
    pub end: EarlyEnd,
    /// Whoever offered comes first.
    pub agreed: Vec<SeatNumber>,
}

impl<R: Rules> Table<R> {
    /// The people who still play, even if they are away.
    pub fn end_voters(&self) -> impl Iterator<Item = SeatNumber> {
        self.seat_numbers()
            .filter(|&seat| self.is_person(seat) && self.is_playing(seat))
    }

    /// A player may offer once between two moves. A bot would agree to any draw, so it is offered none.
    pub fn may_offer(&self, seat: SeatNumber, end: EarlyEnd) -> bool {
        let has_a_person = |seat| {
            let player = self.game.player_at(seat);
            self.end_voters()
                .any(|voter| self.game.player_at(voter) == player)
        };
        let mut playing = self
            .seat_numbers()
            .filter(|&seat| self.is_player_in_game(seat));
        self.phase() == Phase::Playing
            && self.end_offer.is_none()
            && self.end_voters().any(|voter| voter == seat)
            && !self.have_offered_to_end.contains(&seat)
            && (end == EarlyEnd::Abandon || playing.all(has_a_person))
    }

    pub(super) fn note_agreement_to_end(&mut self, player: SeatNumber, end: EarlyEnd) {
        if self.end_offer.is_none() {
            self.have_offered_to_end.push(player);
        }
        let agreed = Vec::new();
        self.end_offer
            .get_or_insert(EndOffer { end, agreed })
            .agreed
            .push(player);
    }

    /// A person who moves without agreeing has said no.
    pub(super) fn weigh_end_offer_after_move_of(&mut self, mover: SeatNumber) {
        self.have_offered_to_end.clear();
        let is_over = self.phase() == Phase::Over;
        let is_by_a_person = self.is_in_person(mover);
        self.end_offer
            .take_if(|offer| is_over || (is_by_a_person && !offer.agreed.contains(&mover)));
    }

    pub(super) fn end_as_agreed(&mut self, end: EarlyEnd) -> Result<(), String> {
        if self.end_offer.is_none() {
            return Err("nobody has offered to end the game".into());
        }
        self.end_early(end);
        Ok(())
    }

    pub(super) fn end_early(&mut self, end: EarlyEnd) {
        self.end_offer = None;
        self.takeback_request = None;
        self.early_end = Some(end);
        if end == EarlyEnd::Draw {
            self.game.declare(Deed::Draw);
        }
    }
}
