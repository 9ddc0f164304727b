//! Where an excerpt's patches lie in one flat array: one after another, with walls around each.
//!
//! As in a chess program's mailbox board, the walls are so thick that a step of up to h − 1 from a
//! patch, along any line, stays in the array and reaches no other row or patch.

use crate::filotto::bot::excerpt::Excerpt;
use crate::{Cell, Rect};

/// An index into the array.
pub type Square = usize;

/// The lines through a cell: its row, its column and two diagonals.
pub const AXES: usize = 4;

/// One of the squares that can share a window with some centre.
#[derive(Clone, Copy)]
pub struct Neighbour {
    /// What is added to the centre, with wrapping, to reach the square.
    pub offset: usize,
    pub axis: usize,
    /// The centre's bit in that square's line.
    pub bit: usize,
}

#[derive(Clone)]
pub struct Layout {
    /// h − 1, which is also the thickness of the walls.
    pub reach: usize,
    /// The step along each axis.
    strides: [usize; AXES],
    /// At most 64, since h is at most 9.
    pub neighbours: Vec<Neighbour>,
    pub size: usize,
    /// The length of a row of the array, with its wall.
    width: usize,
    board: Rect,
    patches: Vec<Patch>,
}

#[derive(Clone, Copy)]
struct Patch {
    area: Rect,
    /// The square of its bottom left cell.
    start: Square,
}

impl Layout {
    pub fn new(excerpt: &Excerpt) -> Self {
        let reach = excerpt.rules.win_length() as usize - 1;
        let widest = excerpt
            .patches
            .iter()
            .map(|&area| area.columns() as usize)
            .max();
        let width = widest.unwrap_or(1) + reach;
        let mut start = reach * (width + 1);
        let mut patches = Vec::new();
        for &area in &excerpt.patches {
            patches.push(Patch { area, start });
            start += (area.rows() as usize + reach) * width;
        }
        let strides = [1, width, width - 1, width + 1];
        Self {
            reach,
            strides,
            neighbours: neighbours(strides, reach),
            size: start + reach,
            width,
            board: excerpt.rules.area(),
            patches,
        }
    }

    /// `None` unless the cell is in a patch.
    pub fn square(&self, cell: Cell) -> Option<Square> {
        let patch = self
            .patches
            .iter()
            .find(|patch| patch.area.contains(cell))?;
        let x = (cell.x - patch.area.min().x) as usize;
        let y = (cell.y - patch.area.min().y) as usize;
        Some(patch.start + y * self.width + x)
    }

    /// The square must be in a patch.
    pub fn cell(&self, square: Square) -> Cell {
        let Patch { area, start } = self.patch_of(square);
        let x = (square - start) % self.width;
        let y = (square - start) / self.width;
        Cell::new(area.min().x + x as u64, area.min().y + y as u64)
    }

    pub fn cells(&self, squares: &[Square]) -> Vec<Cell> {
        squares.iter().map(|&square| self.cell(square)).collect()
    }

    fn patch_of(&self, square: Square) -> Patch {
        let first_beyond = self.patches.partition_point(|patch| patch.start <= square);
        self.patches[first_beyond - 1]
    }

    /// Whether every wall within its reach is the board's own edge.
    pub fn is_in_full_view(&self, square: Square) -> bool {
        let area = self.patch_of(square).area;
        let in_reach = Rect::from(self.cell(square)).widened(self.reach as u64);
        let on_board = in_reach.within(self.board);
        on_board.is_some_and(|on_board| area.union(on_board) == area)
    }

    /// Every square that is not a wall.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.patches.iter().flat_map(move |&Patch { area, start }| {
            let row_starts = (0..area.rows() as usize).map(move |y| start + y * self.width);
            row_starts.flat_map(move |row_start| row_start..row_start + area.columns() as usize)
        })
    }

    /// The squares within reach of `centre` on one axis, each with its bit in the centre's line.
    #[inline]
    pub fn line(
        &self,
        centre: Square,
        axis: usize,
    ) -> impl Iterator<Item = (Square, usize)> + use<> {
        let reach = self.reach;
        let stride = self.strides[axis];
        let first = centre - reach * stride;
        (0..2 * reach).map(move |bit| {
            // The centre itself has no bit.
            let steps = if bit < reach { bit } else { bit + 1 };
            (first + steps * stride, bit)
        })
    }

    /// Whether two squares could be in one window.
    #[inline]
    pub fn aligned(&self, one: Square, other: Square) -> bool {
        let apart = one.abs_diff(other) as u32;
        self.strides.iter().any(|&stride| {
            apart <= (self.reach * stride) as u32 && apart.is_multiple_of(stride as u32)
        })
    }
}

fn neighbours(strides: [usize; AXES], reach: usize) -> Vec<Neighbour> {
    let mut neighbours = Vec::new();
    for (axis, stride) in strides.into_iter().enumerate() {
        for steps in 1..=reach {
            let ahead = steps * stride;
            let behind = ahead.wrapping_neg();
            for (offset, bit) in [(behind, reach - 1 + steps), (ahead, reach - steps)] {
                neighbours.push(Neighbour { offset, axis, bit });
            }
        }
    }
    neighbours
}
