//! A position as a figure for a slide. Share and `filotto draw` both make theirs here.

mod svg;
#[cfg(test)]
mod tests;

use crate::filotto::RowRule;
use crate::sorting::distinct;

use crate::play::Seats;
use crate::{Board, Cell, Player, Rect, Row};

/// Beyond this many cells a side, nothing on a slide can be read.
pub const MAX_SIDE: u64 = 64;
/// How much of an empty board is shown, if it is too large to show whole.
const EMPTY_SIDE: u64 = 9;

/// What to show besides the stones and the winning rows.
#[derive(Clone, Default)]
pub struct Highlights {
    pub blocks: bool,
    /// Whose good cells.
    pub good: Option<Whose>,
    /// Whose bad cells.
    pub bad: Option<Player>,
    /// A stone, whose block is shaded and has the cells that `t` lists marked.
    pub block: Option<Cell>,
    pub threats: bool,
    /// Which rows win, and so which cells are threats.
    pub row_rule: RowRule,
}

#[derive(Clone, Copy)]
pub enum Whose {
    Of(Player),
    Everyone,
}

/// An area with more than [`MAX_SIDE`] cells on a side.
#[derive(Debug, PartialEq, Eq)]
pub struct TooLarge(pub Rect);

pub struct Figure {
    area: Rect,
    /// All of the board, of which the area may touch the edges.
    board: Rect,
    highlights: Highlights,
    stones: Vec<(Cell, Player)>,
    /// The stones of the area and of the cells around it, where a block's outline runs on, in order.
    taken: Vec<Cell>,
    winning_rows: Vec<Row>,
    good: Vec<Cell>,
    bad: Vec<Cell>,
    block_stones: Vec<Cell>,
    block_good: Vec<Cell>,
    threats: Vec<(Cell, Player)>,
}

/// The smallest area that shows these stones and their good cells, which are all next to one.
pub fn area_around(stones: Option<Rect>, board: &Board) -> Rect {
    let whole = board.rules().area();
    match stones.and_then(|stones| stones.widened(1).within(whole)) {
        Some(area) => area,
        None if board.rules().size() <= MAX_SIDE => whole,
        None => Rect::spanning(whole.min(), Cell::new(EMPTY_SIDE - 1, EMPTY_SIDE - 1)),
    }
}

pub fn sides(area: Rect) -> (u64, u64) {
    (area.columns(), area.rows())
}

impl Figure {
    /// Cropped to the stones.
    pub fn of_stones(board: &mut Board, highlights: Highlights) -> Result<Self, TooLarge> {
        let area = area_around(board.bounds(), board);
        Self::of_area(board, area, highlights)
    }

    /// The area must be on the board.
    pub fn of_area(
        board: &mut Board,
        area: Rect,
        highlights: Highlights,
    ) -> Result<Self, TooLarge> {
        let (columns, rows) = sides(area);
        if columns.max(rows) > MAX_SIDE {
            return Err(TooLarge(area));
        }
        let in_area = |cells: Option<crate::Cells>| {
            Vec::from_iter(
                cells
                    .into_iter()
                    .flatten()
                    .filter(|&cell| area.contains(cell)),
            )
        };
        let block = highlights.block;
        let bad = highlights
            .bad
            .map(|player| board.bad_cells_in(player, area));
        Ok(Self {
            area,
            board: board.rules().area(),
            stones: board.stones_in(area).collect(),
            taken: board.occupied_in(area.widened(1)).collect(),
            winning_rows: highlights.row_rule.winning_rows_in(board, area),
            good: highlights
                .good
                .map(|whose| good_cells(board, whose, area))
                .unwrap_or_default(),
            bad: in_area(bad),
            block_stones: in_area(block.and_then(|stone| board.block_stones(stone))),
            block_good: in_area(block.and_then(|stone| board.block_good_cells(stone))),
            threats: if highlights.threats {
                highlights.row_rule.threats_in(board, area)
            } else {
                Vec::new()
            },
            highlights,
        })
    }

    /// The seats give the players' names and colours.
    pub fn to_svg(&self, seats: &Seats) -> String {
        svg::document(self, seats)
    }
}

fn good_cells(board: &Board, whose: Whose, area: Rect) -> Vec<Cell> {
    match whose {
        Whose::Of(player) => board.good_cells_in(player, area).collect(),
        // What is good for anyone else is bad for the first player.
        Whose::Everyone => {
            let own = board.good_cells_in(Player::FIRST, area);
            distinct(own.chain(board.bad_cells_in(Player::FIRST, area)))
        }
    }
}
