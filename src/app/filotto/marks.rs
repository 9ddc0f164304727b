//! Whose row a free cell would make. A bad cell is shown as the marks of the players who want it.

use crate::sorting;
use crate::{Board, Cell, Player, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellMark {
    pub cell: Cell,
    pub player: Player,
    /// The watched player's marks are filled, and the others' are hollow.
    pub is_filled: bool,
}

impl CellMark {
    /// From some of a player's good and bad cells. They come in order of their cells.
    pub fn of(board: &Board, watched: Player, good: &[Cell], bad: &[Cell]) -> Vec<Self> {
        let mark = |cell, player| Self {
            cell,
            player,
            is_filled: player == watched,
        };
        let mut marks: Vec<Self> = good.iter().map(|&cell| mark(cell, watched)).collect();
        for &cell in bad {
            let others = players_who_want(board, cell).filter(|&player| player != watched);
            marks.extend(others.map(|player| mark(cell, player)));
        }
        sorting::sort_by_key(&mut marks, |mark| (mark.cell, mark.player));
        marks
    }

    pub fn all_in(board: &Board, watched: Player, area: Rect) -> Vec<Self> {
        let good: Vec<Cell> = board.good_cells_in(watched, area).collect();
        let bad: Vec<Cell> = board.bad_cells_in(watched, area).collect();
        Self::of(board, watched, &good, &bad)
    }
}

/// A row through a cell has a stone next to it, so only its neighbours' owners need to be asked.
fn players_who_want(board: &Board, cell: Cell) -> impl Iterator<Item = Player> {
    let neighbours = board.stones_in(Rect::from(cell).widened(1));
    let owners = sorting::distinct(neighbours.map(|(_, owner)| owner));
    let is_good_for =
        move |&player: &Player| board.good_cells_in(player, cell.into()).next().is_some();
    owners.into_iter().filter(is_good_for)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn each_player_has_a_mark_on_exactly_their_good_cells() {
        let rules = Rules::new(20, 5, 4).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let mut board = Board::new(rules);
        for _ in 0..300 {
            let player = rules.player(random.u64(1..=5)).unwrap();
            board
                .place(player, Cell::new(random.u64(..20), random.u64(..20)))
                .unwrap();
        }
        let marks = CellMark::all_in(&board, Player::FIRST, rules.area());
        for player in (1..=5).filter_map(Player::new) {
            let own = marks.iter().filter(|mark| mark.player == player);
            let cells: Vec<Cell> = own.map(|mark| mark.cell).collect();
            assert!(cells.len() > 10);
            assert_eq!(cells, Vec::from_iter(board.good_cells(player)));
        }
        assert!(
            marks
                .iter()
                .all(|mark| mark.is_filled == (mark.player == Player::FIRST))
        );
    }
}
