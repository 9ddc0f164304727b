//! A game of Hex as JSON. See `docs/reference/formats.md`.

use serde::{Deserialize, Serialize};

use super::change::{Change, Place, cell_of, place_of};
use super::{Game, Hex, Level, Side};
use crate::Player;
use crate::play::analysis::SavedAnalyses;
use crate::play::history::record::{
    GROUPS_VERSION, Unreadable, VERSION, check_name, from_json, to_json, version_up_to,
};
use crate::play::history::{
    LinearHistory, Notes, Scope, Selection, StepId, StoredTree, Variations,
};
use crate::play::{Deed, MAX_MEMBERS, Move, Particulars, Rules, Terms};

pub const FORMAT: &str = "filotto-hex";

#[derive(Serialize, Deserialize)]
pub struct Record {
    format: String,
    version: u32,
    #[serde(default)]
    title: String,
    size: u64,
    #[serde(default)]
    swap: bool,
    #[serde(default)]
    players: Vec<PlayerEntry>,
    #[serde(default, skip_serializing_if = "Terms::is_plain")]
    terms: Terms,
    history: StoredTree<Change>,
    #[serde(default, skip_serializing_if = "Variations::is_empty")]
    variations: Variations,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    notes: Notes,
    #[serde(default, skip_serializing_if = "SavedAnalyses::is_empty")]
    pub review: SavedAnalyses,
}

#[derive(Default, Serialize, Deserialize)]
struct PlayerEntry {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    bot: Option<Level>,
}

#[derive(Deserialize)]
struct RecordVersion1 {
    #[serde(default)]
    title: String,
    size: u64,
    #[serde(default)]
    swap: bool,
    #[serde(default)]
    bots: [Option<Level>; 2],
    history: LinearHistory<Change>,
}

impl From<RecordVersion1> for Record {
    fn from(old: RecordVersion1) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            title: old.title,
            size: old.size,
            swap: old.swap,
            players: old
                .bots
                .map(|bot| PlayerEntry {
                    bot,
                    ..PlayerEntry::default()
                })
                .into(),
            terms: Terms::default(),
            history: old.history.into(),
            variations: Variations::default(),
            notes: Notes::default(),
            review: SavedAnalyses::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenError {
    Unreadable(Unreadable),
    Size(u64),
    /// The number of a step that cannot be made, from 1.
    Step(usize),
    History,
}

impl Record {
    /// Each step but the first comes with its parent.
    fn new(game: &Game, steps: Vec<(StepId, Change)>, particulars: Particulars) -> Self {
        let player_entry = |seat| PlayerEntry {
            name: game.seats.name(seat).into(),
            bot: game.seats.bot(seat).and_then(Level::numbered),
        };
        Self {
            format: FORMAT.into(),
            version: if game.terms.teams.is_some() {
                GROUPS_VERSION
            } else {
                VERSION
            },
            title: game.title.clone(),
            size: game.rules().size(),
            swap: game.rules().has_swap_rule,
            players: (1..=game.seat_count()).map(player_entry).collect(),
            terms: particulars.terms,
            history: StoredTree::new(steps, particulars.shown, particulars.tip),
            variations: particulars.variations,
            notes: particulars.notes,
            review: particulars.analyses,
        }
    }

    pub fn of(game: &Game) -> Self {
        let everything = Selection(game.history().ids().collect());
        Self::new(game, steps_of(game, &everything, 1), game.particulars())
    }

    /// What goes to someone else.
    pub fn shared(game: &Game, scope: Scope) -> Self {
        let selection = game.selection(scope);
        if scope == Scope::Shown && selection.steps().any(|id| game.removes_stones(id)) {
            Self::without_removed_stones(game)
        } else if selection.steps().count() < game.history().step_count() {
            Self::new(
                game,
                steps_of(game, &selection, 1),
                game.particulars_of(&selection),
            )
        } else {
            Self::of(game)
        }
    }

