//! What someone has said about a table, or what was found out for them.

use super::{Columns, DecimalMark};

/// How a table is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub columns: Columns,
    /// For a column whose own numbers do not show which it has.
    pub decimal_mark: Option<DecimalMark>,
    pub lowest_first: bool,
}

impl Reading {
    pub fn of(columns: Columns) -> Self {
        Self {
            columns,
            decimal_mark: None,
            lowest_first: false,
        }
    }
}
