//! Taps and strokes in Edit mode and in Inspect mode.

use super::{Shell, Study};
use crate::app::BoardInput;
use crate::app::game::{CellNames, Mode, Specifics};
use crate::filotto::Game;
use crate::play::{MAX_EDITS, MAX_STONES, Rules};
use crate::text::{self, grouped};
use crate::{Cell, Player};

pub(super) fn why_no_room_for(game: &Game, edits: usize, new_stones: usize) -> Option<String> {
    let has_room = game.has_room_for(edits, new_stones as u64);
    (!has_room).then(|| text::game_is_full(grouped(MAX_STONES), grouped(MAX_EDITS as u64)))
}

impl Study {
    pub(super) fn on_board(&mut self, shell: &mut Shell, input: BoardInput, names: CellNames) {
        if !matches!(
            input,
            BoardInput::Stroke {
                is_first: false,
                ..
            }
        ) {
            shell.end_stroke();
        }
        let brush = self.settings.brush_under(shell.document().shape());
        let has_stone = |cell| shell.document().board().owner(cell).is_some();
        match (self.mode(shell), input) {
            (Mode::Inspect, BoardInput::Activate { cell, .. }) => {
                self.inspector
                    .select(Some(cell).filter(|&cell| has_stone(cell)));
                self.put_cursor(shell, cell, names);
            }
            (Mode::Edit, BoardInput::Activate { cell, .. })
                if brush.is_some() && has_stone(cell) =>
            {
                self.toggle_selection(shell, cell);
            }
            (Mode::Edit, BoardInput::Activate { cell, is_imprecise }) => {
                if shell.confirm_tap_on(cell, is_imprecise, names) {
                    self.draw(shell, &[cell], brush);
                }
            }
            (Mode::Edit, BoardInput::Stroke { cells, .. }) => {
                return self.draw(shell, &cells, brush);
            }
            (Mode::Edit, BoardInput::Erase(cell)) => self.draw(shell, &[cell], None),
            _ => {}
        }
        shell.end_stroke();
        if self.mode(shell) == Mode::Edit {
            shell.announce_step(names);
        }
    }

    pub(super) fn toggle_selection(&mut self, shell: &mut Shell, stone: Cell) {
        let was_selected = self.inspector.selected() == Some(stone);
        self.inspector.select((!was_selected).then_some(stone));
        if shell.pointer.cursor() != Some(stone) {
            shell.pointer.hide_cursor();
        }
    }

    /// Places `brush`'s stones on those cells that are free, or erases.
    fn draw(&mut self, shell: &mut Shell, cells: &[Cell], brush: Option<Player>) {
        let new_stones = if brush.is_some() { cells.len() } else { 0 };
        if let Some(why) = why_no_room_for(shell.document(), cells.len(), new_stones) {
            return shell.out.report(why);
        }
        let game = shell.library.document_mut();
        let rules = game.rules();
        for &cell in cells.iter().filter(|&&cell| rules.has_cell(cell)) {
            match brush {
                Some(player) => _ = game.place(player, cell),
                None => game.erase(cell),
            }
        }
        if game.has_edited() {
            shell.library.note_new_step(&shell.out);
            self.on_board_changed(shell);
        }
    }
}
