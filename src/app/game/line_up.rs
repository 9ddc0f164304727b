//! Who takes each seat of a new game, and in which team.

use crate::play::{Game, MAX_MEMBERS, Rules, SeatNumber, Seats, Teams};

/// A form lists this many seats. Those after them are all alike.
pub const SEATS_LISTED: u64 = MAX_MEMBERS;
/// A new game seats bots up to this number. Others can be seated one by one.
const LAST_SEAT_FILLED: u64 = 1000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineUp {
    /// A bot's level, or `None` for a person. The last is for all the seats that are not listed.
    bots: [Option<u8>; SEATS_LISTED as usize + 1],
    pub teams: Option<Teams>,
}

impl LineUp {
    /// A person in the first seat, and bots of one level in all the others.
    pub fn against(level: u8) -> Self {
        let bots = std::array::from_fn(|index| (index > 0).then_some(level));
        Self { bots, teams: None }
    }

    /// As in a game. Seats that it does not have are like its last.
    pub fn of(game: &Game<impl Rules>) -> Self {
        let bot = |index: usize| game.seats.bot(game.seat_count().min(index as u64 + 1));
        Self {
            bots: std::array::from_fn(bot),
            teams: game.teams().cloned(),
        }
    }

    pub fn with_teams(self, teams: Option<Teams>) -> Self {
        Self { teams, ..self }
    }

    pub fn without_bots(self) -> Self {
        Self {
            teams: self.teams,
            ..Self::default()
        }
    }

    pub fn bot(&self, seat: SeatNumber) -> Option<u8> {
        self.bots[index_of(seat)]
    }

    /// That of the first bot, if it has any.
    pub fn first_level(&self) -> Option<u8> {
        self.bots.iter().find_map(|&level| level)
    }

    pub fn set_bot(&mut self, seat: SeatNumber, level: Option<u8>) {
        self.bots[index_of(seat)] = level;
    }

    /// A team's last member stays in it.
    pub fn set_team(&mut self, seat: SeatNumber, team: u64) {
        if let Some(teams) = self
            .teams
            .as_ref()
            .and_then(|teams| teams.with_member(seat, team))
        {
            self.teams = Some(teams);
        }
    }

    pub fn shuffle(&mut self, seed: u64) {
        self.teams = self.teams.as_ref().map(|teams| teams.shuffled(seed));
    }

    /// Seats it at a new game. Names and colours stay from the seats of the game before, but no
    /// name passes between a person and a bot.
    pub fn seat_at(&self, game: &mut Game<impl Rules>, before: Option<&Seats>) {
        game.terms.teams.clone_from(&self.teams);
        game.seats = before.cloned().unwrap_or_default();
        let last = game.seat_count().min(LAST_SEAT_FILLED);
        for absent in Vec::from_iter(game.seats.numbers().filter(|&seat| seat > last)) {
            game.seats.seat_mut(absent).bot = None;
        }
        for number in 1..=last {
            let seat = game.seats.seat_mut(number);
            let bot = self.bot(number);
            if seat.bot.is_some() != bot.is_some() {
                seat.name.clear();
            }
            seat.bot = bot;
        }
    }
}

fn index_of(seat: SeatNumber) -> usize {
    seat.saturating_sub(1).min(SEATS_LISTED) as usize
}
