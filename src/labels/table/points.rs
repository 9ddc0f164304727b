//! Turning a table's rows into the points of a chart.

use super::number::{EAST_WEST, NORTH_SOUTH, is_blank, read_degrees, read_number};
use super::{Columns, DecimalMark, Format, Origin, Row, Table};
use crate::labels::chart::{
    Chart, Coordinates, LATITUDES, LONGITUDES, MAX_MAGNITUDE, MAX_NAME_LENGTH, Point, Style,
    on_one_line,
};
use crate::labels::shortened;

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

/// Why a row gives no point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("{heading} is empty")]
    Empty { heading: String },
    #[error("it is not a point")]
    NotAPoint,
    #[error("it is a total, not a point")]
    Total,
    #[error("{heading} is {found:?}; expected a number")]
    NotANumber { heading: String, found: String },
    #[error("{heading} is {found:?}; expected a longitude from -180 to 180")]
    NotALongitude { heading: String, found: String },
    #[error("{heading} is {found:?}; expected a latitude from -90 to 90")]
    NotALatitude { heading: String, found: String },
    #[error("the name has over {MAX_NAME_LENGTH} characters")]
    LongName,
    #[error(
        "it has more cells than there are headings; a cell with a delimiter in it needs quotes"
    )]
    ExtraCells,
    #[error("a quotation mark is not closed, so the lines after it have run into this one")]
    OpenQuote,
}

impl Fault {
    /// Whether the row only lacks something, or is a note or a total under the table. Any other
    /// fault may be a sign that the whole table is misread.
    pub fn is_a_gap(&self) -> bool {
        matches!(self, Self::Empty { .. } | Self::NotAPoint | Self::Total)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{origin}: {fault}")]
pub struct RowFault {
    pub origin: Origin,
    pub fault: Fault,
}

/// A number such as `1.234`, in a table that nowhere shows its decimal mark.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{origin}: {heading} is {found:?}, which may have decimals or thousands")]
pub struct AmbiguousNumber {
    pub origin: Origin,
    pub heading: String,
    pub found: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub chart: Chart,
    /// The rows that are not in the chart.
    pub faults: Vec<RowFault>,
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
        let plain = |column| {
            Ok(NumberColumn::Plain(
                column,
                self.decimal_mark(column, reading)?,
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
        let mut faults = Vec::new();
        for row in &self.rows {
            match point_of(row) {
                Ok(point) => points.push(point),
                Err(fault) => faults.push(RowFault {
                    origin: row.origin,
                    fault,
                }),
            }
        }
        let chart = Chart {
            coordinates,
            lowest_first: reading.lowest_first,
            style: Style::DEFAULT,
            points,
        };
        Ok(Import { chart, faults })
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
        let Format::Delimited(delimiter) = self.format else {
            let has_point = !row.cell(columns.x).is_empty();
            return if has_point {
                Ok(())
            } else {
                Err(Fault::NotAPoint)
            };
        };
        let name = row.cell(columns.name).trim_end_matches(':').to_lowercase();
        let mut last_rows = self.rows.iter().rev().take(ROWS_OF_FOOTER);
        if TOTALS.contains(&&*name) && last_rows.any(|last| last.origin == row.origin) {
            return Err(Fault::Total);
        }
        // A cell may have several lines, but hardly lines that are rows of this very table.
        let is_like_a_row = |line: &str| {
            let cells = line.split(char::from(delimiter));
            cells.count() >= self.headings.len()
        };
        let has_rows_in_it = |cell: &str| cell.split(['\n', '\r']).skip(1).any(is_like_a_row);
        if row.cells.iter().any(has_rows_in_it) {
            return Err(Fault::OpenQuote);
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

    /// A column's own numbers decide, then what someone has said, and then the rest of the table.
    fn decimal_mark(
        &self,
        column: usize,
        reading: Reading,
    ) -> Result<DecimalMark, AmbiguousNumber> {
        let known = self.mark_shown_by(column).or(reading.decimal_mark);
        if let Some(mark) = known.or_else(|| self.mark_shown_elsewhere(reading.columns)) {
            return Ok(mark);
        }
        // Where commas divide the cells, a point is a decimal one, as it is in JSON.
        let has_decimal_points = matches!(self.format, Format::Delimited(b',') | Format::GeoJson);
        let is_ambiguous = |row: &&Row| {
            let text = row.cell(column);
            let [with_point, with_comma] = DecimalMark::BOTH.map(|mark| read_number(text, mark));
            with_point != with_comma && !(has_decimal_points && text.contains('.'))
        };
        match self.rows.iter().find(is_ambiguous) {
            None => Ok(DecimalMark::Point),
            Some(row) => Err(AmbiguousNumber {
                origin: row.origin,
                heading: self.short_heading(column),
                found: shortened(row.cell(column)),
            }),
        }
    }

    /// The mark of the first number that can be read with only one.
    fn mark_shown_by(&self, column: usize) -> Option<DecimalMark> {
        self.rows.iter().find_map(|row| {
            match DecimalMark::BOTH.map(|mark| read_number(row.cell(column), mark)) {
                [Some(_), None] => Some(DecimalMark::Point),
                [None, Some(_)] => Some(DecimalMark::Comma),
                _ => None,
            }
        })
    }

    fn mark_shown_elsewhere(&self, columns: Columns) -> Option<DecimalMark> {
        if !columns.is_map {
            let mut others = [columns.x, columns.y].into_iter().chain(columns.priority);
            return others.find_map(|column| self.mark_shown_by(column));
        }
        let mark_in = |text: &str| {
            DecimalMark::BOTH
                .into_iter()
                .find(|mark| text.contains(mark.character()))
        };
        self.rows
            .iter()
            .find_map(|row| mark_in(row.cell(columns.y)))
    }
}
