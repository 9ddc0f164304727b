//! Chooses the parts of a board that an excerpt shows. They never overlap, and together they hold at
//! most [`MAX_CELLS`] cells.

use super::MARGIN;
use crate::{Board, Cell, Rect};

/// No patch has a longer side. A board up to this size is one patch.
const LONGEST_SIDE: u64 = 48;
const MAX_CELLS: u64 = 4_000;

/// Patches that hold as many of the centres as there is room for, the first ones first.
pub fn choose_patches(board: &Board, centres: &[Cell]) -> Vec<Rect> {
    let whole_board = board.rules().area();
    if board.rules().size() <= LONGEST_SIDE {
        return vec![whole_board];
    }
    let mut patches: Vec<Rect> = Vec::new();
    for &centre in centres {
        if patches.iter().any(|patch| patch.contains(centre)) {
            continue;
        }
        let Some(smallest) = Rect::from(centre).widened(MARGIN).within(whole_board) else {
            continue;
        };
        let patch = grown(board, smallest, &patches);

        // The new patch takes the place of those that it covers.
        let mut kept = patches.clone();
        kept.retain(|&other| patch.union(other) != patch);
        let kept_cells: u64 = kept.iter().map(|&other| cell_count(other)).sum();
        let has_room = kept_cells + cell_count(patch) <= MAX_CELLS;
        if has_room && !kept.iter().any(|other| other.overlaps(patch)) {
            kept.push(patch);
            patches = kept;
        }
    }
    patches
}

/// Widens a patch, for as long as it fits, to give its stones their margin and to cover the others
/// that it meets.
fn grown(board: &Board, mut patch: Rect, others: &[Rect]) -> Rect {
    loop {
        let mut wider = with_margin(board, patch);
        for &other in others {
            if other.overlaps(patch) {
                wider = wider.union(other);
            }
        }
        if wider == patch || wider.columns().max(wider.rows()) > LONGEST_SIDE {
            return patch;
        }
        patch = wider;
    }
}

/// The patch with a margin around each of its stones, as far as the board goes.
pub fn with_margin(board: &Board, patch: Rect) -> Rect {
    let wider = board.stones_in(patch).fold(patch, |wider, (cell, _)| {
        wider.union(Rect::from(cell).widened(MARGIN))
    });
    wider.within(board.rules().area()).unwrap_or(patch)
}

fn cell_count(patch: Rect) -> u64 {
    patch.columns() * patch.rows()
}
