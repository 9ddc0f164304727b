//! Dividing CSV and TSV into rows and cells.
//!
//! The usual readers let a stray quotation mark swallow every line up to the next one. Here a mark
//! opens a quoted cell only if that cell is closed properly and holds no rows of the table. Any
//! other mark is a part of the text.

use std::ops::Range;

use csv::StringRecord;

use super::number::is_number;
use super::{LEAST_CELLS, MAX_COLUMNS, Origin, Row, count_line_ends};

const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// What was uncertain about a row's quotation marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// One at the start of a cell was taken for a part of the text.
    StrayQuote,
    /// A quoted cell has several lines, which could have been meant as rows.
    LongCell,
}

/// The rows that hold something. One that is too wide is cut just past the limit, to save memory.
pub struct Rows<'a> {
    text: &'a str,
    delimiter: char,
    offset: usize,
    line: usize,
    /// How many cells the row before had.
    width: usize,
}

impl Iterator for Rows<'_> {
    type Item = (Row, Option<Doubt>);

    fn next(&mut self) -> Option<Self::Item> {
        while self.offset < self.text.len() {
            let mut doubt = None;
            if let Some(row) = self.read_row(&mut doubt) {
                self.width = row.cells.len().max(LEAST_CELLS);
                return Some((row, doubt));
            }
        }
        None
    }
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        Self {
            text,
            delimiter: delimiter.into(),
            offset: 0,
            line: 1,
            width: LEAST_CELLS,
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn ends_cell(&self, letter: char) -> bool {
        letter == self.delimiter || LINE_ENDS.contains(&letter)
    }

    /// `None` if it is empty.
    fn read_row(&mut self, doubt: &mut Option<Doubt>) -> Option<Row> {
        let start = self.offset;
        let mut row = Row {
            origin: Origin::Line(self.line),
            cells: StringRecord::new(),
        };
        let mut is_empty = true;
        loop {
            let quoted = self.read_quoted(doubt);
            let cell = quoted.as_deref().unwrap_or_else(|| self.read_plain());
            is_empty &= cell.trim().is_empty();
            if row.cells.len() <= MAX_COLUMNS {
                row.cells.push_field(cell);
            }
            if !self.rest().starts_with(self.delimiter) {
                break;
            }
            self.offset += 1;
        }
        self.offset = self.text.len() - self.rest().trim_start_matches(LINE_ENDS).len();
        self.line += count_line_ends(&self.text.as_bytes()[start..self.offset]);
        (!is_empty).then_some(row)
    }

    fn read_plain(&mut self) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|letter| self.ends_cell(letter));
        let cell = &rest[..length.unwrap_or(rest.len())];
        self.offset += cell.len();
        cell
    }

    /// It reads nothing unless the cell is quoted.
    fn read_quoted(&mut self, doubt: &mut Option<Doubt>) -> Option<String> {
        let inside = self.rest().trim_start_matches(' ').strip_prefix('"')?;
        let start = self.text.len() - inside.len();
        let closed = split_at_closing_quote(inside).filter(|(cell, after)| {
            let is_whole = after.chars().next().is_none_or(|next| self.ends_cell(next));
            is_whole && !self.joins_rows(start..start + cell.len())
        });
        let Some((cell, after)) = closed else {
            doubt.get_or_insert(Doubt::StrayQuote);
            return None;
        };
        if cell.contains(LINE_ENDS) {
            *doubt = Some(Doubt::LongCell);
        }
        self.offset = self.text.len() - after.len();
        Some(cell.replace("\"\"", "\""))
    }

    /// Whether two of the lines that a quoted cell touches would be rows by themselves.
    fn joins_rows(&self, cell: Range<usize>) -> bool {
        if !self.text[cell.clone()].contains(LINE_ENDS) {
            return false;
        }
        let line_end_before = self.text[..cell.start].rfind(LINE_ENDS);
        let rest_of_line = self.text[cell.end..].find(LINE_ENDS);
        let end = rest_of_line.map_or(self.text.len(), |length| cell.end + length);
        let is_like_a_row = |line: &&str| {
            let cells = line.split(self.delimiter).take(MAX_COLUMNS);
            let mut numbers = cells.clone().filter(|cell| is_number(cell.trim()));
            cells.count() >= self.width && numbers.nth(1).is_some()
        };
        let lines = self.text[line_end_before.unwrap_or(0)..end].split(LINE_ENDS);
        lines.filter(is_like_a_row).nth(1).is_some()
    }
}

/// What comes before the first quotation mark that is not doubled, and what comes after its spaces.
fn split_at_closing_quote(text: &str) -> Option<(&str, &str)> {
    let mut offset = 0;
    loop {
        offset += text[offset..].find('"')?;
        let after = &text[offset + 1..];
        if !after.starts_with('"') {
            return Some((&text[..offset], after.trim_start_matches(' ')));
        }
        offset += 2;
    }
}
