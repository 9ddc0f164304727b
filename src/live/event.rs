//! What a server sends on a socket. Events are stored too, so no name here may ever change.

use serde::{Deserialize, Serialize};

use super::{MoveFields, SeatNumber, Setup, Signal};
use crate::play::{Exit, Score, Teams};

/// `event_fields` reads it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// Every game's first event.
    Created {
        setup: Setup,
        /// Of the match's earlier games.
        score: Score,
    },
    Seated {
        player: SeatNumber,
        name: String,
        /// A bot's level, from 1.
        #[serde(skip_serializing_if = "Option::is_none")]
        bot: Option<u8>,
    },
    Unseated {
        player: SeatNumber,
    },
    /// The host has given a person's seat a new token, in place of the old one.
    Reissued {
        player: SeatNumber,
    },
    /// The host has put the seats into other teams.
    Teams {
        teams: Teams,
    },
    Started,
    Move {
        player: SeatNumber,
        #[serde(flatten)]
        made: MoveFields,
        /// The milliseconds that it took, in a game with a clock.
        #[serde(skip_serializing_if = "Option::is_none")]
        spent: Option<u64>,
        /// Whether a bot made it for a person who was away.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        stand_in: bool,
    },
    Out {
        player: SeatNumber,
        why: Exit,
    },
    /// A member has left a team that plays on. A bot makes their moves from now on.
    /// Before `Started` it is carried over from an earlier game, and `Returned` can undo it.
    Left {
        player: SeatNumber,
        why: Exit,
    },
    /// A player asks for move `number` and all after it to be withdrawn, or agrees to that.
    TakebackAgreed {
        player: SeatNumber,
        number: usize,
    },
    /// From whoever has asked, it withdraws the request.
    TakebackRefused {
        player: SeatNumber,
    },
    /// Move `number` and all after it are withdrawn.
    Takeback {
        number: usize,
    },
    /// A player offers to end the game early, or agrees to that.
    EndAgreed {
        player: SeatNumber,
        end: EarlyEnd,
    },
    /// From whoever has offered, it withdraws the offer.
    EndRefused {
        player: SeatNumber,
    },
    /// Everyone has agreed.
    Ended {
        end: EarlyEnd,
    },
    /// The host of its room has ended it. Those with no place yet share the next one.
    Stopped,
    /// A bot plays for someone who is away.
    Lent {
        player: SeatNumber,
    },
    Returned {
        player: SeatNumber,
    },
    Rematch {
        id: String,
        /// Whether its teams have other members.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        shuffle: bool,
    },
}

/// How the players can agree to end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EarlyEnd {
    Draw,
    /// The game has no result, and the match does not count it.
    Abandon,
}

impl Event {
    /// Whether the game itself is another after it, or has other players.
    pub fn changes_game(&self) -> bool {
        matches!(
            self,
            Self::Seated { .. }
                | Self::Unseated { .. }
                | Self::Teams { .. }
                | Self::Started
                | Self::Move { .. }
                | Self::Out { .. }
                | Self::Ended { .. }
                | Self::Stopped
                | Self::Takeback { .. }
        )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    #[default]
    Waiting,
    Playing,
    Over,
}

#[cfg(feature = "server")]
impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Playing => "playing",
            Self::Over => "over",
        }
    }
}

/// The current status, which is not stored. It is also the heartbeat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "status")]
pub struct Status {
    /// How many events the game has. The socket has had them all.
    pub events: u64,
    pub phase: Phase,
    /// The seats whose people have a socket open.
    pub connected: Vec<SeatNumber>,
    /// The seat of the token that this socket has shown.
    pub you: Option<SeatNumber>,
    /// Whether it has shown a token that has no seat, or no longer has one.
    pub token_refused: bool,
    /// The milliseconds since the turn began.
    pub thinking: u64,
}

/// One text on a socket.
#[derive(Debug, PartialEq, Eq)]
pub enum Message {
    Event { seq: u64, event: Event },
    Status(Status),
    Signal(Signal),
}

impl Message {
    pub fn read(json: &str) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct Heading {
            seq: Option<u64>,
            r#type: String,
        }
        let heading: Heading = serde_json::from_str(json)?;
        Ok(match heading.seq {
            Some(seq) => Self::Event {
                seq,
                event: serde_json::from_str(json)?,
            },
            None if heading.r#type == "pointing" => {
                Self::Signal(Signal::Pointing(serde_json::from_str(json)?))
            }
            None if heading.r#type == "reaction" => {
                Self::Signal(Signal::Reaction(serde_json::from_str(json)?))
            }
            None => Self::Status(serde_json::from_str(json)?),
        })
    }
}
