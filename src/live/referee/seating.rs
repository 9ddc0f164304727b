//! Making a table, filling it, and making the next one of its match.

use super::{Decision, Entry, Referee, Refusal, TableRules, TokenHash, conflict, invalid};
use crate::live::request::SeatBot;
use crate::live::{Event, LONGEST_NAME, Phase, SeatNumber, Setup};
use crate::play::{Exit, Score, Standings};

/// A week, in seconds. It bounds a clock's start and its increment.
const LONGEST_CLOCK: u32 = 7 * 24 * 3600;

/// Without the spaces around it.
pub fn checked_name(name: &str) -> Result<String, Refusal> {
    let name = name.trim();
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        return invalid(format!("a name has 1 to {LONGEST_NAME} characters"));
    }
    if name.contains(char::is_control) {
        return invalid("a name has no line breaks or other control characters");
    }
    let is_unseen = |letter: char| {
        letter.is_whitespace()
            || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{206f}' | '\u{feff}')
    };
    if name.chars().all(is_unseen) {
        return invalid("a name has a character that can be seen");
    }
    Ok(name.into())
}

impl<R: TableRules> Referee<R> {
    /// The first entry of a new game.
    pub fn create(setup: Setup, host: Option<TokenHash>, now: u64) -> Result<Entry, Refusal> {
        let first = Entry {
            event: Event::Created {
                setup,
                score: Score::default(),
            },
            at: now,
            token: host,
        };
        let table = Self::new(&first).map_err(Refusal::Invalid)?.table;
        let seats = table.game.rules().players();
        if table.setup.for_places && !Standings::has_places_to_play_for(seats) {
            return invalid("playing for places needs three seats or more");
        }
        if let Some(clock) = table.setup.clock {
            if !Standings::is_ranked_for(seats) {
                return invalid("a clock needs two seats or more");
            }
            if clock.seconds == 0 || clock.seconds.max(clock.increment) > LONGEST_CLOCK {
                return invalid(format!(
                    "a clock has 1 to {LONGEST_CLOCK} seconds, and adds no more"
                ));
            }
        }
        Ok(first)
    }

    pub(super) fn sit(&self, name: &str, token: &TokenHash) -> Decision {
        if self.seat_of(token).is_some() {
            return Ok(Vec::new());
        }
        if self.revoked.contains(token) {
            return conflict("the seat of this key has been taken away");
        }
        self.fill_free_seat(checked_name(name)?, None)
    }

    pub(super) fn seat_bot(&self, SeatBot { level, seat }: SeatBot) -> Decision {
        let top = self.table.game.rules().top_level();
        if !(1..=top).contains(&level) {
            return invalid(format!("the level is {level}; expected 1 to {top}"));
        }
        match seat {
            Some(seat)
                if self
                    .table
                    .occupant(seat)
                    .is_some_and(|occupant| occupant.seat.bot == Some(level)) =>
            {
                Ok(Vec::new())
            }
            Some(seat) if self.table.free_seats().next() != Some(seat) => {
                conflict(format!("seat {seat} is not the lowest free seat"))
            }
            _ => self.fill_free_seat(String::new(), Some(level)),
        }
    }

    fn fill_free_seat(&self, name: String, bot: Option<u8>) -> Decision {
        let mut free_seats = self.table.free_seats();
        let Some(player) = free_seats.next() else {
            return conflict("every seat is taken");
        };
        self.expect_room_for_events()?;
        let mut events = vec![Event::Seated { player, name, bot }];
        if free_seats.next().is_none() && !self.table.setup.wait_for_host {
            events.push(Event::Started);
        }
        Ok(events)
    }

    pub(super) fn unseat(&self, player: SeatNumber) -> Decision {
        if !self.table.seat_numbers().any(|seat| seat == player) {
            return invalid(format!("there is no seat {player}"));
        }
        if self.table.phase() != Phase::Waiting {
            return conflict("the game has started");
        }
        let occupant = self.table.occupant(player);
        Ok(Vec::from_iter(occupant.map(|_| Event::Unseated { player })))
    }

    pub(super) fn start(&self) -> Decision {
        if self.table.phase() != Phase::Waiting {
            return Ok(Vec::new());
        }
        match self.table.free_seats().next() {
            Some(seat) => conflict(format!("seat {seat} is still free")),
            None => Ok(vec![Event::Started]),
        }
    }

    pub(super) fn offer_rematch(&self, id: &str, shuffle: bool, setup: Option<&Setup>) -> Decision {
        if self.is_in_room() {
            return conflict("a room's game has no rematch; open a table in the room");
        }
        if self.table.phase() != Phase::Over {
            return conflict("the game is not over");
        }
        if self.table.rematch.is_some() {
            return Ok(Vec::new());
        }
        if let Some(setup) = setup {
            self.expect_same_people_to_fit(setup)?;
        }
        let shuffle = shuffle && self.table.game.teams().is_some();
        Ok(vec![Event::Rematch {
            id: id.into(),
            shuffle,
        }])
    }

    fn expect_same_people_to_fit(&self, setup: &Setup) -> Result<(), Refusal> {
        let first = Self::create(setup.clone(), None, 0)?;
        let next = Self::new(&first).map_err(Refusal::Invalid)?.table;
        let seats = self.table.game.seat_count();
        if setup.game != self.table.setup.game || next.game.seat_count() != seats {
            return invalid(format!(
                "the next game must be of the same kind, with {seats} seats"
            ));
        }
        Ok(())
    }

    /// The entries that the match's next game starts with. Every token holds there too. Without a
    /// setup of its own, it is like this one. Someone who has left their team, and is not
    /// `connected`, leaves it again before the start, which lets them return.
    pub fn entries_of_rematch(
        &self,
        shuffle: bool,
        setup: Option<&Setup>,
        connected: &[SeatNumber],
        at: u64,
    ) -> Vec<Entry> {
        let game = &self.table.game;
        let other_game = setup.and_then(|setup| {
            let mut next = setup.first_game()?;
            next.continue_match_of(game);
            Some(next)
        });
        let rematch = match other_game {
            Some(next) => next,
            None if shuffle => game.reshuffled_rematch(),
            None => game.rematch(),
        };
        let setup = setup
            .unwrap_or(&self.table.setup)
            .clone()
            .with_start_of(&rematch);
        let score = rematch.terms.score.clone();
        let mut old_seats: Vec<SeatNumber> = self.table.seat_numbers().collect();
        if rematch.rules().has_fixed_starter() && rematch.teams().is_none() {
            old_seats.reverse();
        }
        let entry = |event, token| Entry { event, at, token };
        let mut entries = vec![entry(Event::Created { setup, score }, self.host.clone())];
        for (player, &old_seat) in (1..).zip(&old_seats) {
            if let Some(occupant) = self.table.occupant(old_seat) {
                let name = occupant.seat.name.clone();
                let bot = occupant.seat.bot;
                let token = self.tokens.iter().find(|&(_, &seat)| seat == old_seat);
                let token = token.map(|(token, _)| token.clone());
                entries.push(entry(Event::Seated { player, name, bot }, token));
            }
        }
        for (player, old_seat) in (1..).zip(old_seats) {
            if self.table.has_left(old_seat) && !connected.contains(&old_seat) {
                let why = Exit::Resigned;
                entries.push(entry(Event::Left { player, why }, None));
            }
        }
        entries.push(entry(Event::Started, None));
        entries
    }
}