    /// The position after the last removal is set up, and the way to the shown step follows. A
    /// removal is an edit, so its turn is the one that setting its stones up gives.
    fn without_removed_stones(game: &Game) -> Self {
        let line = game.history().line_to(game.history().shown());
        let last_removal = line.iter().rposition(|&id| game.removes_stones(id));
        let (earlier, later) = line.split_at(last_removal.unwrap_or(0) + 1);
        let removal = earlier[earlier.len() - 1];
        let mut at_removal = game.clone();
        at_removal.go_to(removal);
        let board = at_removal.position();

        let mut steps = Vec::new();
        let mut selection = Selection(vec![StepId::ROOT]);
        for side in Side::BOTH {
            if board.stones_of(side).next().is_some() {
                let cells = board.stones_of(side).map(|spot| board.cell_of(spot));
                let edit = Change::Edit {
                    side: Some(side),
                    cells: cells.map(place_of).collect(),
                };
                steps.push((StepId(steps.len()), edit));
                selection.0.push(removal);
            }
        }
        let set_up = selection.0.len();
        selection.0.extend(later);
        steps.extend(steps_of(game, &selection, set_up));
        Self::new(game, steps, game.particulars_of(&selection))
    }

    pub fn to_json(&self) -> String {
        to_json(self)
    }

    fn from_json(json: &str) -> Result<Self, Unreadable> {
        match version_up_to(json, FORMAT, GROUPS_VERSION)? {
            1 => from_json::<RecordVersion1>(json).map(Self::from),
            _ => from_json(json),
        }
    }
}

/// The selection's steps from its `first` on, each with its parent's number in the copy.
fn steps_of(game: &Game, selection: &Selection, first: usize) -> Vec<(StepId, Change)> {
    let history = game.history();
    let stored = |id| {
        let parent = selection.nearest_in_copy(history, history.parent(id).unwrap_or_default());
        (parent, Change::of(history.step(id).deed, game.edits_of(id)))
    };
    selection.steps().skip(first).map(stored).collect()
}

/// Replays every step, which is also how a record is checked.
pub fn load(json: &str) -> Result<Game, OpenError> {
    let record = Record::from_json(json).map_err(OpenError::Unreadable)?;
    if !record.history.is_sound() {
        return Err(OpenError::History);
    }
    let rules = Hex::new(record.size, record.swap).ok_or(OpenError::Size(record.size))?;
    let mut game = Game::new(rules, Terms::default());
    game.title = record.title;
    for (number, player) in (1..=MAX_MEMBERS).zip(record.players) {
        check_name(&player.name).map_err(OpenError::Unreadable)?;
        let seat = game.seats.seat_mut(number);
        seat.name = player.name;
        seat.bot = player.bot.map(Level::number);
    }
    for (number, (parent, change)) in (1..).zip(record.history.steps()) {
        game.go_to(parent);
        replay(&mut game, change).ok_or(OpenError::Step(number))?;
        game.close_step();
    }
    if !record.notes.is_sound(game.history().step_count()) {
        return Err(OpenError::History);
    }
    game.restore(Particulars {
        shown: record.history.shown,
        tip: record.history.tip,
        variations: record.variations,
        terms: record.terms,
        notes: record.notes,
        analyses: record.review,
    });
    game.settle(usize::MAX);
    Ok(game)
}

/// Opens a step and makes its edits. `None` if it cannot be made.
fn replay(game: &mut Game, change: &Change) -> Option<()> {
    match *change {
        Change::Start => return None,
        Change::Move(place) => replay_move(game, Deed::Move, cell_of(place)?.into())?,
        Change::Swap => replay_move(game, Deed::Swap, Move::Swap)?,
        Change::Edit { side, ref cells } => replay_edit(game, side.map(Side::player), cells)?,
        Change::Turn(side) => game.open_step(Deed::Turn(side.player())),
        Change::Out { side, .. } if !game.standings().may_go_out(side.player()) => return None,
        Change::Out { side, why } => game.open_step(Deed::Exit(side.player(), why)),
        Change::SwapSides => game.open_step(Deed::SwapSides),
        Change::Draw => game.open_step(Deed::Draw),
    }
    Some(())
}

fn replay_move(game: &mut Game, deed: Deed, made: Move) -> Option<()> {
    let situation = game.situation();
    let placement = game
        .rules()
        .placement(game.position(), &situation, made)
        .ok()?;
    game.open_step(deed);
    game.put(situation.mover, placement);
    Some(())
}

fn replay_edit(game: &mut Game, owner: Option<Player>, places: &[Place]) -> Option<()> {
    game.open_step(Deed::Edit);
    for &place in places {
        let cell = cell_of(place).filter(|&cell| game.rules().has_cell(cell))?;
        // Even a free cell is logged as erased, so that the step is written as it was read.
        if owner.is_none() {
            game.place(Player::FIRST, cell);
        }
        game.set_owner(cell, owner);
    }
    Some(())
}

#[cfg(test)]
mod tests;
