//! A hint on the board. Its marks are square and lettered, since stones are round and numbered.

use super::Frame;
use crate::worker::protocol::{Advice, Coordinates};

impl Frame {
    /// It shows a forced win in order, with the replies hollow, or else the best moves.
    pub fn paint_hint(&self, advice: &Advice, players: u64) {
        let is_a_line = !advice.winning_line.is_empty();
        let cells = if is_a_line {
            &advice.winning_line
        } else {
            &advice.moves
        };
        let letters = ('A'..='Z').chain('a'..='z');
        for (index, (letter, &cell)) in (0..).zip(letters.zip(cells)) {
            let is_filled = if is_a_line {
                index % players == 0
            } else {
                index == 0
            };
            self.paint_hint_mark(cell, &letter.to_string(), is_filled);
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
