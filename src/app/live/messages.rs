//! What goes between the model and the network.

use serde::{Deserialize, Serialize};

use crate::Cell;
use crate::live::request::{Join, MakeMove};
use crate::live::{EarlyEnd, Phrase, SeatNumber, Setup};
use crate::play::Move;
use crate::play::history::PositionId;

/// What lets this browser act at a table. It is kept apart from the game, so no export has it.
/// A field is never renamed, and a new one needs a default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Credentials {
    pub host_token: Option<String>,
    pub token: Option<String>,
    /// The token's, once the server has said so.
    pub seat: Option<SeatNumber>,
    /// A request for a seat that has had no answer. It may have got one, so it outlasts a reload.
    pub joining: Option<Join>,
    /// A move that the server has not sent back yet. It outlasts a reload too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moving: Option<MakeMove>,
}

impl Credentials {
    /// For a table that they are taken to. In a rematch of Hex the same token has the other seat.
    pub(super) fn carried_over(&self) -> Self {
        Self {
            seat: None,
            moving: None,
            ..self.clone()
        }
    }
}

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
    /// The browser has refused to keep a table's credentials, and still has these.
    NotRemembered {
        table: String,
        stored: Credentials,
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
    /// A quiet table should have been heard from by now.
    Watch,

    ShowTable,
    ShowLatestMove,
    /// Opens the form for a rematch at another game.
    ChooseGame,
    Create(Setup),
    /// Starts a rematch at another game.
    ChangeGame(Setup),
    /// The key must be one that nobody can guess.
    Sit(Join),
    /// A host who has no seat first takes one, unless they have chosen to watch.
    AddBot {
        level: u8,
        host: Option<Join>,
    },
    Play(Move),
    AskTakeback,
    Ask(TableRequest),
    /// The game has been deleted from this browser.
    Leave {
        table: String,
        was_finished: bool,
    },
}

pub enum LiveEvent {
    /// The page is at this table now, and should open its game.
    Opened(String),
    /// The open game should show the table as it is now.
    Changed,
    LatestWanted,
    /// Someone in the player's team points at a cell.
    Pointed(SeatNumber, Cell),
    /// The server no longer has this position, which the open game does.
    Lost(PositionId),
}

#[derive(Clone, Copy, Debug)]
pub enum CredentialsFor {
    Session,
    List,
    Leaving,
}

/// It is sent only once. If it is lost, its button is still there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableRequest {
    Unseat(SeatNumber),
    Reissue(SeatNumber),
    Start,
    Resign,
    /// Answers the open request for a take-back, or withdraws one's own.
    Takeback {
        agree: bool,
    },
    /// Offers to end the game early, answers such an offer, or withdraws one's own.
    End {
        end: EarlyEnd,
        agree: bool,
    },
    React(Phrase),
    Lend(SeatNumber),
    Claim(SeatNumber),
    /// With the team's number.
    MoveToTeam(SeatNumber, u64),
    ShuffleTeams,
    Rematch {
        shuffle: bool,
    },
}

impl From<TableRequest> for LiveAction {
    fn from(request: TableRequest) -> Self {
        Self::Ask(request)
    }
}

#[derive(Debug)]
pub enum LiveEffect {
    /// Asks for the credentials that this browser has kept for a table.
    LoadCredentials(String, CredentialsFor),
    Remember {
        table: String,
        credentials: Credentials,
    },
    Forget(String),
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
pub struct ApiRequest<C = Call> {
    /// It comes back with the answer.
    pub call: C,
    pub method: &'static str,
    /// From the pages' folder.
    pub path: String,
    pub token: Option<String>,
    pub body: Option<String>,
}

impl<C> ApiRequest<C> {
    /// Whether it makes a game or a room, for which a server may want its key.
    pub fn may_need_key(&self) -> bool {
        matches!(self.path.as_str(), "api/games" | "api/rooms")
    }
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

#[derive(Clone, Debug)]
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
    Reissue,
    Asked,
    /// The first step of leaving for good. If the game has not started, the seat is freed instead.
    ResignToLeave(Credentials),
    UnseatToLeave,
}

impl Purpose {
    /// Whether its answer matters only while the page is at that table.
    pub fn is_about_session(&self) -> bool {
        matches!(
            self,
            Self::FetchOverview { .. } | Self::Join | Self::Move(_) | Self::Reissue | Self::Asked
        )
    }
}
