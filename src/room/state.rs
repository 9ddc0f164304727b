//! What is stored of a room. No name here may change, and a new field needs a default.

use serde::{Deserialize, Serialize};

use crate::live::referee::{Refusal, RoomOrder, TokenHash, checked_name};
use crate::live::{GameKind, SeatNumber, Setup, Table};
use crate::play::Rules;

/// From 1. None is given twice.
pub type MemberNumber = u32;
/// The same.
pub type TableNumber = u32;

#[derive(Clone, Debug)]
pub struct Room {
    pub state: State,
    /// In the order in which they were counted.
    pub results: Vec<GameResult>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub name: String,
    /// Of the next round's games.
    pub setup: Setup,
    pub host: TokenHash,
    /// Whether newcomers are refused.
    pub is_closed: bool,
    /// In the order of their numbers. Those who have left are not among them.
    pub members: Vec<Member>,
    /// The latest tokens that no longer hold, so that a late retry brings none back.
    pub revoked: Vec<TokenHash>,
    pub waiting: Vec<WaitingTable>,
    /// The games that have started and have yet to be counted, the oldest first.
    pub running: Vec<RunningGame>,
    /// The latest. Only their results are left of the others.
    pub tournament: Option<Tournament>,
    pub last_member: MemberNumber,
    pub last_table: TableNumber,
    pub last_round: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub number: MemberNumber,
    pub name: String,
    pub token: TokenHash,
    pub sits_out: bool,
}

/// One that a member has opened. It has no game until it starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WaitingTable {
    pub table: TableNumber,
    pub setup: Setup,
    /// It is never empty.
    pub members: Vec<MemberNumber>,
}

/// Who plays in which game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    pub table: TableNumber,
    /// The live game's id.
    pub game: String,
    pub kind: GameKind,
    /// By seat, with `None` for a bot.
    pub members: Vec<Option<MemberNumber>>,
    /// `None` at a table that a member has opened.
    pub round: Option<Round>,
    /// In milliseconds since 1970.
    pub started_at: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// Among all of the room's rounds.
    pub number: u32,
    pub tournament: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunningGame {
    pub seating: Seating,
    /// Those that it may not have had yet. Storing them first lets any server finish the job.
    pub orders: Vec<RoomOrder>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    pub seating: Seating,
    /// By seat. It is empty if the game was abandoned, or was deleted before its end.
    pub seats: Vec<SeatResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatResult {
    pub place: u64,
    pub points: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[default]
    Swiss,
    AllPlayAll,
}

/// One round's tables, each with its people in no order.
pub type Groups = Vec<Vec<MemberNumber>>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    pub number: u32,
    pub format: Format,
    pub rounds_started: u32,
    /// How many it is to have. `None` goes on until the host ends it.
    pub rounds: Option<u32>,
    /// In all play all, the rounds to come. They hold while the same people are present.
    pub schedule: Vec<Groups>,
}

impl State {
    pub fn new(name: &str, setup: Setup, host: TokenHash) -> Result<Self, Refusal> {
        Ok(Self {
            name: checked_name(name)?,
            setup,
            host,
            is_closed: false,
            members: Vec::new(),
            revoked: Vec::new(),
            waiting: Vec::new(),
            running: Vec::new(),
            tournament: None,
            last_member: 0,
            last_table: 0,
            last_round: 0,
        })
    }

    pub fn member(&self, number: MemberNumber) -> Option<&Member> {
        let index = self
            .members
            .binary_search_by_key(&number, |member| member.number);
        self.members.get(index.ok()?)
    }

    pub fn holder_of(&self, token: &TokenHash) -> Option<&Member> {
        self.members.iter().find(|member| member.token == *token)
    }

    pub fn is_round_on(&self) -> bool {
        self.running.iter().any(|game| game.seating.round.is_some())
    }
}

impl Seating {
    pub fn seat_of(&self, member: MemberNumber) -> Option<SeatNumber> {
        let index = self.members.iter().position(|&own| own == Some(member))?;
        Some(index as u64 + 1)
    }

    pub fn people(&self) -> impl Iterator<Item = MemberNumber> + Clone {
        self.members.iter().flatten().copied()
    }

    pub fn is_of_round(&self, number: u32) -> bool {
        self.round.is_some_and(|round| round.number == number)
    }

    pub fn is_of_tournament(&self, number: u32) -> bool {
        self.round.is_some_and(|round| round.tournament == number)
    }
}

impl SeatResult {
    /// One for each seat, or none if the game has no outcome.
    pub fn all_at(table: &Table<impl Rules>) -> Vec<Self> {
        let game = &table.game;
        let score = game.score();
        let of_seat = |seat| {
            Some(Self {
                place: game.outcome()?.place_of(game.player_at(seat)?)?,
                points: score.points_of(seat),
            })
        };
        let all: Option<Vec<Self>> = table.seat_numbers().map(of_seat).collect();
        all.unwrap_or_default()
    }
}

impl Tournament {
    pub fn has_rounds_left(&self) -> bool {
        self.rounds
            .is_none_or(|rounds| self.rounds_started < rounds)
    }
}

impl Room {
    /// Of every game that has started.
    pub fn seatings(&self) -> impl Iterator<Item = &Seating> + Clone {
        let counted = self.results.iter().map(|result| &result.seating);
        counted.chain(self.state.running.iter().map(|game| &game.seating))
    }

    /// In the order of their tables.
    pub fn seatings_of_round(&self, number: u32) -> Vec<Seating> {
        let own = self
            .seatings()
            .filter(|seating| seating.is_of_round(number));
        let mut seatings: Vec<Seating> = own.cloned().collect();
        seatings.sort_unstable_by_key(|seating| seating.table);
        seatings
    }
}
