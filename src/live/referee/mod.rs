//! Decides who may do what at a table. It turns a command into the next entries, or refuses it.
//!
//! Deciding changes nothing. A server stores the entries first, and only then applies them.

mod absence;
mod early_end;
mod playing;
mod room;
mod seating;
mod teams;

pub use room::{Entrant, RoomOrder, seq_of_seating};
pub use seating::checked_name;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::request::{EndVote, MakeMove, SeatBot, TakebackVote};
use super::table::TurnId;
use super::{Event, Phrase, Reaction, SeatNumber, Setup, Signal, Table};
use crate::play::history::record::to_json;
use crate::play::{Exit, Move, Rules, Teams};

/// Past this many events, a game takes nothing but what leads to its end.
const MAX_EVENTS: u64 = 12_000;

/// Rules that a table's setup can stand for.
pub trait TableRules: Rules + TryFrom<Setup, Error = String> {}

impl<R: Rules + TryFrom<Setup, Error = String>> TableRules for R {}

/// All that is kept of a token.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TokenHash(pub String);

/// An event, with what a server stores beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub event: Event,
    /// In milliseconds, counting only the time in which a server was up.
    pub at: u64,
    /// The host's with `Created`, and a person's with `Seated` and `Reissued`.
    pub token: Option<TokenHash>,
}

impl Entry {
    /// The event as a socket gets it.
    pub fn to_json(&self, seq: u64) -> String {
        #[derive(Serialize)]
        struct Numbered<'a> {
            seq: u64,
            #[serde(flatten)]
            event: &'a Event,
        }
        let event = &self.event;
        to_json(&Numbered { seq, event })
    }
}

#[derive(Clone, Debug)]
pub enum Command {
    /// With the hash of the token that the seat is to have.
    Sit {
        name: String,
        token: TokenHash,
    },
    /// What the holder of a token asks for.
    By(TokenHash, PlayerAction),
    /// A bot has chosen its move for this turn, in so many milliseconds.
    BotMove {
        turn: TurnId,
        chosen: Move,
        spent: u64,
    },
    /// Puts out the player to move, if their time is gone.
    CheckClock,
    FromRoom(RoomOrder),
}

impl Command {
    /// `None` unless it asks for a rematch at another game.
    pub fn setup_of_rematch(&self) -> Option<&Setup> {
        match self {
            Self::By(_, PlayerAction::Rematch { setup, .. }) => setup.as_deref(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum PlayerAction {
    SeatBot(SeatBot),
    Unseat(SeatNumber),
    UnseatAll,
    /// With the hash of the token that the seat is to have from now on.
    Reissue(SeatNumber, TokenHash),
    SetTeams(Teams),
    Start,
    Move(MakeMove),
    Resign,
    Takeback(TakebackVote),
    End(EndVote),
    Lend(SeatNumber),
    /// Puts out a player who has not moved for too long.
    Claim(SeatNumber),
    /// Takes a seat back from the bot that it was lent to.
    Return,
    Rematch {
        /// That the next game is to have.
        id: String,
        shuffle: bool,
        /// Of another game for the same people.
        setup: Option<Box<Setup>>,
    },
}

/// What a decision depends on, besides the entries.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// On the same clock as the entries.
    pub now: u64,
    pub connected: Vec<SeatNumber>,
    /// The milliseconds that a turn must last before an absent player's seat can be lent.
    pub patience: u64,
    /// The milliseconds that a turn with no clock must last before the others can claim the game.
    pub claim_after: u64,
}

/// Each has its cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The token is not one that may do this.
    Unauthorized(String),
    /// This is not the time for it.
    Conflict(String),
    /// It breaks a rule or a limit.
    Invalid(String),
}

/// No events means that what was asked for is so already.
type Decision = Result<Vec<Event>, Refusal>;

pub fn conflict<T>(cause: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Conflict(cause.into()))
}

pub fn invalid<T>(cause: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Invalid(cause.into()))
}

/// What a server must do for a game by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AutomaticAction {
    MoveForBot {
        level: u8,
        /// Whether anyone waits for the move: a person who is still in the game, or its room.
        is_awaited: bool,
    },
    /// The player to move is out of time then.
    WatchClock { until: u64 },
}

#[derive(Clone, Debug)]
pub struct Referee<R: Rules> {
    pub table: Table<R>,
    pub turn_began_at: u64,
    /// `None` in a room.
    host: Option<TokenHash>,
    /// Each person's, with their seat.
    tokens: HashMap<TokenHash, SeatNumber>,
    revoked: Vec<TokenHash>,
}

impl<R: TableRules> Referee<R> {
    pub fn new(first: &Entry) -> Result<Self, String> {
        Ok(Self {
            table: Table::new(&first.event)?,
            turn_began_at: first.at,
            host: first.token.clone(),
            tokens: HashMap::new(),
            revoked: Vec::new(),
        })
    }

    pub fn apply(&mut self, entry: &Entry) -> Result<(), String> {
        let turn = self.table.turn_id();
        self.table.apply(&entry.event)?;
        // Someone who returns is not charged for the time in which a bot had their seat.
        let has_mover_returned =
            matches!(entry.event, Event::Returned { player } if self.table.turn() == Some(player));

        if self.table.turn_id() != turn || has_mover_returned {
            self.turn_began_at = entry.at;
        }
        if let Some(player) = self.seat_revoked_by(&entry.event) {
            let removed = self.tokens.extract_if(|_, seat| *seat == player);
            self.revoked.extend(removed.map(|(token, _)| token));
        }
        if let Event::Seated { player, .. } | Event::Reissued { player } = entry.event {
            self.tokens
                .extend(entry.token.clone().map(|token| (token, player)));
        }
        Ok(())
    }

