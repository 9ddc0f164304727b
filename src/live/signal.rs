//! What players show each other at a table. None of it is stored, and none has free text.

use serde::{Deserialize, Serialize};

use super::SeatNumber;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Signal {
    Pointing(Pointing),
    Reaction(Reaction),
}

/// A cell that someone points at. Only their team's sockets get it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "pointing")]
pub struct Pointing {
    pub player: SeatNumber,
    pub x: u64,
    pub y: u64,
}

/// Every socket gets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "reaction")]
pub struct Reaction {
    pub player: SeatNumber,
    pub phrase: Phrase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phrase {
    Hello,
    NiceMove,
    Oops,
    OneMoment,
    Thanks,
    GoodGame,
}

impl Phrase {
    pub const ALL: [Self; 6] = [
        Self::Hello,
        Self::NiceMove,
        Self::Oops,
        Self::OneMoment,
        Self::Thanks,
        Self::GoodGame,
    ];
}

impl Signal {
    pub fn sender(self) -> SeatNumber {
        match self {
            Self::Pointing(Pointing { player, .. }) | Self::Reaction(Reaction { player, .. }) => {
                player
            }
        }
    }

    pub fn is_for_team_alone(self) -> bool {
        matches!(self, Self::Pointing(_))
    }
}
