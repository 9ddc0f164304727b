//! A game of Hex, as the shell keeps it.

use crate::hex::game::{Game, Step};
use crate::hex::{Board, Level};
use crate::web::shell::Saved;
use crate::worker::hex_cell;
use crate::{Cell, saved};

impl Saved for Game {
    fn first() -> Self {
        Self::new(&Board::default(), false, [None, Some(Level::Middle)])
    }

    fn blank(&self) -> Self {
        Self::new(
            &Board::new(self.position().board.size()).unwrap_or_default(),
            self.record.swap,
            self.record.bots,
        )
    }

    fn is_blank(&self) -> bool {
        self.history().steps().is_empty()
    }

    fn title(&self) -> &str {
        &self.record.title
    }

    fn set_title(&mut self, title: String) {
        self.record.title = title;
    }

    fn facts(&self) -> Vec<u64> {
        let board = &self.position().board;
        vec![
            board.size() as u64,
            (board.spots().len() - board.free_spots().count()) as u64,
        ]
    }

    fn to_json(&self) -> String {
        saved::write(&self.record)
    }

    fn shown(&self) -> usize {
        self.history().done().len()
    }

    fn last_step(&self) -> usize {
        self.history().steps().len()
    }

    fn last_cell(&self) -> Option<Cell> {
        Some(hex_cell(&self.position().board, self.position().last_move?))
    }

    fn is_bots_move(&self, step: usize) -> bool {
        matches!(self.history().steps()[step - 1], Step::Move(_) | Step::Swap)
            && self.record.bots[self.mover_of(step - 1) as usize].is_some()
    }
}