    fn seat_revoked_by(&self, event: &Event) -> Option<SeatNumber> {
        match *event {
            Event::Unseated { player } | Event::Reissued { player } => Some(player),
            Event::Out { player, why } | Event::Left { player, why } => {
                (why == Exit::Forfeited && self.is_in_room()).then_some(player)
            }
            _ => None,
        }
    }

    pub fn tokens(&self) -> &HashMap<TokenHash, SeatNumber> {
        &self.tokens
    }

    pub fn seat_of(&self, token: &TokenHash) -> Option<SeatNumber> {
        self.tokens.get(token).copied()
    }

    pub fn decide(&self, command: &Command, context: &Context) -> Result<Vec<Entry>, Refusal> {
        let at = context.now;
        let events = match command {
            Command::Sit { name, token } => self.sit(name, token)?,
            Command::By(token, action) => self.decide_action(token, action, context)?,
            &Command::BotMove {
                turn,
                chosen,
                spent,
            } => self.move_for_bot(turn, chosen, spent)?,
            Command::CheckClock => self.check_clock(at),
            Command::FromRoom(order) => Vec::from_iter(self.obey(order)),
        };
        let entry = |event| {
            let token = match (command, &event) {
                (Command::Sit { token, .. }, Event::Seated { .. }) => Some(token.clone()),
                (Command::By(_, PlayerAction::Reissue(_, token)), _) => Some(token.clone()),
                (Command::FromRoom(RoomOrder::Reissue(_, token)), _) => Some(token.clone()),
                _ => None,
            };
            Entry { event, at, token }
        };
        Ok(events.into_iter().map(entry).collect())
    }

    fn decide_action(
        &self,
        token: &TokenHash,
        action: &PlayerAction,
        context: &Context,
    ) -> Decision {
        let seat = || self.expect_seat(token);
        match *action {
            PlayerAction::SeatBot(request) => {
                self.expect_host(token)?;
                self.seat_bot(request)
            }
            PlayerAction::Unseat(removed) => {
                if self.seat_of(token) != Some(removed) {
                    self.expect_host(token)?;
                }
                self.unseat(removed)
            }
            PlayerAction::UnseatAll => {
                self.expect_host(token)?;
                let each = self.table.seat_numbers().map(|seat| self.unseat(seat));
                Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
            }
            PlayerAction::Reissue(player, ref new_token) => {
                self.expect_host(token)?;
                self.reissue(player, new_token, context)
            }
            PlayerAction::SetTeams(ref teams) => {
                self.expect_host(token)?;
                self.set_teams(teams)
            }
            PlayerAction::Start => {
                self.expect_host(token)?;
                self.start()
            }
            PlayerAction::Move(request) => self.make_move(seat()?, request, context.now),
            PlayerAction::Resign => self.resign(seat()?),
            PlayerAction::Takeback(vote) => self.vote(seat()?, vote),
            PlayerAction::End(vote) => self.vote_on_end(seat()?, vote),
            PlayerAction::Lend(absent) => self.lend(seat()?, absent, context),
            PlayerAction::Claim(absent) => self.claim(seat()?, absent, context),
            PlayerAction::Return => Ok(Vec::from_iter(self.returning(seat()?))),
            PlayerAction::Rematch {
                ref id,
                shuffle,
                ref setup,
            } => {
                if self.expect_host(token).is_err() {
                    seat()?;
                }
                self.offer_rematch(id, shuffle, setup.as_deref())
            }
        }
    }

    /// What the holder of a token says to the table. It changes nothing.
    pub fn react(&self, token: &TokenHash, phrase: Phrase) -> Result<Signal, Refusal> {
        let player = self.expect_seat(token)?;
        Ok(Signal::Reaction(Reaction { player, phrase }))
    }

    fn expect_seat(&self, token: &TokenHash) -> Result<SeatNumber, Refusal> {
        let unknown = || Refusal::Unauthorized("the token has no seat in this game".into());
        self.seat_of(token).ok_or_else(unknown)
    }

    fn expect_host(&self, token: &TokenHash) -> Result<(), Refusal> {
        if self.host.as_ref() != Some(token) {
            return Err(Refusal::Unauthorized("this needs the host's token".into()));
        }
        Ok(())
    }

    fn expect_room_for_events(&self) -> Result<(), Refusal> {
        if self.table.events >= MAX_EVENTS {
            return invalid(format!(
                "the game has reached its limit of {MAX_EVENTS} events"
            ));
        }
        Ok(())
    }

    pub fn due_action(&self) -> Option<AutomaticAction> {
        let table = &self.table;
        let turn = table.turn()?;
        // A stand-in has the best level that takes little time.
        let stand_in = table
            .is_lent(turn)
            .then(|| table.game.rules().top_level() - 1);
        if let Some(level) = stand_in.or(table.occupant(turn)?.seat.bot) {
            let is_awaited = table.has_person_playing() || self.is_in_room();
            return Some(AutomaticAction::MoveForBot { level, is_awaited });
        }
        if !table.is_clock_running() {
            return None;
        }
        let left = table.time_left(turn)?;
        let until = self.turn_began_at.saturating_add(left);
        Some(AutomaticAction::WatchClock { until })
    }
}
