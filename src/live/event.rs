//! What a server sends on a socket. Events are stored too, so no name here may ever change.

use serde::{Deserialize, Serialize};

use super::SeatNumber;
use crate::play::{Exit, Score, TimeControl};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    #[default]
    Filotto,
    Hex,
}

/// Whether the players sit through the game, or come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// A bot may stand in for someone who leaves.
    Now,
    Days,
}

impl Pace {
    /// In seconds. Nobody is expected to sit through more.
    const LONGEST_SITTING: u32 = 3 * 3600;

    /// For a table that does not say. Only a short clock shows that everyone means to stay.
    pub fn implied_by(clock: Option<TimeControl>) -> Self {
        match clock {
            Some(clock) if clock.seconds.max(clock.increment) <= Self::LONGEST_SITTING => Self::Now,
            _ => Self::Days,
        }
    }
}

/// What a table is made with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub game: GameKind,
    pub n: u64,
    /// Hex has neither `k` nor `h`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub k: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub h: Option<u64>,
    /// Hex's swap rule.
    #[serde(default)]
    pub swap: bool,
    #[serde(default)]
    pub for_places: bool,
    pub clock: Option<TimeControl>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
    /// Whether the pages may show marks and hints during the game.
    #[serde(default)]
    pub assist: bool,
    /// Whether a full table waits for its host to start it.
    #[serde(default)]
    pub wait_for_host: bool,
    /// Who moves first, if not seat 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starter: Option<SeatNumber>,
}

impl Setup {
    pub fn pace(&self) -> Pace {
        self.pace.unwrap_or(Pace::implied_by(self.clock))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// In Hex, x is the letter and y the number, both from 0.
    Place {
        x: u64,
        y: u64,
    },
    Swap,
}

impl Move {
    /// From the fields that JSON has for it. `None` unless they give exactly one move.
    pub fn from_fields(x: Option<u64>, y: Option<u64>, swap: bool) -> Option<Self> {
        match (x, y, swap) {
            (Some(x), Some(y), false) => Some(Self::Place { x, y }),
            (None, None, true) => Some(Self::Swap),
            _ => None,
        }
    }

    /// Its `x` and its `y`, which a swap does not have.
    pub fn coordinates(self) -> (Option<u64>, Option<u64>) {
        match self {
            Self::Place { x, y } => (Some(x), Some(y)),
            Self::Swap => (None, None),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    Started,
    Move {
        player: SeatNumber,
        #[serde(skip_serializing_if = "Option::is_none")]
        x: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        y: Option<u64>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        swap: bool,
        /// The milliseconds that it took, in a game with a clock.
        #[serde(skip_serializing_if = "Option::is_none")]
        spent: Option<u64>,
        /// Whether a bot made it for a person who was away.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        stand_in: bool,
    },
    Out {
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
    /// A bot plays for someone who is away.
    Lent {
        player: SeatNumber,
    },
    Returned {
        player: SeatNumber,
    },
    Rematch {
        id: String,
    },
}

impl Event {
    pub fn of_move(player: SeatNumber, made: Move, spent: Option<u64>, stand_in: bool) -> Self {
        let (x, y) = made.coordinates();
        let swap = made == Move::Swap;
        Self::Move {
            player,
            x,
            y,
            swap,
            spent,
            stand_in,
        }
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
}

impl Message {
    pub fn read(json: &str) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct Numbered {
            seq: Option<u64>,
        }
        Ok(match serde_json::from_str::<Numbered>(json)?.seq {
            Some(seq) => Self::Event {
                seq,
                event: serde_json::from_str(json)?,
            },
            None => Self::Status(serde_json::from_str(json)?),
        })
    }
}
