//! Players' names, colours and bots. Only those that were changed take memory.

use std::collections::BTreeMap;

use super::Colour;
use crate::Player;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seat {
    pub name: String,
    pub colour: Option<Colour>,
    /// A bot's level, from 1, or `None` for a person.
    pub bot: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seats(BTreeMap<Player, Seat>);

impl Seats {
    /// The name as it was typed, which may be blank.
    pub fn name(&self, player: Player) -> &str {
        self.0.get(&player).map_or("", |seat| &seat.name)
    }

    pub fn colour(&self, player: Player) -> Colour {
        let chosen = self.0.get(&player).and_then(|seat| seat.colour);
        chosen.unwrap_or_else(|| Colour::of(player))
    }

    pub fn bot(&self, player: Player) -> Option<u8> {
        self.0.get(&player)?.bot
    }

    /// The players whose seats may differ from what they are at first.
    pub fn players(&self) -> impl Iterator<Item = Player> {
        self.0.keys().copied()
    }

    pub fn seat(&self, player: Player) -> Seat {
        self.0.get(&player).cloned().unwrap_or_default()
    }

    pub fn seat_mut(&mut self, player: Player) -> &mut Seat {
        self.0.entry(player).or_default()
    }

    /// For two players who change sides.
    pub fn exchange(&mut self, one: Player, other: Player) {
        let own = self.seat(one);
        let theirs = std::mem::replace(self.seat_mut(other), own);
        *self.seat_mut(one) = theirs;
    }

    /// The seats that are not as they are at first, in the order of the players.
    pub fn changed(&self) -> impl Iterator<Item = (&Player, &Seat)> {
        self.0.iter().filter(|(_, seat)| **seat != Seat::default())
    }
}
