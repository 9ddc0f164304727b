//! Making steps out of edits. The rules do not judge these: an editor, a script or a record may put
//! any stone anywhere.
//!
//! A step lies between `begin` and `end_step`, and exists only once it has an edit. Between steps,
//! an editor's is always begun. A record's reader uses `open_step` and `close_step` instead, which
//! make each step just as it is listed.

use super::replay::Replay;
use super::{Game, MAX_EDITS, MAX_STONES, NextEdit};
use crate::play::history::{Step as _, StepId};
use crate::play::{Deed, Edit, Placement, Position, Rules};
use crate::{Cell, Player};

impl<R: Rules> Game<R> {
    /// Makes the edits that follow one step. If none has an effect, the history stays as it is.
    pub fn begin(&mut self, deed: Deed) {
        self.next_edit = NextEdit::StartsStep(deed);
    }

    /// Whether the step that was begun last has had an edit.
    pub fn has_edited(&self) -> bool {
        self.next_edit == NextEdit::ExtendsStep
    }

    /// Starts again on an empty board.
    pub fn create(&mut self, rules: R) {
        self.clear_board(rules);
        self.record(Edit::Create(rules));
    }

    /// Returns whether the cell was free. It must be on the board.
    #[inline]
    pub fn place(&mut self, player: Player, cell: Cell) -> bool {
        let was_free = self.position.place(player, cell);
        if was_free {
            self.record(Edit::Place(player, cell));
        }
        was_free
    }

    #[inline]
    pub fn erase(&mut self, cell: Cell) {
        if let Some(player) = self.position.erase(cell) {
            self.record(Edit::Erase(player, cell));
        }
    }

    /// Does what a move does.
    pub fn put(&mut self, mover: Player, placement: Placement) {
        if let Some(lifted) = placement.lifted {
            self.erase(lifted);
        }
        self.place(mover, placement.cell);
    }

    /// Gives a cell to a player, whoever has it, or else frees it.
    pub fn set_owner(&mut self, cell: Cell, owner: Option<Player>) {
        self.erase(cell);
        if let Some(owner) = owner {
            self.place(owner, cell);
        }
    }

    /// Adds an edit that has just been made on the board to the history.
    #[inline]
    pub(super) fn record(&mut self, edit: Edit<R>) {
        if let NextEdit::StartsStep(deed) = self.next_edit {
            self.open_step(deed);
        }
        self.replay.note(self.log.edit_count(), &edit);
        self.log.push(edit);
        self.history.shown_step_mut().add(edit);
    }

    /// Adds a step now, whether or not it gets an edit.
    pub fn open_step(&mut self, deed: Deed) {
        let step = self.shown().child(deed, self.log.edit_count());
        self.history.push(step);
        self.next_edit = NextEdit::ExtendsStep;
    }

    /// Ends the step that is being made, and keeps it even if it repeats another, as a record may ask.
    pub fn close_step(&mut self) {
        let step = self.history.shown_step_mut();
        step.close(&self.position, self.log.range(step.edits.clone()));
        self.begin(Deed::Edit);
    }

    /// Ends the step that is being made, if any. If it only repeats another, that one is shown instead.
    pub fn end_step(&mut self) {
        if self.has_edited() {
            self.close_step();
            if let Some(original) = self.step_repeated_by_shown() {
                self.drop_newest_step();
                self.history.show(original);
                self.replay = Replay::at(self.path_to_shown(0));
            }
        }
        self.begin(Deed::Edit);
    }

    fn step_repeated_by_shown(&self) -> Option<StepId> {
        let shown = self.history.shown();
        let parent = self.history.parent(shown)?;
        // A script that makes its own board ends the same way each time that it runs.
        let starts_afresh = matches!(self.edits_of(shown).next(), Some(Edit::Create(_)));
        if starts_afresh && self.history.step(parent).fingerprint() == self.shown().fingerprint() {
            return Some(parent);
        }
        self.history.twin_of_shown()
    }

    /// Whether the step that is being made is the game's first, which cannot be abandoned.
    pub fn is_making_first_step(&self) -> bool {
        self.has_edited() && self.history.shown() == StepId::ROOT
    }

    /// Takes back the step that is being made, and leaves no trace of it.
    pub fn abandon_step(&mut self) {
        if self.has_edited() && !self.is_making_first_step() {
            self.drop_newest_step();
            // Its edits are gone, so the board is built again instead of undoing them.
            self.replay = Replay::default();
            self.begin(Deed::Edit);
            self.show(self.history.shown());
        }
    }

    fn drop_newest_step(&mut self) {
        self.log.truncate(self.shown().edits.start);
        self.history.pop();
    }

    /// Whether so many more edits, and so many more stones, keep it within the limits. A game that
    /// is past them could be saved but not opened again.
    pub fn has_room_for(&self, edits: usize, stones: u64) -> bool {
        self.log.edit_count() + edits <= MAX_EDITS
            && self.shown().stone_count + stones <= MAX_STONES
    }
}
