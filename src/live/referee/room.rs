//! A game in a room. It has no host: the room seats its players, and gives it orders.

use serde::{Deserialize, Serialize};

use super::{Entry, Referee, Refusal, TableRules, TokenHash, invalid};
use crate::live::{Event, Pace, Phase, SeatNumber, Setup};
use crate::play::Exit;

/// Casual, in both games.
const BOT_LEVEL: u8 = 2;

/// A person whom a room seats.
pub struct Entrant {
    pub name: String,
    pub token: TokenHash,
}

/// One that has been carried out, or that comes too late, does nothing. It is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomOrder {
    /// The seat's member has a new token.
    Reissue(SeatNumber, TokenHash),
    /// The seat's member has left the room, and forfeits.
    Dismiss(SeatNumber),
    /// The game ends as it stands.
    Stop,
}

/// The number of the event that seats someone in a room's game.
pub fn seq_of_seating(seat: SeatNumber) -> u64 {
    seat + 1
}

impl<R: TableRules> Referee<R> {
    /// Refuses a setup that a room could not play.
    pub fn check_for_room(setup: &Setup) -> Result<(), Refusal> {
        Self::create(setup.clone(), None, 0)?;
        if setup.seat_count() < 2 {
            return invalid("a room's game has two seats or more");
        }
        Ok(())
    }

    /// The entries that start it. `entrants` is by seat, with `None` for a bot. The seed chooses an
    /// opening, if the rules have some and the setup names none.
    pub fn entries_in_room(
        setup: &Setup,
        entrants: Vec<Option<Entrant>>,
        seed: u64,
        at: u64,
    ) -> Result<Vec<Entry>, Refusal> {
        let mut setup = Setup {
            // The room has shared the first moves out by seat.
            starter: None,
            pace: setup.pace.or(Some(Pace::Now)),
            wait_for_host: false,
            ..setup.clone()
        };
        if setup.opening.is_empty() {
            setup = setup.with_opening::<R>(seed);
        }
        let mut entries = vec![Self::create(setup, None, at)?];
        for (player, entrant) in (1..).zip(entrants) {
            let (name, bot, token) = match entrant {
                Some(Entrant { name, token }) => (name, None, Some(token)),
                None => (String::new(), Some(BOT_LEVEL), None),
            };
            let event = Event::Seated { player, name, bot };
            entries.push(Entry { event, at, token });
        }
        entries.push(Entry {
            event: Event::Started,
            at,
            token: None,
        });
        Ok(entries)
    }

    pub fn is_in_room(&self) -> bool {
        self.host.is_none()
    }

    pub(super) fn obey(&self, order: &RoomOrder) -> Option<Event> {
        if self.table.phase() != Phase::Playing {
            return None;
        }
        match *order {
            RoomOrder::Reissue(player, ref token) => {
                let is_known = self.seat_of(token).is_some() || self.revoked.contains(token);
                (!is_known).then_some(Event::Reissued { player })
            }
            RoomOrder::Dismiss(player) => {
                let is_playing = self.table.is_playing(player);
                is_playing.then(|| self.exit(player, Exit::Forfeited))
            }
            RoomOrder::Stop => Some(Event::Stopped),
        }
    }
}
