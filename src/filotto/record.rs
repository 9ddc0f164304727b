//! The JSON record that files, links and the browser's storage all hold. See `docs/formats.md`.
//!
//! Version 1 is version 2 without `parent`, `tip`, `terms` and `out`, so one type reads both.

use serde::{Deserialize, Serialize};

use super::{Chunk, Game, Log, Step, StepKind};
use crate::play::analysis::SavedAnalyses;
use crate::play::history::record::{Unreadable, VERSION, from_json, to_json, version_of};
use crate::play::history::{Notes, StepId, Variations};
use crate::play::{Exit, Terms};
use crate::script::Problem;

pub const FORMAT: &str = "filotto";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    format: String,
    version: u32,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub(super) players: Vec<PlayerEntry>,
    #[serde(default, skip_serializing_if = "Terms::is_plain")]
    pub(super) terms: Terms,
    /// In the order in which they were made.
    pub(super) steps: Vec<StepEntry>,
    pub(super) shown: StepId,
    /// The end of the line that Redo follows. Without it, that is the newest step.
    pub(super) tip: Option<StepId>,
    #[serde(default, skip_serializing_if = "Variations::is_empty")]
    pub(super) variations: Variations,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    pub(super) notes: Notes,
    #[serde(default, skip_serializing_if = "SavedAnalyses::is_empty")]
    pub review: SavedAnalyses,
    /// The edits of all steps, as lines of a script. A string holds one line or several.
    pub script: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PlayerEntry {
    pub number: u64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
    /// Its level, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StepEntry {
    /// Given only where it is not the step listed before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<StepId>,
    pub kind: StepKind,
    pub edits: usize,
    /// Given only where it is not the player after the last one to place a stone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub played_on: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out: Option<ExitEntry>,
}

impl StepEntry {
    pub fn of(step: &Step, parent: Option<StepId>) -> Self {
        Self {
            parent,
            kind: step.kind,
            edits: step.edits.len(),
            turn: (step.turn != step.usual_turn()).then_some(step.turn.number()),
            played_on: step.played_on,
            out: step.exit().map(|(player, why)| ExitEntry {
                player: player.number(),
                why,
            }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ExitEntry {
    pub player: u64,
    pub why: Exit,
}

/// Why a file, a link or a save is not a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenError {
    Unreadable(Unreadable),
    /// A line of a record's script, from 1, and what is wrong with it.
    Line(usize, Problem),
    /// A line of the script that is not an edit, or has no effect.
    NotAnEdit(usize),
    /// The steps, the players and the script do not fit each other.
    Inconsistent,
    Colour(String),
    TooLarge,
}

impl Record {
    /// A record that shows the last of its steps.
    fn new(steps: Vec<StepEntry>, script: Vec<String>) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            title: String::new(),
            players: Vec::new(),
            terms: Terms::default(),
            shown: StepId(steps.len().saturating_sub(1)),
            tip: None,
            variations: Variations::default(),
            notes: Notes::default(),
            review: SavedAnalyses::default(),
            steps,
            script,
        }
    }

    /// A game's record without its script, which the browser stores apart.
    pub fn outline(game: &Game) -> Self {
        let history = game.history();
        let step_entry = |id| StepEntry::of(history.step(id), history.stored_parent(id));
        let players = game.seats.changed().map(|(player, seat)| PlayerEntry {
            number: player.number(),
            name: seat.name.clone(),
            colour: seat.colour.map(|colour| colour.to_string()),
            bot: seat.bot.map(|level| level.number().into()),
        });
        Self {
            title: game.title.clone(),
            players: players.collect(),
            terms: game.terms.clone(),
            shown: history.shown(),
            tip: Some(history.tip()),
            variations: history.variations(),
            notes: game.notes.clone(),
            review: game.analyses.clone(),
            ..Self::new(history.ids().map(step_entry).collect(), Vec::new())
        }
    }

    pub fn of(game: &Game) -> Self {
        Self {
            script: script_of(game.log()),
            ..Self::outline(game)
        }
    }

    pub fn to_json(&self) -> String {
        to_json(self)
    }

    pub fn from_json(json: &str) -> Result<Self, OpenError> {
        version_of(json, FORMAT).map_err(OpenError::Unreadable)?;
        from_json(json).map_err(OpenError::Unreadable)
    }
}

/// A short script has a string for each line, which is easier for a person to read.
pub(super) fn script_of(log: &Log) -> Vec<String> {
    match &log.chunks()[..] {
        [only] => only.to_string().lines().map(String::from).collect(),
        chunks => chunks.iter().map(Chunk::to_string).collect(),
    }
}
