//! A game of rows as a field. It is the bots' own position, which keeps each square's shapes.

use std::cmp::Reverse;

use super::{Field, SOLVER, Square};
use crate::Cell;
use crate::filotto::Variant;
use crate::filotto::bot::excerpt::{Excerpt, NearWinTracker, Participants};
use crate::filotto::bot::search::position::Position;
use crate::filotto::bot::search::shape::{Shape, Threat};
use crate::filotto::row_rule::BLACK;
use crate::puzzle::{Puzzle, Theme};

const GOMOKU_LENGTH: u64 = 5;

pub struct Rows<const SEATS: usize> {
    position: Position<SEATS>,
    rules: Variant,
}

impl<const SEATS: usize> Rows<SEATS> {
    pub fn new(puzzle: &Puzzle, rules: Variant) -> Self {
        let board = puzzle.board_after(rules, &[]);
        let mut tracker = NearWinTracker::new(rules.row_rule);
        let whole_board = Excerpt {
            patches: vec![rules.shape.area()],
            stones: board.stones_in(rules.shape.area()).collect(),
            ..tracker.excerpt(&board, puzzle.solver, Participants::default())
        };
        Self {
            position: Position::new(&whole_board),
            rules,
        }
    }

    fn by_promise(&self, mut squares: Vec<Square>, seat: usize) -> Vec<Square> {
        squares.sort_by_key(|&square| Reverse(self.position.promise(square, seat)));
        squares
    }

    /// On how many lines a stone would make at least this shape.
    fn lines_with(&self, square: Square, seat: usize, least: Shape) -> usize {
        let shapes = least as usize..=Shape::Five as usize;
        let kinds = self.position.kinds(square, seat).iter();
        kinds.filter(|kind| shapes.contains(&kind.shape())).count()
    }

    fn is_gomoku(&self) -> bool {
        self.rules.shape.win_length() == GOMOKU_LENGTH
    }
}

impl<const SEATS: usize> Field for Rows<SEATS> {
    fn square(&self, cell: Cell) -> Square {
        let square = self.position.layout.square(cell);
        square.expect("the position has the whole board")
    }

    fn cell(&self, square: Square) -> Cell {
        self.position.layout.cell(square)
    }

    fn play(&mut self, square: Square, seat: usize) {
        self.position.play(square, seat);
    }

    fn undo(&mut self) {
        self.position.undo();
    }

    fn hash(&self) -> u64 {
        self.position.hash()
    }

    fn on_ways_lacking(&mut self, seat: usize, stones: u8) -> Vec<Square> {
        let least = match stones {
            1 => Threat::Five,
            2 => Threat::Four,
            _ => Threat::Quiet,
        };
        if !self.position.has(seat, least) {
            return Vec::new();
        }
        let squares = self.position.squares_of(seat, least);
        let on_ways = squares.filter(|&square| self.lines_with(square, seat, Shape::Three) > 0);
        self.by_promise(on_ways.collect(), seat)
    }

    fn free(&mut self, seat: usize) -> Vec<Square> {
        self.by_promise(self.position.squares_of(seat, Threat::Idle).collect(), seat)
    }

    fn has_fouls(&self) -> bool {
        self.rules.row_rule.has_fouls_for(BLACK)
    }

    fn is_foul(&mut self, square: Square, seat: usize) -> bool {
        self.position.is_foul(square, seat)
    }

    fn double_threat(&mut self, square: Square) -> Option<Theme> {
        let fours = self.lines_with(square, SOLVER, Shape::Four);
        let threes = self.lines_with(square, SOLVER, Shape::OpenThree) - fours;
        let theme = match (fours, threes) {
            _ if self.lines_with(square, SOLVER, Shape::Five) > 0 => return None,
            _ if self.lines_with(square, SOLVER, Shape::OpenFour) > 0 => Theme::OpenFour,
            (2.., _) => Theme::DoubleFour,
            (1, 1..) => Theme::FourAndThree,
            // One of Black's two legal threes is not real.
            (0, 2..) if !self.position.can_foul(SOLVER) => Theme::DoubleThree,
            _ => return None,
        };
        Some(if self.is_gomoku() {
            theme
        } else {
            Theme::DoubleThreat
        })
    }

    fn series(&self, _: &[Square]) -> Theme {
        if self.is_gomoku() {
            Theme::SeriesOfFours
        } else {
            Theme::SeriesOfThreats
        }
    }
}
