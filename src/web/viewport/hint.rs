//! A hint on the board. Its marks are square and lettered, since stones are round and numbered.

use super::Frame;
use crate::Cell;
use crate::worker::protocol::Advice;

impl Frame {
    /// It shows a forced win in order, with the replies hollow, or else the best moves.
    pub fn paint_hint(&self, advice: &Advice, players: u64) {
        let is_a_line = !advice.winning_line.is_empty();
        let moves = if is_a_line {
            &advice.winning_line
        } else {
            &advice.moves
        };
        let letters = ('A'..='Z').chain('a'..='z');
        // A swap has no cell, and takes no letter.
        let cells = (0..)
            .zip(moves)
            .filter_map(|(index, advised)| Some((index, advised.cell()?)));
        for (letter, (index, cell)) in letters.zip(cells) {
            let is_filled = if is_a_line {
                index % players == 0
            } else {
                letter == 'A'
            };
            self.paint_hint_mark(cell, &letter.to_string(), is_filled);
        }
    }

    pub fn paint_hint_mark(&self, cell: Cell, sign: &str, is_filled: bool) {
        let half = (0.34 * self.camera.zoom).max(6.0);
        let at = self.camera.centre_of(cell);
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
