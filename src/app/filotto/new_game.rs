//! What a new game starts with.

use crate::filotto::bot::Level;
use crate::filotto::{Game, Preset};
use crate::play::{Seats, Terms};
use crate::{Player, Rules};

/// The form lists this many seats. Those after them are all alike.
pub(super) const SEATS_LISTED: usize = 8;
/// A new game seats bots up to this number. Others can be seated one by one.
const LAST_SEAT_FILLED: u64 = 1000;

/// Who takes each seat: a bot of some level, or `None` for a person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seating {
    pub listed: [Option<u8>; SEATS_LISTED],
    pub others: Option<u8>,
}

impl Seating {
    /// A person in the first seat, and bots of one level in all the others.
    pub fn against(level: u8) -> Self {
        let mut listed = [Some(level); SEATS_LISTED];
        listed[0] = None;
        Self {
            listed,
            others: Some(level),
        }
    }

    /// As in a game. Seats that it does not have are like its last.
    pub(super) fn of(game: &Game) -> Self {
        let bot = |index: usize| {
            let number = game.shape().players().min(index as u64 + 1);
            game.seats.bot(Player::new(number)?)
        };
        Self {
            listed: std::array::from_fn(bot),
            others: bot(SEATS_LISTED),
        }
    }

    fn bot(&self, player: Player) -> Option<u8> {
        let index = usize::try_from(player.number() - 1).unwrap_or(usize::MAX);
        self.listed.get(index).copied().unwrap_or(self.others)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewGame {
    pub rules: Rules,
    pub starter: Player,
    pub seating: Seating,
    pub terms: Terms,
}

impl NewGame {
    /// What a first visitor plays.
    pub fn against_the_computer() -> Self {
        Self {
            rules: Preset::Gomoku.rules(),
            starter: Player::FIRST,
            seating: Seating::against(Level::Casual.number()),
            terms: Terms::default(),
        }
    }

    /// `before` are the seats of the game before, if its players are to carry over.
    pub(super) fn game(&self, before: Option<&Seats>) -> Game {
        let mut game = Game::new(self.rules.into(), self.terms.clone());
        game.seats = self.seats(before);
        game.give_turn(self.starter);
        game
    }

    /// Names and colours stay from the game before, but no name passes between a person and a bot.
    fn seats(&self, before: Option<&Seats>) -> Seats {
        let mut seats = before.cloned().unwrap_or_default();
        let last = self.rules.players().min(LAST_SEAT_FILLED);
        let absent: Vec<Player> = seats
            .players()
            .filter(|player| player.number() > last)
            .collect();
        for player in absent {
            seats.seat_mut(player).bot = None;
        }
        for player in (1..=last).filter_map(Player::new) {
            let seat = seats.seat_mut(player);
            let bot = self.seating.bot(player);
            if seat.bot.is_some() != bot.is_some() {
                seat.name.clear();
            }
            seat.bot = bot;
        }
        seats
    }
}
