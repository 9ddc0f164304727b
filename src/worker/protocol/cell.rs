//! Cells in messages. The library's own types stay free of serde, which would be promised for good.

use serde::{Deserialize, Serialize};

use crate::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coordinates {
    x: u64,
    y: u64,
}

impl From<Cell> for Coordinates {
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x, y }
    }
}

impl From<Coordinates> for Cell {
    fn from(Coordinates { x, y }: Coordinates) -> Self {
        Self::new(x, y)
    }
}

impl Coordinates {
    pub fn of_all(cells: &[Cell]) -> Vec<Self> {
        cells.iter().map(|&cell| cell.into()).collect()
    }

    pub fn to_cells(list: &[Self]) -> Vec<Cell> {
        list.iter().map(|&cell| cell.into()).collect()
    }
}
