//! What the list of games shows of one, besides its title. It is stored, so that listing games
//! replays none.

use serde::{Deserialize, Serialize};

use crate::text;

/// The most players that the list names.
pub const PLAYERS_NAMED: u64 = 6;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preview {
    /// The first few.
    pub players: Vec<NamedPlayer>,
    pub other_players: u64,
    pub progress: Option<Progress>,
    pub thumbnail: Thumbnail,
}

/// It has no default name, since that depends on the language of whoever reads the list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedPlayer {
    pub number: u64,
    pub name: String,
    /// A bot's level, from 1.
    pub bot: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    ToMove(NamedPlayer),
    Won(NamedPlayer),
    Drawn,
}

/// A board of a few cells a side, or a part of a larger one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thumbnail {
    pub side: u8,
    pub is_hex: bool,
    pub stones: Vec<StonesOfOneColour>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StonesOfOneColour {
    /// As CSS has it.
    pub colour: String,
    /// Each as its column and its row, from the top left.
    pub cells: Vec<(u8, u8)>,
}

impl Preview {
    /// The players and the result, in words.
    pub fn describe(&self, name_of: impl Fn(&NamedPlayer) -> String) -> (String, Option<String>) {
        let names: Vec<String> = self.players.iter().map(&name_of).collect();
        let mut players = names.join(", ");
        if self.other_players > 0 {
            players += &format!(" {}", text::and_more(self.other_players));
        }
        let result = self.progress.as_ref().map(|progress| match progress {
            Progress::ToMove(player) => text::to_move(name_of(player)),
            Progress::Won(player) => text::wins(name_of(player)),
            Progress::Drawn => text::draw().into(),
        });
        (players, result)
    }
}
