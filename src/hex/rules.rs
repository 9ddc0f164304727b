//! The rules of Hex. The first side is player 1, and the second is player 2.

use std::fmt;

use super::change::Change;
use super::{Board, Level, MAX_SIZE, Side, Spot, SwapRule};
use crate::play::history::Fingerprint;
use crate::play::history::record::to_json;
use crate::play::{self, Deed, Edit, Illegal, Move, Placement, Point, Rules, Situation};
use crate::{Cell, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hex {
    size: u8,
    pub has_swap_rule: bool,
}

impl Hex {
    /// `None` unless the size is from 1 to [`MAX_SIZE`].
    pub fn new(size: u64, has_swap_rule: bool) -> Option<Self> {
        (1..=MAX_SIZE as u64).contains(&size).then_some(Self {
            size: size as u8,
            has_swap_rule,
        })
    }

    /// For a board like this one.
    pub fn on(board: &Board, has_swap_rule: bool) -> Self {
        Self {
            size: board.size() as u8,
            has_swap_rule,
        }
    }

    pub fn swap_rule(self, situation: &Situation) -> SwapRule {
        let follows_first_move = situation.steps_made == 1 && situation.last_move.is_some();
        SwapRule {
            may_be_swapped: self.has_swap_rule && situation.steps_made == 0,
            may_swap: self.has_swap_rule && follows_first_move,
        }
    }
}

impl Rules for Hex {
    type Position = Board;

    fn size(self) -> u64 {
        self.size.into()
    }

    fn players(self) -> u64 {
        Side::BOTH.len() as u64
    }

    fn top_level(self) -> u8 {
        Level::Master.number()
    }

    fn empty_position(self) -> Board {
        Board::new(self.size.into()).expect("the size has been checked")
    }

    fn placement(
        self,
        board: &Board,
        situation: &Situation,
        wanted: Move,
    ) -> Result<Placement, Illegal> {
        if let Some(cell) = wanted.cell() {
            return self.placement_on(board, cell);
        }
        let may_swap = self.swap_rule(situation).may_swap;
        let first = situation
            .last_move
            .filter(|_| may_swap)
            .ok_or(Illegal::NotOnOffer)?;
        Ok(Placement {
            cell: board.cell_of(board.swapped_spot(spot_on(board, first))),
            lifted: Some(first),
        })
    }

    fn winners(self, board: &Board) -> Vec<Player> {
        Vec::from_iter(board.winner().map(Side::player))
    }

    fn turn_in(self, board: &Board) -> Option<Player> {
        let is_first_ahead =
            board.stones_of(Side::First).count() > board.stones_of(Side::Second).count();
        let side = if is_first_ahead {
            Side::Second
        } else {
            Side::First
        };
        Some(side.player())
    }

    fn has_fixed_starter(self) -> bool {
        true
    }

    /// The letters count the rows from the top, and the numbers the columns.
    fn cell_at(self, point: Point) -> Option<Cell> {
        let rows_below = (self.size() - 1).checked_sub(point.letter)?;
        Some(Cell::new(point.number, rows_below)).filter(|&cell| self.has_cell(cell))
    }

    fn point_of(self, cell: Cell) -> Point {
        Point {
            letter: self.size() - 1 - cell.y,
            number: cell.x,
        }
    }

    fn records_turns(self) -> bool {
        true
    }

    fn fingerprint(
        self,
        deed: Deed,
        edits: impl Iterator<Item = Edit<Self>>,
    ) -> Option<Fingerprint> {
        let change = to_json(&Change::of(deed, edits));
        Some(Fingerprint::default().with(self.size()).with_text(&change))
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.size)
    }
}

fn spot_on(board: &Board, cell: Cell) -> Spot {
    board
        .spot_of(cell)
        .expect("a position is given only its own cells")
}

impl play::Position for Board {
    fn owner(&self, cell: Cell) -> Option<Player> {
        Self::owner(self, spot_on(self, cell)).map(Side::player)
    }

    fn place(&mut self, player: Player, cell: Cell) -> bool {
        let spot = spot_on(self, cell);
        let was_free = Self::owner(self, spot).is_none();
        if was_free {
            self.set(spot, Some(Side::of(player)));
        }
        was_free
    }

    fn erase(&mut self, cell: Cell) -> Option<Player> {
        let owner = play::Position::owner(self, cell);
        self.set(spot_on(self, cell), None);
        owner
    }
}

pub type Game = play::Game<Hex>;

impl Game {
    /// Makes a board's stones its next steps.
    pub fn set_up(&mut self, board: &Board) {
        for side in Side::BOTH {
            for spot in board.stones_of(side) {
                self.place(side.player(), board.cell_of(spot));
            }
            self.end_step();
        }
    }
}
