//! Reading points from a spreadsheet's CSV or TSV, from GeoJSON, or from a JSON array.
//!
//! A file becomes a [`Table`] of texts. Once its [`Columns`] are found or chosen, its rows become
//! the points of a chart.

mod assumption;
mod columns;
mod decimal_mark;
mod delimited;
mod features;
#[cfg(test)]
mod job_tests;
mod number;
mod pairs;
mod points;
mod reading;
mod rows;
mod survey;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod told_tests;

use csv::StringRecord;

pub use assumption::{Assumption, SomeRows};
pub use columns::Role;
pub use decimal_mark::AmbiguousNumber;
pub use features::is_json_table;
pub use number::DecimalMark;
pub use points::{Fault, Import, RowFault};
pub use reading::{Columns, Reading};
pub use survey::Suspicion;

use super::MAX_FEATURES;
use crate::escape::message::shortened;

/// These bound the memory, and a list of the columns.
pub const MAX_CELLS: usize = 20_000_000;
pub const MAX_COLUMNS: usize = 1000;
/// A name and two coordinates.
const LEAST_CELLS: usize = 3;

/// Where a row is in its file. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Line(usize),
    Feature(usize),
}

#[derive(Clone, Debug)]
pub struct Row {
    pub origin: Origin,
    cells: StringRecord,
}

impl Row {
    /// It is empty if the row is too short.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    /// As much of it as a message quotes.
    pub fn short_cell(&self, column: usize) -> String {
        shortened(self.cell(column))
    }

    fn filled_cells(&self) -> impl Iterator<Item = &str> {
        self.cells
            .iter()
            .map(str::trim)
            .filter(|cell| !cell.is_empty())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    /// With the byte between its cells.
    Delimited(u8),
    /// Its first two columns are the coordinates, and the others are the properties.
    GeoJson,
    /// An array of objects.
    Json,
}

#[derive(Clone, Debug)]
pub struct Table {
    /// A column that has no heading has its number for one.
    pub headings: Vec<String>,
    /// None of them is empty.
    pub rows: Vec<Row>,
    /// The rows that no choice of columns would make points of.
    left_out: Vec<RowFault>,
    assumptions: Vec<Assumption>,
    format: Format,
    /// The columns of x and y, if they come from a geometry or from one column that has both.
    geometry: Option<[usize; 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableError {
    NoTable,
    NoRows,
    TooManyRows,
    TooManyCells,
    /// With the parser's message, which names the line.
    NotGeoJson(String),
}

impl Table {
    /// `headings` are those that someone has asked for, which help to tell their row from a title.
    pub fn read(text: &str, headings: &[&str]) -> Result<Self, TableError> {
        let text = text.trim_start_matches('\u{feff}');
        let mut table = if text.trim_start().starts_with('{') || features::is_array(text) {
            features::read(text)?
        } else {
            delimited::read(text, headings)?
        };
        table.split_pairs();
        let is_misplaced = |row: &RowFault| row.fault == Fault::AboveHeadings;
        if table.rows.is_empty() && !table.left_out.iter().any(is_misplaced) {
            return Err(TableError::NoRows);
        }
        Ok(table)
    }

    /// Checks the limits while a table is read, so that a file far beyond them is soon refused.
    fn check_size(rows: usize, columns: usize) -> Result<(), TableError> {
        if rows > MAX_FEATURES {
            Err(TableError::TooManyRows)
        } else if columns > MAX_COLUMNS || rows * columns > MAX_CELLS {
            Err(TableError::TooManyCells)
        } else {
            Ok(())
        }
    }
}

/// The first line that had bytes which were not text in the encoding that it was read in.
pub fn first_damaged_line(text: &str) -> Option<usize> {
    let offset = text.find(char::REPLACEMENT_CHARACTER)?;
    Some(1 + count_line_ends(&text.as_bytes()[..offset]))
}

/// A carriage return ends a line even on its own.
fn count_line_ends(text: &[u8]) -> usize {
    let is_line_end = |&index: &usize| match text[index] {
        b'\n' => true,
        b'\r' => text.get(index + 1) != Some(&b'\n'),
        _ => false,
    };
    (0..text.len()).filter(is_line_end).count()
}
