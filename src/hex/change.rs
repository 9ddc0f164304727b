//! A step of a game of Hex, as records hold it.

use serde::{Deserialize, Serialize};

use super::Side;
use crate::Cell;
use crate::play::{Deed, Edit, Exit};

/// A cell's row and column as the contest counts them, from 1.
pub type Place = (u8, u8);

pub fn place_of(cell: Cell) -> Place {
    (cell.y as u8 + 1, cell.x as u8 + 1)
}

/// `None` if it counts from 0.
pub fn cell_of((row, column): Place) -> Option<Cell> {
    let x = column.checked_sub(1)?;
    let y = row.checked_sub(1)?;
    Some(Cell::new(x.into(), y.into()))
}

/// What a step does. Version 1 lists a variant's fields by position, so their order must stay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// The empty board, which is every game's first step and no other.
    Start,
    Move(Place),
    /// The second player takes the first move over, mirrored.
    Swap,
    /// Gives cells to a side, or frees them.
    Edit {
        side: Option<Side>,
        cells: Vec<Place>,
    },
    Turn(Side),
    /// A side resigns, or runs out of time.
    Out {
        side: Side,
        why: Exit,
    },
    /// The players exchange colours, and the stone stays. Only records from elsewhere have it.
    #[serde(rename = "swap_sides")]
    SwapSides,
    Draw,
}

impl Change {
    /// An edit's stones are all of one side, or all erased.
    pub fn of<R>(deed: Deed, edits: impl Iterator<Item = Edit<R>>) -> Self {
        let mut side = None;
        let mut placed = Vec::new();
        let mut erased = Vec::new();
        for edit in edits {
            match edit {
                Edit::Create(_) => {}
                Edit::Place(player, cell) => {
                    side = Some(Side::of(player));
                    placed.push(place_of(cell));
                }
                Edit::Erase(_, cell) => {
                    side = None;
                    erased.push(place_of(cell));
                }
            }
        }
        match deed {
            Deed::New => Self::Start,
            Deed::Move => Self::Move(placed[0]),
            Deed::Swap => Self::Swap,
            // Hex offers neither of the last two.
            Deed::SwapSides | Deed::AddTwo | Deed::Pass => Self::SwapSides,
            Deed::Edit | Deed::Script => Self::Edit {
                side,
                cells: if side.is_some() { placed } else { erased },
            },
            Deed::Turn(player) => Self::Turn(Side::of(player)),
            Deed::Exit(player, why) => Self::Out {
                side: Side::of(player),
                why,
            },
            Deed::Draw => Self::Draw,
        }
    }
}
