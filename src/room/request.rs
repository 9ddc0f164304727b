//! The bodies of the requests about a room, and of their answers.

use serde::{Deserialize, Serialize};

use super::{Format, MemberNumber, Seating, TableNumber};
use crate::live::Setup;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewRoom {
    pub name: String,
    pub setup: Setup,
    /// A secret of the client's. The same one always gets the same room and token.
    pub key: Option<String>,
}

/// What it leaves out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomEdit {
    pub name: Option<String>,
    pub setup: Option<Setup>,
    pub closed: Option<bool>,
}

/// The same.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MemberEdit {
    pub name: Option<String>,
    pub sits_out: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MemberToken {
    pub member: MemberNumber,
    pub token: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewRound {
    pub number: u32,
    /// With this, the round is the first of a new tournament.
    pub tournament: Option<NewTournament>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewTournament {
    #[serde(default)]
    pub format: Format,
    /// Of a Swiss one. Without it, that goes on until the host ends it.
    pub rounds: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoundTables {
    pub tables: Vec<Seating>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewTable {
    /// Without it, the table has the room's.
    pub setup: Option<Setup>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OpenedTable {
    pub table: TableNumber,
}

/// What a socket sends, to show whose it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Greeting {
    pub token: Option<String>,
    pub host_token: Option<String>,
}
