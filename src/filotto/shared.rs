//! The record of a game that goes to someone else. It is made from the log, with no board, so that a
//! large game is as quick to share as to save.

use std::collections::HashSet;

use super::record::{Record, StepEntry, script_of};
use super::{Edit, Game, Log, StepKind};
use crate::play::analysis::SavedAnalyses;
use crate::play::history::{Scope, Selection, StepId};

impl Record {
    pub fn shared(game: &Game, scope: Scope) -> Self {
        let history = game.history();
        let selection = Selection::of(history, scope, game.notes.steps_brought);
        let mut record =
            if scope == Scope::Shown && selection.steps().any(|id| removes_stones(game, id)) {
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
        record.players.retain(|player| player.number <= seats);
        record
    }
}

/// Whether a step that was made here erases a stone, or starts another board.
fn removes_stones(game: &Game, id: StepId) -> bool {
    let mut edits = game.history().step(id).edits.clone();
    let removes = |index| index > 0 && !matches!(game.log().get(index), Edit::Place(..));
    id.0 >= game.notes.steps_brought && edits.any(removes)
}

/// The way to the shown step, with only the edits that made its board and its stones.
fn without_removed_stones(game: &Game) -> Record {
    let history = game.history();
    let mut is_kept = vec![false; game.log().len()];
    let mut erased = HashSet::new();
    let mut steps = Vec::new();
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
        if step.kind == StepKind::Exit || is_kept[step.edits.clone()].contains(&true) {
            steps.push(id);
        }
        if creation.is_some() {
            break;
        }
    }
    steps.reverse();

    let mut record = selected(game, &Selection(steps), |index| is_kept[index]);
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

/// With those of the steps' edits that are kept, by their indices in the log. The review is left
/// out, since its searches tell of the other steps.
fn selected(game: &Game, selection: &Selection, is_kept: impl Fn(usize) -> bool) -> Record {
    let history = game.history();
    let mut record = Record::outline(game);
    let mut log = Log::default();
    record.steps.clear();
    for (number, id) in selection.steps().enumerate() {
        let step = history.step(id);
        let parent = history
            .parent(id)
            .map(|parent| selection.nearest_in_copy(history, parent));
        let stored_parent = parent.filter(|parent| parent.0 + 1 < number);
        let start = log.len();
        for index in step.edits.clone().filter(|&index| is_kept(index)) {
            log.push(game.log().get(index));
        }
        record.steps.push(StepEntry {
            edits: log.len() - start,
            ..StepEntry::of(step, stored_parent)
        });
    }
    record.script = script_of(&log);
    record.shown = selection.nearest_in_copy(history, history.shown());
    record.tip = Some(selection.nearest_in_copy(history, history.tip()));
    record.variations = record.variations.selected(selection);
    record.notes = record.notes.selected(selection);
    record.review = SavedAnalyses::default();
    record.terms.select(selection);
    record
}
