//! Taps and strokes in Edit mode. A whole stroke is one step.

use super::{GamePage, GameShell, PlayEvent, Specifics};
use crate::app::BoardInput;
use crate::play::{Position, Rules};
use crate::{Cell, Player};

impl<S: Specifics> GamePage<S> {
    pub(super) fn edit(&mut self, shell: &mut GameShell<S>, input: BoardInput) {
        let game = shell.document();
        let brush = self.own.brush(game.rules());
        let is_blocked = |cell| {
            brush.is_some() && !S::PAINTS_OVER_STONES && game.position().owner(cell).is_some()
        };
        match input {
            BoardInput::Stroke { cells, .. } => return self.draw(shell, &cells, brush),
            BoardInput::Activate { cell, .. } if is_blocked(cell) => {
                self.own.on_play(shell, PlayEvent::StoneTapped(cell));
            }
            BoardInput::Activate { cell, is_imprecise } => {
                if self.confirm_tap(shell, cell, is_imprecise) {
                    self.draw(shell, &[cell], brush);
                }
            }
            BoardInput::Erase(cell) => self.draw(shell, &[cell], None),
            BoardInput::EndStroke | BoardInput::CancelStroke => {}
        }
        shell.end_stroke();
        shell.announce_step(self.cell_names());
    }

    /// Gives cells to a player, or frees them.
    fn draw(&mut self, shell: &mut GameShell<S>, cells: &[Cell], brush: Option<Player>) {
        let new_stones = if brush.is_some() { cells.len() } else { 0 };
        if let Some(why) = S::why_full(shell.document(), cells.len(), new_stones) {
            return shell.out.report(why);
        }
        let game = shell.library.document_mut();
        let rules = game.rules();
        for &cell in cells.iter().filter(|&&cell| rules.has_cell(cell)) {
            match brush {
                Some(player) if !S::PAINTS_OVER_STONES => _ = game.place(player, cell),
                _ if game.position().owner(cell) != brush => game.set_owner(cell, brush),
                _ => {}
            }
        }
        if game.has_edited() {
            shell.library.note_new_step(&shell.out);
            self.own.on_play(shell, PlayEvent::BoardChanged);
        }
    }
}
