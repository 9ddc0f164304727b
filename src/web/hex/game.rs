//! A game of Hex, as the shell keeps it.

use crate::Cell;
use crate::hex::game::{Game, Seats};
use crate::hex::{Board, Level};
use crate::web::shell::Saved;
use crate::worker::hex_cell;

impl Saved for Game {
    fn first() -> Self {
        Self::new(
            &Board::default(),
            false,
            Seats {
                first: None,
                second: Some(Level::Middle),
            },
        )
    }

    fn blank(&self) -> Self {
        Self::new(
            &Board::new(self.position().board.size()).unwrap_or_default(),
            self.has_swap_rule(),
            self.seats,
        )
    }

    fn is_blank(&self) -> bool {
        self.history().step_count() == 1
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn set_title(&mut self, title: String) {
        self.title = title;
    }

    fn facts(&self) -> Vec<u64> {
        let board = &self.position().board;
        vec![
            board.size() as u64,
            (board.spots().len() - board.free_spots().count()) as u64,
        ]
    }

    fn to_json(&self) -> String {
        Self::to_json(self)
    }

    fn shown(&self) -> usize {
        self.history().depth(self.history().shown())
    }

    fn last_step(&self) -> usize {
        self.history().depth(self.history().tip())
    }

    fn last_cell(&self) -> Option<Cell> {
        Some(hex_cell(&self.position().board, self.position().last_move?))
    }

    fn is_bots_move(&self, step: usize) -> bool {
        let step = self.history().step(self.history().at_depth(step));
        step.change.is_move() && self.seats.bot(step.mover).is_some()
    }
}
