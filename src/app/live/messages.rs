//! What goes between the model and the network.

use super::Credentials;
use crate::live::request::MakeMove;
use crate::live::{Move, SeatNumber, Setup};

#[derive(Clone, Debug)]
pub enum LiveAction {
    /// From an invitation, or with the tokens from a link that moves a seat.
    Open {
        table: String,
        offered: Credentials,
    },
    /// With what this browser has kept for a table.
    CredentialsLoaded {
        table: String,
        stored: Credentials,
        purpose: CredentialsFor,
    },
    /// A socket has had a text, or else has closed.
    SocketMessage {
        attempt: u64,
        text: Option<String>,
    },
    /// There is no reply if the server could not be reached in time.
    Answered {
        call: Call,
        reply: Option<ApiReply>,
    },
    Tick,

    ShowTable,
    Create(Setup),
    /// The key must be one that nobody can guess.
    Sit {
        name: String,
        key: String,
    },
    Play(Move),
    AskTakeback,
    Ask(TableRequest),
}

#[derive(Clone, Copy, Debug)]
pub enum CredentialsFor {
    Session,
    List,
}

/// It is sent only once. If it is lost, its button is still there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableRequest {
    SeatBot {
        level: u8,
    },
    Unseat(SeatNumber),
    Start,
    Resign,
    /// Asks for a take-back, or answers someone who has.
    Takeback {
        agree: bool,
    },
    Lend(SeatNumber),
    Rematch,
}

#[derive(Debug)]
pub enum LiveEffect {
    /// Asks for the credentials that this browser has kept for a table.
    LoadCredentials(String, CredentialsFor),
    Remember {
        table: String,
        credentials: Credentials,
    },
    /// Opens a socket in place of any other, and sends the greeting on it.
    Connect {
        attempt: u64,
        path: String,
        greeting: Option<String>,
    },
    Disconnect,
    Request(ApiRequest),
}

#[derive(Clone, Debug)]
pub struct ApiRequest {
    pub call: Call,
    pub method: &'static str,
    /// From the pages' folder.
    pub path: String,
    pub token: Option<String>,
    pub body: Option<String>,
}

#[derive(Clone, Debug)]
pub struct ApiReply {
    pub status: u16,
    pub body: String,
}

/// Says what a request was for, when its answer comes.
#[derive(Clone, Debug)]
pub struct Call {
    pub(super) table: String,
    pub(super) purpose: Purpose,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Purpose {
    Create,
    /// The first step of an attempt to connect.
    FetchOverview {
        attempt: u64,
    },
    /// For the list of games.
    ListedStatus {
        seat: Option<SeatNumber>,
    },
    PollForRematch,
    Join,
    Move(MakeMove),
    Asked,
}
