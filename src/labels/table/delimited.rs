//! CSV and TSV: finding the delimiter and the row of headings, under whatever titles there are.

use csv::StringRecord;

use super::columns::{has_usual_coordinates, is_same_heading};
use super::number::is_number;
use super::{Format, MAX_COLUMNS, Origin, Row, Table, TableError, count_line_ends};
use crate::labels::chart::on_one_line;

/// The comma is last, since a file that has one of the others may well have decimal commas too.
const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];
/// The headings are sought among so many rows.
const ROWS_SAMPLED: usize = 100;
/// A name and two coordinates.
const LEAST_CELLS: usize = 3;

pub fn read(text: &str, asked_headings: &[&str]) -> Result<Table, TableError> {
    let samples = DELIMITERS.map(|delimiter| Sample {
        delimiter,
        rows: rows(text, delimiter).take(ROWS_SAMPLED).collect(),
    });
    let is_a_columns_number = |heading: &&str| {
        heading
            .parse()
            .is_ok_and(|number: usize| number <= MAX_COLUMNS)
    };
    let asked_headings = Vec::from_iter(
        asked_headings
            .iter()
            .copied()
            .filter(|heading| !is_a_columns_number(heading)),
    );
    let start = find_headings(&samples, |row| has_all(row, &asked_headings))
        .or_else(|| find_headings(&samples, |row| has_usual_coordinates(&row.cells)))
        .or_else(|| find_first_full_row(&samples))
        .ok_or(TableError::NoTable)?;

    let mut body = Vec::new();
    let rows_skipped = start.index + usize::from(start.has_headings);
    let mut widest = start.row.cells.len();
    Table::check_size(0, widest)?;
    for row in rows(text, start.delimiter).skip(rows_skipped) {
        widest = widest.max(row.cells.len());
        // The headings come again where two files have been joined.
        if !(start.has_headings && row.cells == start.row.cells) {
            body.push(row);
        }
        Table::check_size(body.len(), widest)?;
    }
    let mut headings = Vec::from_iter(start.row.cells.iter().map(on_one_line));
    if start.has_headings && has_row_names(&body, headings.len(), start.delimiter) {
        headings.insert(0, String::new());
    }
    for (number, heading) in (1..).zip(&mut headings) {
        if !start.has_headings || heading.is_empty() {
            *heading = format!("{number}");
        }
    }
    Ok(Table {
        headings,
        rows: body,
        format: Format::Delimited(start.delimiter),
    })
}

/// R's `write.table` starts each row with its name, and gives that column no heading. A stray
/// delimiter makes a row longer too, so unless that is a tab, the names must be R's own numbers.
fn has_row_names(rows: &[Row], heading_count: usize, delimiter: u8) -> bool {
    let is_one_longer =
        |row: &Row| row.cells.len() == heading_count + 1 && !row.cell(heading_count).is_empty();
    let is_numbered = |(number, row): (usize, &Row)| row.cell(0) == number.to_string();
    rows.iter().all(is_one_longer) && (delimiter == b'\t' || (1..).zip(rows).all(is_numbered))
}

/// The rows that hold something. One that is too wide is cut just past the limit, to save memory.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let bytes = text.as_bytes();
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .flexible(true)
        .from_reader(bytes);
    // Given headers, it takes the first row for data, and keeps no copies of it, however wide.
    reader.set_headers(StringRecord::new());
    let mut record = StringRecord::new();
    let mut counted_bytes = 0;
    let mut line = 1;
    let rows = std::iter::from_fn(move || {
        let after_previous = reader.position().byte() as usize;
        // Text in memory, in rows of any length, gives the reader no cause to fail.
        if !reader.read_record(&mut record).ok()? {
            return None;
        }
        // The reader's own count leaves out the blank lines just before a row.
        let line_ends = bytes[after_previous..]
            .iter()
            .take_while(|byte| b"\r\n".contains(byte));
        let start = after_previous + line_ends.count();
        line += count_line_ends(&bytes[counted_bytes..start]);
        counted_bytes = start;
        let is_empty = record.iter().all(|cell| cell.trim().is_empty());
        Some((!is_empty).then(|| Row {
            origin: Origin::Line(line),
            cells: record.iter().take(MAX_COLUMNS + 1).collect(),
        }))
    });
    rows.flatten()
}

/// The first rows, as one delimiter divides them.
struct Sample {
    delimiter: u8,
    rows: Vec<Row>,
}

/// The first row of the table itself.
struct Start<'a> {
    delimiter: u8,
    index: usize,
    row: &'a Row,
    has_headings: bool,
}

impl Sample {
    fn start_at(&self, index: usize, has_headings: bool) -> Start<'_> {
        Start {
            delimiter: self.delimiter,
            index,
            row: &self.rows[index],
            has_headings,
        }
    }

    fn count_full_rows(&self) -> usize {
        self.rows.iter().filter(|row| is_full(row)).count()
    }
}

fn is_full(row: &Row) -> bool {
    row.filled_cells().count() >= LEAST_CELLS
}

fn has_all(row: &Row, headings: &[&str]) -> bool {
    let has = |heading: &&str| {
        row.filled_cells()
            .any(|cell| is_same_heading(cell, heading))
    };
    !headings.is_empty() && is_full(row) && headings.iter().all(has)
}

/// The first row that passes a test. Of two delimiters, it takes the one that fills more rows: a
/// title may well list the columns, with commas between them.
fn find_headings<'a>(samples: &'a [Sample], test: impl Fn(&Row) -> bool) -> Option<Start<'a>> {
    let starts = samples.iter().filter_map(|sample| {
        let index = sample.rows.iter().position(&test)?;
        Some((sample.start_at(index, true), sample.count_full_rows()))
    });
    let (start, _) = starts.min_by_key(|&(_, full_rows)| std::cmp::Reverse(full_rows))?;
    Some(start)
}

/// For a table whose headings are unusual, or that has none.
fn find_first_full_row(samples: &[Sample]) -> Option<Start<'_>> {
    let most = samples.iter().map(Sample::count_full_rows).max()?;
    let sample = samples
        .iter()
        .find(|sample| 2 * sample.count_full_rows() > most)?;
    let index = sample.rows.iter().position(is_full)?;
    let numbers = sample.rows[index]
        .filled_cells()
        .filter(|cell| is_number(cell));
    Some(sample.start_at(index, numbers.count() < 2))
}
