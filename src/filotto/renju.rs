//! Renju's fouls, by their plain definition. Only Black can make one.

use crate::sorting::distinct;
use crate::{Board, Cell, Player};

const FIVE: usize = 5;
/// A step to the right and a step up.
type Direction = (i64, i64);
const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
/// A foul has a black stone on one of its lines, with at most one cell between.
const REACH_OF_A_FOUL: i64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

/// The free cells where a black stone would be a foul, in order, each with its foul.
pub fn forbidden_cells(board: &Board, black: Player) -> Vec<(Cell, Foul)> {
    let trial = Trial::new(board, black);
    let mut candidates = Vec::new();
    for stone in board.stones(black) {
        for direction in DIRECTIONS {
            candidates.extend(trial.free_cells_near(stone, direction, REACH_OF_A_FOUL));
        }
    }
    let with_foul = |cell| Some((cell, foul_at(board, black, cell)?));
    distinct(candidates)
        .into_iter()
        .filter_map(with_foul)
        .collect()
}

/// Of a black stone on the cell, whether or not it is there.
pub fn foul_at(board: &Board, black: Player, cell: Cell) -> Option<Foul> {
    Trial::new(board, black).with_stone(cell, |trial| trial.foul_of(cell))
}

/// A board, with the black stones that are being tried on it.
struct Trial<'a> {
    board: &'a Board,
    black: Player,
    added: Vec<Cell>,
}

impl<'a> Trial<'a> {
    fn new(board: &'a Board, black: Player) -> Self {
        Self {
            board,
            black,
            added: Vec::new(),
        }
    }

    fn with_stone<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.added.push(cell);
        let found = look(self);
        self.added.pop();
        found
    }

    /// Of a stone that is there. A five wins, whatever else the stone makes.
    fn foul_of(&mut self, stone: Cell) -> Option<Foul> {
        if self.makes_five(stone) {
            return None;
        }
        if DIRECTIONS
            .iter()
            .any(|&direction| self.run(stone, direction) > FIVE)
        {
            return Some(Foul::Overline);
        }
        let fours: usize = DIRECTIONS
            .iter()
            .map(|&direction| self.fours(stone, direction))
            .sum();
        if fours > 1 {
            return Some(Foul::DoubleFour);
        }
        let threes = DIRECTIONS
            .iter()
            .filter(|&&direction| self.has_real_three(stone, direction));
        (threes.count() > 1).then_some(Foul::DoubleThree)
    }

    fn makes_five(&self, stone: Cell) -> bool {
        DIRECTIONS
            .iter()
            .any(|&direction| self.run(stone, direction) == FIVE)
    }

    /// One line can hold two, as X.XXX.X does. A straight four counts once.
    fn fours(&mut self, stone: Cell, direction: Direction) -> usize {
        if self.is_straight_four(stone, direction) {
            return 1;
        }
        self.ways_to_five(stone, direction)
    }

    /// A run of four that makes an exact five at either end.
    fn is_straight_four(&mut self, stone: Cell, direction: Direction) -> bool {
        self.run(stone, direction) == FIVE - 1 && self.ways_to_five(stone, direction) == 2
    }

    /// How many free cells would make an exact five that holds the stone.
    fn ways_to_five(&mut self, stone: Cell, direction: Direction) -> usize {
        let cells = self.free_cells_near(stone, direction, FIVE as i64 - 1);
        let makes_five =
            |&cell: &Cell| self.with_stone(cell, |trial| trial.run(stone, direction) == FIVE);
        cells.into_iter().filter(makes_five).count()
    }

    /// Whether Black could go on to a straight four, by a move that is neither a five nor a foul.
    fn has_real_three(&mut self, stone: Cell, direction: Direction) -> bool {
        // The next stone must make the four, and not merely stand near one.
        if self.run(stone, direction) >= FIVE - 1 {
            return false;
        }
        let cells = self.free_cells_near(stone, direction, FIVE as i64 - 2);
        cells.into_iter().any(|next| {
            self.with_stone(next, |trial| {
                trial.is_straight_four(stone, direction)
                    && !trial.makes_five(next)
                    && trial.foul_of(next).is_none()
            })
        })
    }

    /// The length of the unbroken black line through a stone.
    fn run(&self, stone: Cell, direction: Direction) -> usize {
        let beyond = |sign: i64| {
            let cells = (1..).map_while(|steps| self.cell_from(stone, direction, sign * steps));
            cells
                .take_while(|&cell| self.owner(cell) == Some(self.black))
                .count()
        };
        beyond(-1) + 1 + beyond(1)
    }

    fn free_cells_near(&self, stone: Cell, direction: Direction, reach: i64) -> Vec<Cell> {
        let cells = (-reach..=reach).filter_map(|steps| self.cell_from(stone, direction, steps));
        cells.filter(|&cell| self.owner(cell).is_none()).collect()
    }

    /// `None` off the board.
    fn cell_from(&self, cell: Cell, (right, up): Direction, steps: i64) -> Option<Cell> {
        let x = cell.x.checked_add_signed(right * steps)?;
        let y = cell.y.checked_add_signed(up * steps)?;
        self.board.rules().cell(x, y).ok()
    }

    fn owner(&self, cell: Cell) -> Option<Player> {
        if self.added.contains(&cell) {
            return Some(self.black);
        }
        self.board.owner(cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    fn cells(text: &str) -> Vec<Cell> {
        let cell = |word: &str| {
            let (x, y) = word.split_once(',').unwrap();
            Cell::new(x.parse().unwrap(), y.parse().unwrap())
        };
        text.split_whitespace().map(cell).collect()
    }

    fn fouls(black: &str, white: &str) -> Vec<(Cell, Foul)> {
        let rules = Rules::new(15, 2, 5).unwrap();
        let mut board = Board::new(rules);
        for (number, stones) in [(1, black), (2, white)] {
            for cell in cells(stones) {
                board.place(rules.player(number).unwrap(), cell).unwrap();
            }
        }
        forbidden_cells(&board, Player::FIRST)
    }

    #[test]
    fn the_generated_positions_have_their_forbidden_cells() {
        let table = include_str!("../../tests/cases/renju-fouls.tsv");
        assert_eq!(table.lines().count(), 401);
        for line in table.lines().skip(1) {
            let [black, white, forbidden] = Vec::from_iter(line.split('\t'))[..] else {
                panic!("{line}");
            };
            let found = fouls(black, white).into_iter().map(|(cell, _)| cell);
            assert_eq!(distinct(found), distinct(cells(forbidden)), "{line}");
        }
    }

    #[test]
    fn each_foul_has_its_name_and_a_five_is_none() {
        for (black, expected) in [
            ("4,7 5,7 6,7 8,7 9,7", Some(Foul::Overline)),
            ("4,7 6,7 8,7 10,7", Some(Foul::DoubleFour)),
            ("5,7 6,7 7,5 7,6", Some(Foul::DoubleThree)),
            ("4,7 5,7 6,7 7,5 7,6", None),
            ("3,7 4,7 5,7 6,7 7,4 7,5 7,6 7,8 7,9", None),
        ] {
            let at_centre = fouls(black, "")
                .into_iter()
                .find(|&(cell, _)| cell == Cell::new(7, 7));
            assert_eq!(at_centre.map(|(_, foul)| foul), expected, "{black}");
        }
    }

    #[test]
    fn a_three_that_goes_on_only_by_a_five_is_not_real() {
        let found = fouls("8,10 8,12 9,11 9,12 11,10 11,12 12,12", "");
        assert!(found.iter().all(|&(cell, _)| cell != Cell::new(11, 13)));
    }
}
