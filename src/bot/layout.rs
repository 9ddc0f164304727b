//! Where a survey's patches lie in one flat array: one after another, with walls around each.

use super::survey::Survey;
use crate::{Cell, Rect};

/// An index into the array.
pub type Square = usize;

#[derive(Clone)]
pub struct Layout {
    /// h − 1, which is also the thickness of the walls.
    pub reach: usize,
    /// The step along each of the four lines.
    pub strides: [usize; 4],
    pub size: usize,
    board: Rect,
    /// Each with the spot of its bottom left cell.
    patches: Vec<(Rect, Square)>,
}

impl Layout {
    pub fn new(survey: &Survey) -> Self {
        let reach = survey.rules.win_length() as usize - 1;
        let width = reach
            + survey
                .patches
                .iter()
                .map(|patch| (patch.max().x - patch.min().x) as usize + 1)
                .max()
                .unwrap_or(1);
        let mut size = reach * (width + 1);
        let place = |&patch: &Rect| {
            let start = size;
            size += ((patch.max().y - patch.min().y) as usize + 1 + reach) * width;
            (patch, start)
        };
        let patches = survey.patches.iter().map(place).collect();
        Self {
            reach,
            strides: [1, width, width - 1, width + 1],
            size: size + reach,
            board: survey.rules.area(),
            patches,
        }
    }

    pub fn spot(&self, cell: Cell) -> Option<Square> {
        let (patch, start) = self
            .patches
            .iter()
            .find(|(patch, _)| patch.contains(cell))?;
        Some(
            start
                + (cell.y - patch.min().y) as usize * self.strides[1]
                + (cell.x - patch.min().x) as usize,
        )
    }

    fn patch_of(&self, spot: Square) -> (Rect, Square) {
        self.patches[self.patches.partition_point(|&(_, start)| start <= spot) - 1]
    }

    /// The spot must be in a patch.
    pub fn cell(&self, spot: Square) -> Cell {
        let ((patch, start), width) = (self.patch_of(spot), self.strides[1]);
        Cell::new(
            patch.min().x + ((spot - start) % width) as u64,
            patch.min().y + ((spot - start) / width) as u64,
        )
    }

    /// Whether every wall within its reach is the board's own edge.
    pub fn is_in_full_view(&self, spot: Square) -> bool {
        let ((patch, _), sight) = (
            self.patch_of(spot),
            Rect::from(self.cell(spot)).widened(self.reach as u64),
        );
        sight
            .within(self.board)
            .is_some_and(|sight| patch.union(sight) == patch)
    }

    pub fn spots(&self) -> impl Iterator<Item = Square> {
        self.patches.iter().flat_map(move |&(patch, start)| {
            let (last_x, last_y) = (
                (patch.max().x - patch.min().x) as usize,
                (patch.max().y - patch.min().y) as usize,
            );
            (0..=last_y)
                .flat_map(move |y| (0..=last_x).map(move |x| start + y * self.strides[1] + x))
        })
    }

    /// The spots on one line of `spot`, each with its bit in that line.
    #[inline]
    pub fn line(&self, spot: Square, axis: usize) -> impl Iterator<Item = (Square, usize)> + use<> {
        let (reach, stride) = (self.reach, self.strides[axis]);
        (0..2 * reach).map(move |bit| {
            (
                spot - reach * stride + (bit + usize::from(bit >= reach)) * stride,
                bit,
            )
        })
    }

    /// Whether two spots could be in one window.
    #[inline]
    pub fn aligned(&self, a: Square, b: Square) -> bool {
        let apart = a.abs_diff(b) as u32;
        self.strides.iter().any(|&stride| {
            apart <= (self.reach * stride) as u32 && apart.is_multiple_of(stride as u32)
        })
    }
}
