//! When two puzzles are the same: turned, mirrored, shifted, or with the colours exchanged.

use super::{Puzzle, Setting};
use crate::Cell;
use crate::hex::Side;
use crate::play::history::Fingerprint;

impl Puzzle {
    /// The same for every puzzle with these stones, under any rule and for any goal.
    pub fn shape(&self) -> Fingerprint {
        let images = self
            .symmetries()
            .into_iter()
            .map(|symmetry| self.image_under(symmetry));
        images.min().unwrap_or_default()
    }

    /// Each says whether x and y are exchanged, and whether each is then reversed.
    fn symmetries(&self) -> Vec<[bool; 3]> {
        match self.setting {
            Setting::Rows(_) => {
                Vec::from_iter((0..8).map(|bits| [4, 2, 1].map(|bit| bits & bit != 0)))
            }
            // The second side's game is the first's, with rows for columns.
            Setting::Hex(_) => {
                let is_second = Side::of(self.solver) == Side::Second;
                vec![[is_second, false, false], [is_second, true, true]]
            }
        }
    }

    fn image_under(&self, [is_transposed, reverses_x, reverses_y]: [bool; 3]) -> Fingerprint {
        let (size, players) = (self.setting.size(), self.setting.players());
        let moved = |cell: Cell| {
            let (x, y) = if is_transposed {
                (cell.y, cell.x)
            } else {
                (cell.x, cell.y)
            };
            let reversed_if = |reverses, line| if reverses { size - 1 - line } else { line };
            Cell::new(reversed_if(reverses_x, x), reversed_if(reverses_y, y))
        };
        let cells = Vec::from_iter(self.stones.iter().map(|&(_, cell)| moved(cell)));
        let (origin, board) = match self.setting {
            Setting::Hex(_) => (Cell::default(), size),
            Setting::Rows(_) => {
                let least = |line: fn(&Cell) -> u64| cells.iter().map(line).min().unwrap_or(0);
                (Cell::new(least(|cell| cell.x), least(|cell| cell.y)), 0)
            }
        };
        // A sum does not depend on the stones' order.
        let mut sum: u64 = 0;
        for (&(player, _), cell) in self.stones.iter().zip(&cells) {
            let seat = (player.number() + players - self.solver.number()) % players;
            let stone = Fingerprint::default()
                .with(seat)
                .with(cell.x - origin.x)
                .with(cell.y - origin.y);
            sum = sum.wrapping_add(stone.number());
        }
        Fingerprint::default().with(players).with(board).with(sum)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(code: &str) -> Fingerprint {
        code.parse::<Puzzle>().unwrap().shape()
    }

    #[test]
    fn a_turned_shifted_or_recoloured_puzzle_is_the_same() {
        let original = shape("freestyle.15.2.5-win1-1-aaabbd-cc");
        assert_eq!(original, shape("freestyle.15.2.5-win1-1-aabadb-cc"));
        assert_eq!(original, shape("exact.15.2.5-win2-2-ff-hdhegg"));
        assert_ne!(original, shape("freestyle.15.2.5-win1-2-aaabbd-cc"));
        assert_ne!(original, shape("freestyle.15.2.5-win1-1-aaabbe-cc"));
    }

    #[test]
    fn hex_has_only_its_own_symmetries() {
        let original = shape("hex.5-win1-1-ab-cd");
        assert_eq!(original, shape("hex.5-win1-1-ed-cb"));
        assert_eq!(original, shape("hex.5-win1-2-dc-ba"));
        assert_ne!(original, shape("hex.5-win1-1-ba-dc"));
        assert_ne!(original, shape("hex.5-win1-1-bb-dd"));
    }
}
