//! What the list of games shows of one, besides its title. It is stored, so that listing games
//! replays none.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::play::{Edit, Game, Outcome, Rules, SeatNumber, Teams};
use crate::{Cell, Player, text};

/// The most players that the list names.
const PLAYERS_NAMED: u64 = 6;
/// A thumbnail is drawn from this many of the last edits, since the board may be at another step.
const EDITS_DRAWN: usize = 5000;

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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_in_team: bool,
}

impl NamedPlayer {
    pub fn at(game: &Game<impl Rules>, seat: SeatNumber) -> Self {
        Self {
            number: seat,
            name: game.seats.name(seat).into(),
            bot: game.seats.bot(seat),
            is_in_team: game.teams().is_some(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    ToMove(NamedPlayer),
    Won(NamedPlayer),
    /// With its number.
    TeamWon(u64),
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

/// What the last edits of the game as played have left on the board. `spot_of` gives a cell's column
/// and row, if the thumbnail has it.
pub fn stones_for_thumbnail(
    game: &Game<impl Rules>,
    spot_of: impl Fn(Cell) -> Option<(u8, u8)>,
    colour_of: impl Fn(Player) -> String,
) -> Vec<StonesOfOneColour> {
    let steps_back = game.history().back_from(game.played_end());
    let mut owners = BTreeMap::new();
    for edit in steps_back
        .flat_map(|id| game.edits_of(id).rev())
        .take(EDITS_DRAWN)
    {
        let (cell, owner) = match edit {
            Edit::Create(_) => break,
            Edit::Place(player, cell) => (cell, Some(player)),
            Edit::Erase(_, cell) => (cell, None),
        };
        if let Some(spot) = spot_of(cell) {
            owners.entry(spot).or_insert(owner);
        }
    }
    let mut stones: Vec<StonesOfOneColour> = Vec::new();
    for (spot, colour) in owners
        .into_iter()
        .filter_map(|(spot, owner)| Some((spot, colour_of(owner?))))
    {
        match stones.iter_mut().find(|stones| stones.colour == colour) {
            Some(stones) => stones.cells.push(spot),
            None => stones.push(StonesOfOneColour {
                colour,
                cells: vec![spot],
            }),
        }
    }
    stones
}

impl Preview {
    pub fn of(game: &Game<impl Rules>, thumbnail: Thumbnail) -> Self {
        let step = game.history().step(game.played_end());
        let named = |seat| NamedPlayer::at(game, seat);
        let progress = match game.outcome().map(Outcome::winner) {
            Some(Some(winner)) if game.teams().is_some() => {
                Some(Progress::TeamWon(winner.number()))
            }
            Some(Some(winner)) => Some(Progress::Won(named(game.side_of(winner).number()))),
            Some(None) => Some(Progress::Drawn),
            None if step.is_over() => None,
            None => Some(Progress::ToMove(named(
                game.seat_after(game.played_end(), step.turn),
            ))),
        };
        let players = game.teams().map_or(step.rules.players(), Teams::seat_count);
        Self {
            players: (1..=players.min(PLAYERS_NAMED)).map(named).collect(),
            other_players: players.saturating_sub(PLAYERS_NAMED),
            progress,
            thumbnail,
        }
    }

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
            Progress::TeamWon(team) => text::wins(text::team(team)),
            Progress::Drawn => text::draw().into(),
        });
        (players, result)
    }
}
