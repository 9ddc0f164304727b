//! Where an excerpt's patches lie in one flat array: one after another, with walls around each.
//!
//! As in a chess program's mailbox board, a step from a patch along any line stays in the array.
//! A line ends at the first wall, and the walls are as thick as a network looks around a square.

use crate::filotto::bot::excerpt::{Excerpt, FURTHEST_SIGHT, sight};
use crate::{Cell, Rect};

/// An index into the array.
pub type Square = usize;

/// The lines through a cell: its row, its column and two diagonals.
pub const AXES: usize = 4;

/// Direction `2 * axis` runs up the array, and the next one runs back.
pub const DIRECTIONS: usize = 2 * AXES;
pub const STEPS_PER_DIRECTION: usize = FURTHEST_SIGHT as usize;

/// How many squares thick the walls are.
pub const WALL: usize = 2;

/// Squares around some centre: a byte for each direction, and in it a bit for each step, from 1.
pub type Star = u64;

#[derive(Clone)]
pub struct Layout {
    /// How far the furthest-sighted seat sees.
    sight: usize,
    /// For each bit of a [`Star`], what is added to the centre, with wrapping, to reach its square.
    offsets: [usize; Star::BITS as usize],
    /// For each distance in the array, whether squares so far apart may be within sight on a line.
    is_aligned: Vec<bool>,
    pub size: usize,
    /// The length of a row of the array, with its wall.
    pub width: usize,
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
        let sight = sight(excerpt.rules.win_length(), !excerpt.row_rule.is_freestyle()) as usize;
        let widest = excerpt
            .patches
            .iter()
            .map(|&area| area.columns() as usize)
            .max();
        let width = widest.unwrap_or(1) + WALL;
        let mut start = WALL * (width + 1);
        let mut patches = Vec::new();
        for &area in &excerpt.patches {
            patches.push(Patch { area, start });
            start += (area.rows() as usize + WALL) * width;
        }
        let strides = [1, width, width - 1, width + 1];
        let mut is_aligned = vec![false; sight * (width + 1) + 1];
        for stride in strides {
            (0..=sight).for_each(|steps| is_aligned[steps * stride] = true);
        }
        Self {
            sight,
            offsets: std::array::from_fn(|bit| offset_of(bit, strides)),
            is_aligned,
            size: start + WALL,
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
        let in_reach = Rect::from(self.cell(square)).widened(self.sight as u64);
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

    /// The square that a bit of a [`Star`] stands for.
    #[inline(always)]
    pub fn square_from(&self, centre: Square, bit: u32) -> Square {
        centre.wrapping_add(self.offsets[(bit % Star::BITS) as usize])
    }

    /// Whether two squares could be in one window. Across the board's edge it may err towards yes.
    #[inline]
    pub fn aligned(&self, one: Square, other: Square) -> bool {
        self.is_aligned.get(one.abs_diff(other)) == Some(&true)
    }
}

fn offset_of(bit: usize, strides: [usize; AXES]) -> usize {
    let direction = bit / STEPS_PER_DIRECTION;
    let steps = 1 + bit % STEPS_PER_DIRECTION;
    let distance = steps * strides[direction / 2];
    if direction.is_multiple_of(2) {
        distance
    } else {
        distance.wrapping_neg()
    }
}
