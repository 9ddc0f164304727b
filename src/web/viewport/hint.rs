//! A hint on the board. Its marks are square, since stones are round and have numbers too.

use super::Frame;
use crate::protocol::{Advice, Coordinates};

impl Frame {
    /// A forced win is numbered, with the replies hollow. Otherwise the best moves are lettered.
    pub fn paint_hint(&self, advice: &Advice, players: u64) {
        if advice.winning_line.is_empty() {
            for (letter, &cell) in ('A'..).zip(&advice.moves) {
                self.paint_hint_mark(cell, &letter.to_string(), letter == 'A');
            }
        }
        for (index, &cell) in (0..).zip(&advice.winning_line) {
            self.paint_hint_mark(cell, &(index + 1).to_string(), index % players == 0);
        }
    }

    fn paint_hint_mark(&self, cell: Coordinates, sign: &str, is_filled: bool) {
        let half = (0.34 * self.camera.zoom).max(6.0);
        let at = self.camera.centre_of(cell.into());
        let accent = self.property("--accent");
        let paper = self.property("--on-accent");
        self.pen.begin_path();
        self.pen
            .rect(at.x - half, at.y - half, 2.0 * half, 2.0 * half);
        self.fill(if is_filled { &accent } else { &paper });
        self.stroke(&accent, 2.0);
        self.set_font(700, 1.15 * half);
        self.pen
            .set_fill_style_str(if is_filled { &paper } else { &accent });
        self.text(sign, at.moved(0.0, 0.07 * half));
    }
}
