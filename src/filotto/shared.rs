//! The record of a game that goes to someone else. It is made from the log, with no board, so that a
//! large game is as quick to share as to save.

use std::collections::HashSet;

use super::Game;
use super::record::{Record, StepEntry, script_of};
use crate::play::history::{Scope, Selection, Variations};
use crate::play::{Deed, Edit, Log, Rules, Teams};

impl Record {
    pub fn shared(game: &Game, scope: Scope) -> Self {
        let history = game.history();
        let selection = game.selection(scope);
        let mut record =
            if scope == Scope::Shown && selection.steps().any(|id| game.removes_stones(id)) {
                without_removed_stones(game)
            } else if selection.steps().count() < history.step_count() {
                selected(game, &selection, |_| true)
            } else {
                Self::of(game)
            };
        // Names carry over from game to game, even those of seats that this one does not have.
        let seats = match scope {
            Scope::Shown => history.shown_step().rules.players(),
            Scope::History => selection
                .steps()
                .map(|id| history.step(id).rules.players())
                .fold(1, u64::max),
        };
        let seats = seats.max(game.terms.teams.as_ref().map_or(0, Teams::seat_count));
        record.players.retain(|player| player.number <= seats);
        record
    }
}

/// The way to the shown step, with only the edits that made its board and its stones.
fn without_removed_stones(game: &Game) -> Record {
    let history = game.history();
    let mut is_kept = vec![false; game.log().edit_count()];
    let mut erased = HashSet::new();
    let mut steps = Vec::new();
    let mut has_later_edit = false;
    let mut are_exits_undone = false;
    for id in history.back_from(history.shown()) {
        let step = history.step(id);
        let creation = game.log().last_creation_in(step.edits.clone());
        for index in (creation.unwrap_or(step.edits.start)..step.edits.end).rev() {
            match game.log().get(index) {
                Edit::Create(_) => is_kept[index] = true,
                Edit::Place(_, cell) => is_kept[index] = !erased.remove(&cell),
                Edit::Erase(_, cell) => _ = erased.insert(cell),
            }
        }
        // The edit that reopened a game may be left out, and so the ending that it undid must be.
        are_exits_undone |= has_later_edit && step.standings.is_decided();
        let is_wanted = match step.deed {
            Deed::Exit(..) => !are_exits_undone,
            Deed::Draw => !has_later_edit,
            Deed::SwapSides | Deed::AddTwo | Deed::Pass => true,
            _ => is_kept[step.edits.clone()].contains(&true),
        };
        if is_wanted {
            steps.push(id);
        }
        has_later_edit |= !step.deed.is_play();
        if creation.is_some() {
            break;
        }
    }
    steps.reverse();

    let mut record = selected(game, &Selection(steps), |index| is_kept[index]);
    // Without those stones, the game as played may not end where it did.
    record.variations = Variations::default();
    // The turn no longer follows from the last stone, and the shown step may be gone.
    let shown = history.shown_step();
    let last = &mut record.steps[record.shown.0];
    last.turn = shown
        .standings
        .is_playing(shown.turn)
        .then_some(shown.turn.number());
    last.played_on = shown.played_on;
    record
}

/// With those of the steps' edits that are kept, by their indices in the log.
fn selected(game: &Game, selection: &Selection, is_kept: impl Fn(usize) -> bool) -> Record {
    let history = game.history();
    let mut steps = Vec::new();
    let mut log = Log::default();
    for (number, id) in selection.steps().enumerate() {
        let step = history.step(id);
        let parent = history
            .parent(id)
            .map(|parent| selection.nearest_in_copy(history, parent));
        let stored_parent = parent.filter(|parent| parent.0 + 1 < number);
        let start = log.edit_count();
        for index in step.edits.clone().filter(|&index| is_kept(index)) {
            log.push(game.log().get(index));
        }
        steps.push(StepEntry {
            edits: log.edit_count() - start,
            ..StepEntry::of(step, stored_parent)
        });
    }
    let first = selection.steps().next().unwrap_or_default();
    let mut record = Record::new(game, first, steps, game.particulars_of(selection));
    record.script = script_of(&log);
    record
}
