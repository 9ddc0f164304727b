//! Seats' names and bots, and players' colours. Only those that were changed take memory.

use super::Colour;
use crate::Player;

/// From 1. A seat is one person's or one bot's, and in a team several move for one player.
pub type SeatNumber = u64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seat {
    pub name: String,
    /// Of the player who has this seat's number.
    pub colour: Option<Colour>,
    /// A bot's level, from 1, or `None` for a person.
    pub bot: Option<u8>,
}

/// In the order of their numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seats(Vec<(SeatNumber, Seat)>);

impl Seats {
    fn search(&self, seat: SeatNumber) -> Result<usize, usize> {
        self.0.binary_search_by_key(&seat, |&(number, _)| number)
    }

    fn get(&self, seat: SeatNumber) -> Option<&Seat> {
        Some(&self.0[self.search(seat).ok()?].1)
    }

    /// The name as it was typed, which may be blank.
    pub fn name(&self, seat: SeatNumber) -> &str {
        self.get(seat).map_or("", |seat| &seat.name)
    }

    pub fn colour(&self, player: Player) -> Colour {
        let chosen = self.get(player.number()).and_then(|seat| seat.colour);
        chosen.unwrap_or_else(|| Colour::of(player))
    }

    pub fn bot(&self, seat: SeatNumber) -> Option<u8> {
        self.get(seat)?.bot
    }

    /// Those of the seats that may differ from what they are at first.
    pub fn numbers(&self) -> impl Iterator<Item = SeatNumber> {
        self.0.iter().map(|&(number, _)| number)
    }

    pub fn seat(&self, seat: SeatNumber) -> Seat {
        self.get(seat).cloned().unwrap_or_default()
    }

    pub fn seat_mut(&mut self, seat: SeatNumber) -> &mut Seat {
        let index = self.search(seat).unwrap_or_else(|index| {
            self.0.insert(index, (seat, Seat::default()));
            index
        });
        &mut self.0[index].1
    }

    /// For two players who change sides.
    pub(super) fn exchange_sides(&mut self) {
        let first = self.seat(1);
        let second = std::mem::replace(self.seat_mut(2), first);
        *self.seat_mut(1) = second;
    }

    /// The seats that are not as they are at first, in order.
    pub fn changed(&self) -> impl Iterator<Item = &(SeatNumber, Seat)> {
        self.0.iter().filter(|(_, seat)| *seat != Seat::default())
    }
}
