//! Merging what is no part of a document's history.

use crate::app::Document;
use crate::play::Seats;
use crate::play::history::PositionId;

/// What two tabs can change in a document without making a step.
pub(super) struct Details {
    pub title: String,
    pub seats: Seats,
    pub shown: Option<PositionId>,
    /// The end of the game as played, once that is marked.
    pub played: Option<PositionId>,
}

impl Details {
    pub fn of(document: &impl Document) -> Self {
        Self {
            shown: Some(document.history().shown_position()),
            ..Self::without_position(document)
        }
    }

    pub fn without_position(document: &impl Document) -> Self {
        Self {
            title: document.title().into(),
            seats: document.seats(),
            shown: None,
            played: document.history().played_position(),
        }
    }

    /// Takes the other tab's value for each detail that this tab has left as it was in `base`.
    pub fn merged_with(self, theirs: Self, base: &Self) -> Self {
        Self {
            title: merged(self.title, theirs.title, &base.title),
            seats: merged_seats(self.seats, theirs.seats, &base.seats),
            shown: merged(self.shown, theirs.shown, &base.shown),
            played: merged(self.played, theirs.played, &base.played),
        }
    }
}

/// A three-way merge of one value: theirs, unless we have changed it.
pub(super) fn merged<T: PartialEq>(ours: T, theirs: T, base: &T) -> T {
    if ours == *base { theirs } else { ours }
}

fn merged_seats(mut ours: Seats, theirs: Seats, base: &Seats) -> Seats {
    for number in theirs.numbers().chain(base.numbers()) {
        let their_seat = theirs.seat(number);
        let base_seat = base.seat(number);
        let seat = ours.seat_mut(number);
        seat.name = merged(seat.name.clone(), their_seat.name, &base_seat.name);
        seat.colour = merged(seat.colour, their_seat.colour, &base_seat.colour);
        seat.bot = merged(seat.bot, their_seat.bot, &base_seat.bot);
    }
    ours
}
