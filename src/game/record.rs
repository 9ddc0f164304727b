//! The versioned JSON record that files, links and the browser's storage all hold. See `docs/formats.md`.

use serde::{Deserialize, Serialize};

use super::{Edit, Game, StepKind};
use crate::saved::{self, Unreadable};
use crate::script::Problem;

const VERSION: u32 = 1;
const FORMAT: &str = "filotto";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    format: String,
    version: u32,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub(super) players: Vec<PlayerEntry>,
    pub(super) steps: Vec<StepEntry>,
    /// The index of the step on show. Those after it are there to redo.
    pub(super) shown: usize,
    /// The edits of all steps, as lines of a script. A string holds one line or several.
    pub script: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PlayerEntry {
    pub number: u64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
    /// Its level, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StepEntry {
    pub kind: StepKind,
    pub edits: usize,
    /// Given only where it is not the player after the last one to place a stone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub played_on: bool,
}

/// Why a file, a link or a save is not a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenError {
    Unreadable(Unreadable),
    /// A line of a record's script or of a `.psq` file, from 1, and what is wrong with it.
    Line(usize, Problem),
    /// A line of the script that is not an edit, or has no effect.
    NotAnEdit(usize),
    /// The steps, the script and `shown` do not fit each other.
    Inconsistent,
    Colour(String),
    TooLarge,
    PsqHeader,
    PsqNotSquare(u64, u64),
    /// The line of a move that cannot be read, or that is off the board or on a stone.
    PsqMove(usize),
}

impl Record {
    pub(super) fn new(steps: Vec<StepEntry>, script: Vec<String>) -> Self {
        let (format, shown) = (FORMAT.into(), steps.len().saturating_sub(1));
        Self {
            format,
            version: VERSION,
            title: String::new(),
            players: Vec::new(),
            steps,
            shown,
            script,
        }
    }

    /// A game's record without its script, which the caller takes from the log as it sees fit.
    pub fn outline(game: &Game) -> Self {
        let steps = game.steps.iter().enumerate().map(|(index, step)| {
            let usual = match (
                game.log.get(game.log.creation_before(step.end)),
                step.last_placed,
            ) {
                (Edit::Create(rules), Some((player, _))) => rules.after(player).number(),
                _ => 1,
            };
            let turn = Some(step.turn.number()).filter(|&turn| turn != usual);
            StepEntry {
                kind: step.kind,
                edits: game.edits_of(index).len(),
                turn,
                played_on: step.played_on,
            }
        });
        let players = game.seats.changed().map(|(player, seat)| PlayerEntry {
            number: player.number(),
            name: seat.name.clone(),
            colour: seat.colour.map(|colour| colour.to_string()),
            bot: seat.bot.map(|level| level.number().into()),
        });
        Self {
            title: game.title.clone(),
            players: players.collect(),
            shown: game.shown,
            ..Self::new(steps.collect(), Vec::new())
        }
    }

    pub fn of(game: &Game) -> Self {
        let chunks = (0..game.log.chunk_count()).map(|chunk| game.log.chunk_text(chunk));
        let mut script: Vec<String> = chunks.collect();
        if let [only] = &script[..] {
            script = only.lines().map(String::from).collect();
        }
        Self {
            script,
            ..Self::outline(game)
        }
    }

    pub fn to_json(&self) -> String {
        saved::write(self)
    }

    pub fn from_json(json: &str) -> Result<Self, OpenError> {
        saved::read(json, FORMAT, VERSION).map_err(OpenError::Unreadable)
    }
}
