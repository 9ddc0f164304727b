//! CSV and TSV: finding the delimiter and the row of headings, under whatever titles there are.

use super::columns::{has_usual_coordinates, hints_at_coordinates, is_same_heading};
use super::number::{is_blank, is_number};
use super::rows::{Doubt, Rows};
use super::{
    Assumption, Fault, Format, LEAST_CELLS, MAX_COLUMNS, Row, RowFault, SomeRows, Table, TableError,
};
use crate::labels::chart::on_one_line;

/// The comma is last, since a file that has one of the others may well have decimal commas too.
const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];
/// The headings are sought among so many rows.
const ROWS_SAMPLED: usize = 100;
/// These say nothing without the heading above them.
const SUBHEADINGS: [&str; 4] = ["total", "totale", "insgesamt", "gesamt"];

pub fn read(text: &str, asked_headings: &[&str]) -> Result<Table, TableError> {
    let samples = DELIMITERS.map(|delimiter| Sample {
        delimiter,
        rows: Rows::new(text, delimiter)
            .take(ROWS_SAMPLED)
            .map(|(row, _)| row)
            .collect(),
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
    let known = find_headings(&samples, |row| has_all(row, &asked_headings))
        .or_else(|| find_headings(&samples, |row| has_usual_coordinates(&row.cells)))
        .or_else(|| find_headings(&samples, |row| hints_at_coordinates(&row.cells)));
    let is_guessed = known.is_none();
    let start = known
        .or_else(|| find_first_full_row(&samples))
        .ok_or(TableError::NoTable)?;
    let mut table = start.read_rows(text)?;
    if is_guessed {
        let guess = if start.has_headings {
            Assumption::Headings(start.row.origin)
        } else {
            Assumption::NoHeadings(table.rows[0].origin)
        };
        table.assumptions.insert(0, guess);
    }
    // A heading that is merged over two rows is written in the upper one, and so is one over a total.
    if let Some(above) = start
        .above
        .filter(|above| start.has_headings && above.filled_cells().count() > 1)
    {
        for (column, heading) in table.headings.iter_mut().enumerate() {
            if heading.is_empty() || SUBHEADINGS.contains(&&*heading.to_lowercase()) {
                *heading = on_one_line(&format!("{} {heading}", above.cell(column)));
            }
        }
    }
    if start.has_headings && has_row_names(&table.rows, table.headings.len(), start.delimiter) {
        table.headings.insert(0, String::new());
        table
            .assumptions
            .push(Assumption::RowNames(start.row.origin));
    }
    for (number, heading) in (1..).zip(&mut table.headings) {
        if !start.has_headings || heading.is_empty() {
            *heading = format!("{number}");
        }
    }
    Ok(table)
}

/// R's `write.table` starts each row with its name, and gives that column no heading. A stray
/// delimiter makes a row longer too, so unless that is a tab, the names must be R's own numbers.
fn has_row_names(rows: &[Row], heading_count: usize, delimiter: u8) -> bool {
    let is_one_longer =
        |row: &Row| row.cells.len() == heading_count + 1 && !row.cell(heading_count).is_empty();
    let is_numbered = |(number, row): (usize, &Row)| row.cell(0) == number.to_string();
    let are_all_longer = !rows.is_empty() && rows.iter().all(is_one_longer);
    are_all_longer && (delimiter == b'\t' || (1..).zip(rows).all(is_numbered))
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
    above: Option<&'a Row>,
    has_headings: bool,
}

impl Start<'_> {
    fn read_rows(&self, text: &str) -> Result<Table, TableError> {
        let mut rows = Vec::new();
        let mut left_out = Vec::new();
        let mut doubts = Vec::new();
        let mut widest = 0;
        for (index, (row, doubt)) in Rows::new(text, self.delimiter).enumerate() {
            let origin = row.origin;
            doubts.extend(doubt.map(|doubt| (origin, doubt)));
            if index >= self.index {
                widest = widest.max(row.cells.len());
            }
            match self.fault_of(index, &row) {
                _ if self.has_headings && index == self.index => {}
                Some(fault) => left_out.push(RowFault {
                    origin,
                    name: String::new(),
                    fault,
                }),
                None => rows.push(row),
            }
            Table::check_size(rows.len(), widest)?;
            Table::check_size(left_out.len(), 0)?;
        }
        let rows_with = |doubt| {
            let in_doubt = doubts.iter().filter(|&&(_, own)| own == doubt);
            SomeRows::of(in_doubt.map(|&(origin, _)| origin))
        };
        let stray_quotes = rows_with(Doubt::StrayQuote).map(Assumption::StrayQuotes);
        let long_cells = rows_with(Doubt::LongCell).map(Assumption::LongCells);
        Ok(Table {
            headings: self.row.cells.iter().map(on_one_line).collect(),
            rows,
            left_out,
            assumptions: stray_quotes.into_iter().chain(long_cells).collect(),
            format: Format::Delimited(self.delimiter),
            geometry: None,
        })
    }

    fn fault_of(&self, index: usize, row: &Row) -> Option<Fault> {
        if !self.has_headings {
            // Whatever is above the first full row is then a row that lacks something.
            None
        } else if index < self.index && is_like_a_point(row) {
            Some(Fault::AboveHeadings)
        } else if index < self.index {
            Some(Fault::Title)
        } else {
            // The headings come again where two files have been joined.
            (row.cells == self.row.cells).then_some(Fault::RepeatedHeadings)
        }
    }
}

impl Sample {
    fn start_at(&self, index: usize, has_headings: bool) -> Start<'_> {
        Start {
            delimiter: self.delimiter,
            index,
            row: &self.rows[index],
            above: self.rows[..index].last(),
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

/// Whether it has two coordinates, or words such as `NA` in their place.
fn is_like_a_point(row: &Row) -> bool {
    let mut values = row
        .filled_cells()
        .filter(|cell| is_number(cell) || is_blank(cell));
    is_full(row) && values.nth(1).is_some()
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
    Some(sample.start_at(index, !is_like_a_point(&sample.rows[index])))
}
