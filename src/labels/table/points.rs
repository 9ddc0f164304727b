//! Turning a table's rows into the points of a chart.

use super::number::{EAST_WEST, NORTH_SOUTH, is_blank, read_degrees, read_number};
use super::{
    AmbiguousNumber, Assumption, Columns, DecimalMark, Format, Origin, Reading, Row, SomeRows,
    Table,
};
use crate::escape::message::shortened;
use crate::labels::chart::{
    Chart, Coordinates, LATITUDES, LONGITUDES, MAX_MAGNITUDE, MAX_NAME_LENGTH, Point, Style,
    on_one_line,
};

/// A total is among so many last rows, since notes may follow it.
const ROWS_OF_FOOTER: usize = 3;
/// What a row is called that sums up the others, in lower case.
const TOTALS: [&str; 8] = [
    "total",
    "totals",
    "grand total",
    "totale",
    "sum",
    "summe",
    "gesamt",
    "average",
];

/// Why a row gives no point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Title,
    /// Unlike a title, it has numbers enough for a point.
    AboveHeadings,
    RepeatedHeadings,
    Empty {
        heading: String,
    },
    NotAPoint,
    Total,
    NotANumber {
        heading: String,
        found: String,
    },
    NotALongitude {
        heading: String,
        found: String,
    },
    NotALatitude {
        heading: String,
        found: String,
    },
    LongName,
    ExtraCells,
}

impl Fault {
    /// Whether the row only lacks something, or is a note or a total under the table. Any other
    /// fault may be a sign that the whole table is misread.
    pub fn is_a_gap(&self) -> bool {
        let lacks_something = matches!(self, Self::Empty { .. } | Self::NotAPoint);
        lacks_something || *self == Self::Total || self.is_of_layout()
    }

    /// Whether the row was surely never meant as a point.
    pub fn is_of_layout(&self) -> bool {
        matches!(self, Self::Title | Self::RepeatedHeadings)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowFault {
    pub origin: Origin,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub chart: Chart,
    /// Every row of the file that is neither its headings nor in the chart, in order.
    pub faults: Vec<RowFault>,
    pub assumptions: Vec<Assumption>,
}

/// A column, and how its cells are read.
#[derive(Clone, Copy)]
enum NumberColumn {
    Longitude(usize),
    Latitude(usize),
    Plain(usize, DecimalMark),
}

impl Table {
    pub fn import(&self, reading: Reading) -> Result<Import, AmbiguousNumber> {
        let columns = reading.columns;
        let mut assumptions = self.assumptions.clone();
        let mut plain = |column| {
            Ok(NumberColumn::Plain(
                column,
                self.decimal_mark(column, reading, &mut assumptions)?,
            ))
        };
        let (coordinates, x, y) = if columns.is_map {
            let longitude = NumberColumn::Longitude(columns.x);
            (
                Coordinates::Geographic,
                longitude,
                NumberColumn::Latitude(columns.y),
            )
        } else {
            let titles = Coordinates::Plane {
                x_title: self.short_heading(columns.x),
                y_title: self.short_heading(columns.y),
            };
            (titles, plain(columns.x)?, plain(columns.y)?)
        };
        let priority = columns.priority.map(plain).transpose()?;

        let point_of = |row: &Row| {
            self.check_shape(row, columns)?;
            let x = self.number(row, x)?.ok_or_else(|| self.gap(columns.x))?;
            let y = self.number(row, y)?.ok_or_else(|| self.gap(columns.y))?;
            let name = self.name(row, columns.name)?;
            let priority = priority.map_or(Ok(None), |column| self.number(row, column))?;
            Ok(Point {
                name,
                x,
                y,
                priority,
            })
        };
        let mut points = Vec::new();
        let mut faults = self.left_out.clone();
        let mut without_priority = Vec::new();
        for row in &self.rows {
            match point_of(row) {
                Ok(point) => {
                    if priority.is_some() && point.priority.is_none() {
                        without_priority.push(row.origin);
                    }
                    points.push(point);
                }
                Err(fault) => faults.push(RowFault {
                    origin: row.origin,
                    fault,
                }),
            }
        }
        faults.sort_by_key(|fault| fault.origin);
        assumptions.extend(SomeRows::of(without_priority.into_iter()).map(Assumption::NoPriority));
        let chart = Chart {
            coordinates,
            lowest_first: reading.lowest_first,
            style: Style::DEFAULT,
            points,
        };
        Ok(Import {
            chart,
            faults,
            assumptions,
        })
    }

    /// As much of it as a message quotes.
    pub fn short_heading(&self, column: usize) -> String {
        shortened(&self.headings[column])
    }

    fn gap(&self, column: usize) -> Fault {
        Fault::Empty {
            heading: self.short_heading(column),
        }
    }

    fn check_shape(&self, row: &Row, columns: Columns) -> Result<(), Fault> {
        if self.format == Format::GeoJson {
            let has_point = !row.cell(columns.x).is_empty();
            return if has_point {
                Ok(())
            } else {
                Err(Fault::NotAPoint)
            };
        }
        let name = row.cell(columns.name).trim_end_matches(':').to_lowercase();
        let mut last_rows = self.rows.iter().rev().take(ROWS_OF_FOOTER);
        if TOTALS.contains(&&*name) && last_rows.any(|last| last.origin == row.origin) {
            return Err(Fault::Total);
        }
        if (self.headings.len()..row.cells.len()).any(|column| !row.cell(column).is_empty()) {
            return Err(Fault::ExtraCells);
        }
        Ok(())
    }

    fn name(&self, row: &Row, column: usize) -> Result<String, Fault> {
        let name = on_one_line(row.cell(column));
        match name.chars().count() {
            0 => Err(self.gap(column)),
            1..=MAX_NAME_LENGTH => Ok(name),
            _ => Err(Fault::LongName),
        }
    }

    /// `None` for a blank.
    fn number(&self, row: &Row, kind: NumberColumn) -> Result<Option<f64>, Fault> {
        use NumberColumn::{Latitude, Longitude, Plain};

        let (Longitude(column) | Latitude(column) | Plain(column, _)) = kind;
        let text = row.cell(column);
        if is_blank(text) {
            return Ok(None);
        }
        let number = match kind {
            Longitude(_) => read_degrees(text, EAST_WEST).filter(|east| LONGITUDES.contains(east)),
            Latitude(_) => {
                read_degrees(text, NORTH_SOUTH).filter(|north| LATITUDES.contains(north))
            }
            Plain(_, mark) => {
                read_number(text, mark).filter(|number| number.abs() <= MAX_MAGNITUDE)
            }
        };
        if number.is_some() {
            return Ok(number);
        }
        let heading = self.short_heading(column);
        let found = shortened(text);
        Err(match kind {
            Longitude(_) => Fault::NotALongitude { heading, found },
            Latitude(_) => Fault::NotALatitude { heading, found },
            Plain(..) => Fault::NotANumber { heading, found },
        })
    }
}
