//! The bodies of the requests to a server, and of its answers.

use serde::{Deserialize, Serialize};

use super::{EarlyEnd, MoveFields, Phase, Phrase, SeatNumber};
use crate::play::Teams;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Created {
    pub id: String,
    pub host_token: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Join {
    pub name: String,
    /// A secret of the client's. The same one always gets the same seat and token.
    pub key: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Joined {
    pub seat: SeatNumber,
    pub token: String,
}

/// Asks for a seat's new token.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reissue {
    /// As in [`Join`].
    pub key: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SeatBot {
    pub level: u8,
    /// The lowest free seat, as the client knows it. With this, the request can be sent again.
    pub seat: Option<SeatNumber>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MakeMove {
    /// Among the game's moves, from 1.
    pub number: usize,
    /// How many there have been, so that a late retry cannot replay a move that was withdrawn.
    #[serde(default)]
    pub takebacks: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    x: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    y: Option<u64>,
    #[serde(default)]
    swap: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    add_two: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pass: bool,
}

impl MakeMove {
    pub fn new(number: usize, takebacks: u32, wanted: MoveFields) -> Self {
        let MoveFields {
            x,
            y,
            swap,
            add_two,
            pass,
        } = wanted;
        Self {
            number,
            takebacks,
            x,
            y,
            swap,
            add_two,
            pass,
        }
    }

    pub fn wanted(&self) -> MoveFields {
        let Self {
            x,
            y,
            swap,
            add_two,
            pass,
            ..
        } = *self;
        MoveFields {
            x,
            y,
            swap,
            add_two,
            pass,
        }
    }
}

/// Asks for a take-back, or answers someone who has.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TakebackVote {
    /// The first move to withdraw.
    pub number: usize,
    #[serde(default)]
    pub takebacks: u32,
    pub agree: bool,
}

/// Offers to end the game early, or answers someone who has.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct EndVote {
    pub end: EarlyEnd,
    pub agree: bool,
    /// With this, it never makes an offer, so that a late answer does nothing.
    #[serde(default)]
    pub is_answer: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct React {
    pub phrase: Phrase,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SetTeams {
    pub teams: Teams,
}

/// What a socket sends, to show whose it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Greeting {
    pub token: String,
}

/// As much of a game's description as the pages read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Overview {
    pub phase: Phase,
    /// The seats that have yet to answer a request for a take-back, or an offer to end the game.
    #[serde(default)]
    pub awaited_voters: Vec<SeatNumber>,
    /// The id of the match's next game.
    pub rematch: Option<String>,
    pub is_full_of_watchers: bool,
    /// `None` unless it is being played.
    pub turn: Option<SeatNumber>,
    /// Where the pages are, if the server has been told.
    pub public_url: Option<String>,
    /// The milliseconds that a turn must last before an absent player's seat can be lent.
    pub patience: u64,
    /// The milliseconds that a turn with no clock must last before the others can claim the game.
    #[serde(default)]
    pub claim_after: u64,
    /// Such a game has no rematch.
    #[serde(default)]
    pub is_in_room: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Refused {
    pub error: String,
}
