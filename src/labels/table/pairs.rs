//! A column that has both coordinates, which is split into two more.

use csv::StringRecord;

use super::columns::ROWS_SAMPLED;
use super::number::{FULL_TURN, is_blank, read_number, split_pair};
use super::{DecimalMark, Role, Table};

impl Table {
    /// It does nothing to a table that has columns of coordinates already.
    pub(super) fn split_pairs(&mut self) {
        let has_both = |is_map| {
            Role::of_coordinates(is_map)
                .into_iter()
                .all(|role| !self.candidates(role).is_empty())
        };
        if has_both(true) || has_both(false) {
            return;
        }
        let count = self.headings.len();
        let has_pairs = |&column: &usize| self.is_mostly(column, |cell| split_pair(cell).is_some());
        let Some(column) = (0..count).find(has_pairs) else {
            return;
        };
        for row in &mut self.rows {
            let pair = split_pair(row.cell(column)).unwrap_or([row.cell(column); 2]);
            let own = (0..count).map(|column| row.cell(column));
            row.cells =
                StringRecord::from_iter(own.chain(pair).chain(row.cells.iter().skip(count)));
        }
        let headings = ["x", "y"].map(|axis| format!("{}.{axis}", self.headings[column]));
        self.headings.extend(headings);
        self.geometry = Some([count, count + 1]);
    }

    /// Whether most of a column's first numbers are too large for degrees.
    pub(super) fn is_projected(&self, column: usize) -> bool {
        let is_large = |cell: &str| {
            let mut readings = DecimalMark::BOTH
                .into_iter()
                .filter_map(|mark| read_number(cell, mark))
                .peekable();
            readings.peek().is_some() && readings.all(|number| number.abs() > FULL_TURN)
        };
        self.is_mostly(column, is_large)
    }

    /// Whether most of a column's first cells that are not blank pass a test.
    pub(super) fn is_mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let cells = self.rows.iter().map(|row| row.cell(column));
        let filled = cells.filter(|cell| !is_blank(cell)).take(ROWS_SAMPLED);
        let (passed, failed): (Vec<&str>, Vec<&str>) = filled.partition(|cell| test(cell));
        passed.len() > failed.len()
    }
}
