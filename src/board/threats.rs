//! Where someone would win at once.

use super::{Board, Cell, NearWin, Player, Rect};
use crate::sorting;

impl Board {
    /// The free cells of `area` where someone would make a winning row, in order.
    pub(crate) fn wins_in(&self, area: Rect) -> Vec<(Cell, Player)> {
        let mut wins = Vec::new();
        self.near_wins_near(area, &mut |near_win| {
            let NearWin { player, cell, .. } = near_win;
            let would_win = || {
                self.rules
                    .is_long_enough(self.longest_row_through(player, cell))
            };
            if near_win.missing == 1 && area.contains(cell) && would_win() {
                wins.push((cell, player));
            }
        });
        sorting::distinct(wins)
    }
}
