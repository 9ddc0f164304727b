//! The JSON record that files, links and the browser's storage all hold. See `docs/reference/formats.md`.
//!
//! Each version only adds fields to the one before, so one type reads them all.

use serde::{Deserialize, Serialize};

use super::{Game, RowRule, Variant};
use crate::Player;
use crate::play::analysis::SavedAnalyses;
use crate::play::history::record::{
    GROUPS_VERSION, Unreadable, VERSION, from_json, to_json, version_up_to,
};
use crate::play::history::{Notes, StepId, Variations};
use crate::play::{Deed, Exit, Log, Particulars, Step, Terms};
use crate::script::Problem;

pub const FORMAT: &str = "filotto";
/// An earlier reader would take a game under a club's rules for freestyle.
const CLUB_RULES_VERSION: u32 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    format: String,
    version: u32,
    #[serde(default)]
    pub title: String,
    /// These three are of the first board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) stone_limit: Option<u16>,
    #[serde(default, skip_serializing_if = "RowRule::is_freestyle")]
    pub(super) rule: RowRule,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) swap2: bool,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StepKind {
    New,
    Move,
    Edit,
    Script,
    Exit,
    Draw,
    Swap,
    AddTwo,
    Pass,
}

impl StepEntry {
    pub fn of(step: &Step<Variant>, parent: Option<StepId>) -> Self {
        let (kind, out) = match step.deed {
            Deed::New => (StepKind::New, None),
            Deed::Move | Deed::Swap => (StepKind::Move, None),
            Deed::SwapSides => (StepKind::Swap, None),
            Deed::AddTwo => (StepKind::AddTwo, None),
            Deed::Pass => (StepKind::Pass, None),
            Deed::Edit | Deed::Turn(_) => (StepKind::Edit, None),
            Deed::Script => (StepKind::Script, None),
            Deed::Draw => (StepKind::Draw, None),
            Deed::Exit(player, why) => {
                let player = player.number();
                (StepKind::Exit, Some(ExitEntry { player, why }))
            }
        };
        Self {
            parent,
            kind,
            edits: step.edits.len(),
            turn: (step.turn != step.usual_turn).then_some(step.turn.number()),
            played_on: step.played_on,
            out,
        }
    }

    /// `None` if its fields do not fit each other.
    pub fn deed(&self) -> Option<Deed> {
        Some(match (self.kind, self.edits, self.out) {
            (StepKind::New, 1.., None) => Deed::New,
            (StepKind::Move, 1.., None) => Deed::Move,
            (StepKind::Edit, 1.., None) => Deed::Edit,
            (StepKind::Script, 1.., None) => Deed::Script,
            (StepKind::Draw, 0, None) => Deed::Draw,
            (StepKind::Swap, 0, None) => Deed::SwapSides,
            (StepKind::AddTwo, 0, None) => Deed::AddTwo,
            (StepKind::Pass, 0, None) => Deed::Pass,
            (StepKind::Exit, 0, Some(out)) => Deed::Exit(Player::new(out.player)?, out.why),
            _ => return None,
        })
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
    /// `first` is the step of the game that the record starts with.
    pub(super) fn new(
        game: &Game,
        first: StepId,
        steps: Vec<StepEntry>,
        particulars: Particulars,
    ) -> Self {
        let players = game.seats.changed().map(|&(number, ref seat)| PlayerEntry {
            number,
            name: seat.name.clone(),
            colour: seat.colour.map(|colour| colour.to_string()),
            bot: seat.bot.map(u64::from),
        });
        let Variant {
            stone_limit,
            row_rule,
            has_swap2,
            ..
        } = game.history().step(first).rules;
        Self {
            format: FORMAT.into(),
            version: if has_swap2 || !row_rule.is_freestyle() {
                CLUB_RULES_VERSION
            } else if stone_limit.is_some() || game.terms.teams.is_some() {
                GROUPS_VERSION
            } else {
                VERSION
            },
            stone_limit,
            rule: row_rule,
            swap2: has_swap2,
            title: game.title.clone(),
            players: players.collect(),
            terms: particulars.terms,
            steps,
            shown: particulars.shown,
            tip: Some(particulars.tip),
            variations: particulars.variations,
            notes: particulars.notes,
            review: particulars.analyses,
            script: Vec::new(),
        }
    }

    /// A game's record without its script, which the browser stores apart.
    pub fn outline(game: &Game) -> Self {
        let history = game.history();
        let step_entry = |id| StepEntry::of(history.step(id), history.stored_parent(id));
        Self::new(
            game,
            StepId::ROOT,
            history.ids().map(step_entry).collect(),
            game.particulars(),
        )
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
        version_up_to(json, FORMAT, CLUB_RULES_VERSION).map_err(OpenError::Unreadable)?;
        from_json(json).map_err(OpenError::Unreadable)
    }
}

/// A short script has a string for each line, which is easier for a person to read.
pub(super) fn script_of(log: &Log<Variant>) -> Vec<String> {
    match &log.chunks()[..] {
        [only] => only.to_string().lines().map(String::from).collect(),
        chunks => chunks.iter().map(ToString::to_string).collect(),
    }
}
