//! What a server says of a room, in an answer and on a socket. None of it has a token.

use serde::{Deserialize, Serialize};

use super::{Format, GameResult, Member, MemberNumber, Room, Seating, Standing, WaitingTable};
use crate::live::{Event, Setup};

/// Of the finished games outside the latest round, a description has so many.
const RECENT_GAMES: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "room")]
pub struct Description {
    pub name: String,
    pub setup: Setup,
    pub closed: bool,
    pub members: Vec<MemberDescription>,
    pub waiting: Vec<WaitingTable>,
    pub playing: Vec<Seating>,
    /// The last few of the members' own tables, the newest first, and then those of the latest round.
    pub finished: Vec<GameResult>,
    /// How many have finished in all.
    pub games: usize,
    /// The number of the latest.
    pub round: u32,
    /// The latest.
    pub tournament: Option<TournamentDescription>,
    /// Where the pages are, if the server has been told.
    pub public_url: Option<String>,
}

/// Its games, points and place are those of all time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemberDescription {
    pub member: MemberNumber,
    pub name: String,
    pub games: u32,
    pub points: u32,
    pub place: Option<usize>,
    pub presence: Presence,
    pub sits_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    /// They have the room open, or have just had.
    Here,
    /// They were seen lately enough to be seated.
    Recent,
    Away,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentDescription {
    pub number: u32,
    /// It is known only of the latest.
    pub format: Option<Format>,
    /// In milliseconds since 1970.
    pub started_at: u64,
    pub rounds_started: u32,
    /// How many it is to have, if that is known.
    pub rounds: Option<u32>,
    pub over: bool,
    pub standings: Vec<Standing>,
}

/// What concerns one socket. It is short, so it comes at once. It is also the heartbeat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "status")]
pub struct Status {
    /// Whether the socket has shown its tokens yet.
    pub greeted: bool,
    pub you: Option<MemberNumber>,
    pub host: bool,
    /// The member's latest game that is on.
    pub table: Option<Seating>,
}

/// A game's events after so many, for a projector.
#[derive(Clone, Debug, Deserialize)]
pub struct BoardEvents {
    pub game: String,
    pub after: u64,
    pub events: Vec<Event>,
}

/// One text on a socket.
pub enum Message {
    Room(Box<Description>),
    Status(Status),
    Board(BoardEvents),
}

impl Message {
    pub fn read(json: &str) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct Heading {
            r#type: String,
        }
        let heading: Heading = serde_json::from_str(json)?;
        Ok(match heading.r#type.as_str() {
            "room" => Self::Room(serde_json::from_str(json)?),
            "board" => Self::Board(serde_json::from_str(json)?),
            _ => Self::Status(serde_json::from_str(json)?),
        })
    }
}

impl Description {
    /// The games that a projector shows: those that are on, and the others of the latest round.
    pub fn boards(&self) -> impl Iterator<Item = &Seating> {
        let finished = self.finished.iter().map(|result| &result.seating);
        self.playing
            .iter()
            .chain(finished.filter(|seating| seating.round.is_some()))
    }

    pub fn member(&self, number: MemberNumber) -> Option<&MemberDescription> {
        self.members.iter().find(|member| member.member == number)
    }
}

impl Room {
    pub fn describe(&self, presence_of: impl Fn(MemberNumber) -> Presence) -> Description {
        let state = &self.state;
        let standings = self.standings(None);
        let describe_member = |member: &Member| {
            let standing = standings
                .iter()
                .find(|standing| standing.member == member.number);
            MemberDescription {
                member: member.number,
                name: member.name.clone(),
                games: standing.map_or(0, |standing| standing.games),
                points: standing.map_or(0, |standing| standing.points),
                place: standing.map(|standing| standing.place),
                presence: presence_of(member.number),
                sits_out: member.sits_out,
            }
        };
        let latest = state.tournament.as_ref();
        Description {
            name: state.name.clone(),
            setup: state.setup.clone(),
            closed: state.is_closed,
            members: state.members.iter().map(describe_member).collect(),
            waiting: state.waiting.clone(),
            playing: state
                .running
                .iter()
                .map(|game| game.seating.clone())
                .collect(),
            finished: self.recent_results(),
            games: self.results.len(),
            round: state.last_round,
            tournament: latest.and_then(|latest| self.describe_tournament(latest.number)),
            public_url: None,
        }
    }

    fn recent_results(&self) -> Vec<GameResult> {
        let mut recent = Vec::new();
        let mut outside_rounds = 0;
        for result in self.results.iter().rev() {
            let is_outside = result.seating.round.is_none();
            outside_rounds += usize::from(is_outside);
            let is_recent = is_outside && outside_rounds <= RECENT_GAMES;
            if is_recent || result.seating.is_of_round(self.state.last_round) {
                recent.push(result.clone());
            }
        }
        // The sort is stable, so the members' own games stay in their order.
        recent.sort_by_key(|result| result.seating.round.map(|_| result.seating.table));
        recent
    }

    pub fn describe_tournament(&self, number: u32) -> Option<TournamentDescription> {
        let seatings = self
            .seatings()
            .filter(|seating| seating.is_of_tournament(number));
        let rounds = seatings
            .clone()
            .filter_map(|seating| Some(seating.round?.number));
        let rounds_started = rounds.clone().max()? - rounds.min()? + 1;
        let latest = self
            .state
            .tournament
            .as_ref()
            .filter(|latest| latest.number == number);
        Some(TournamentDescription {
            number,
            format: latest.map(|latest| latest.format),
            started_at: seatings.map(|seating| seating.started_at).min()?,
            rounds_started,
            rounds: latest.map_or(Some(rounds_started), |latest| latest.rounds),
            over: latest
                .is_none_or(|latest| !latest.has_rounds_left() && !self.state.is_round_on()),
            standings: self.standings(Some(number)),
        })
    }
}
