//! What goes into the Rooms page's model, and what comes out of it.

use super::Keys;
use crate::app::live::{ApiReply, ApiRequest};
use crate::live::Setup;
use crate::room::request::{MemberEdit, NewRound, RoomEdit};
use crate::room::{MemberNumber, Seating, TableNumber};

#[derive(Clone)]
pub enum Action {
    /// All that the browser keeps, by the rooms' ids. It comes first, and after any change.
    Stored(Vec<(String, Keys)>),
    /// The browser has refused to keep a room's keys.
    NotStored,
    /// With the address's fragment.
    Arrive(String),
    /// A second has passed.
    Tick,
    /// A socket has had a text, or else has closed.
    Heard {
        attempt: u64,
        text: Option<String>,
    },
    /// There is no reply if the server could not be reached in time.
    Answered(Call, Option<ApiReply>),

    Ask(Ask),
    Show(Option<Dialog>),
    /// A form has been filled in wrongly.
    Fail(String),
    ShowStandings(Tab),
    /// Goes to a game, to play or to watch.
    ShowGame(Seating),
    /// The game has ended, and the screen is not to go back by itself.
    Stay,
    BackToRoom,
    /// Takes the seat that a link has offered, in place of this browser's own.
    SwitchSeat,
    /// Drops the keys to a room that is gone.
    ForgetRoom,
    Copy(String),
    /// With whether the browser has allowed it.
    Copied(bool),
}

/// What someone asks of the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ask {
    /// With its name.
    Create(String, Setup),
    Edit(RoomEdit),
    Delete,
    /// With the old host's token.
    TakeOver(String),
    /// With a name.
    Join(String),
    EditMember(MemberNumber, MemberEdit),
    Reissue(MemberNumber),
    Remove(MemberNumber),
    /// With this member's own number.
    Leave(MemberNumber),
    StartRound(NewRound),
    EndRound(u32),
    EndTournament(u32),
    OpenTable(Setup),
    Sit(TableNumber),
    StandUp(TableNumber),
    StartTable(TableNumber),
    EndTable(TableNumber),
}

impl Ask {
    /// The name that it gives to a room or a member.
    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Self::Create(name, _) | Self::Join(name) => Some(name),
            Self::Edit(RoomEdit { name, .. }) | Self::EditMember(_, MemberEdit { name, .. }) => {
                name.as_deref()
            }
            _ => None,
        }
    }
}

/// Says what a request was for, when its answer comes.
#[derive(Clone, Debug)]
pub enum Call {
    /// The first step of an attempt to connect.
    Describe {
        attempt: u64,
    },
    Tournament,
    /// With a number that tells it from earlier ones.
    Asked(u64, Box<Ask>),
}

#[derive(Debug)]
pub enum Effect {
    Request(ApiRequest<Call>),
    /// Opens a socket in place of any other, and sends the greeting on it.
    Connect {
        attempt: u64,
        path: String,
        greeting: String,
    },
    Disconnect,
    /// With the room's id.
    Store(String, Keys),
    Forget(String),
    /// Goes to a fragment, as a link does.
    Go(String),
    /// Shows a fragment in place of the one that the page came with.
    ReplaceAddress(String),
    Copy(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    Help,
    Invitation,
    Downloads,
    /// The host's.
    Settings,
    ChangeGame,
    NewTable,
    NewTournament,
    Member(MemberNumber),
    /// With the member's new token.
    NewLink(MemberNumber, String),
    /// It has the link that makes someone else the host.
    HandOver,
    /// With the token from such a link.
    TakeOver(String),
    SwitchSeat,
}

/// Which standings are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    /// Or those of all time, if there has been none.
    #[default]
    LatestTournament,
    Tournament(u32),
    AllTime,
}
