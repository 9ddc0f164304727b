//! Turning a table's rows into the points of a chart.

use super::number::{
    EAST_WEST, NORTH_SOUTH, is_blank, read_degrees, read_number, sign_of_infinity,
};
use super::survey::{spans_the_world, strays};
use super::{
    AmbiguousNumber, Assumption, Columns, DecimalMark, Format, Origin, Reading, Role, Row,
    SomeRows, Suspicion, Table,
};
use crate::escape::message::shortened;
use crate::labels::chart::{
    Chart, Coordinates, INFINITE, LATITUDES, LONGITUDES, MAX_MAGNITUDE, MAX_NAME_LENGTH, Point,
    Provenance, Scale, Style, on_one_line,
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

/// What programs write for a name that is missing. The other blanks, such as None, are towns too.
const MISSING_NAMES: [&str; 5] = ["NA", "N/A", "#N/A", "NaN", "NULL"];
/// Besides the blanks and zero, a cell that starts with one of these words keeps a point from being named. They are in lower case.
const NEGATIVES: [&str; 9] = [
    "false", "f", "no", "non", "not", "n", "ns", "falso", "falsch",
];
/// A plot of p-values starts by naming so many points.
const MOST_SIGNIFICANT: u32 = 30;
/// A map of the world that has more points than this starts wider than others.
const CROWD: usize = 1000;
const WIDTH_OF_A_CROWDED_WORLD: u32 = 2000;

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
    Stray,
}

impl Fault {
    /// Whether the row only lacks something, or is a note or a total under the table. Any other
    /// fault may be a sign that the whole table is misread.
    pub fn is_a_gap(&self) -> bool {
        let lacks_something = matches!(self, Self::Empty { .. } | Self::NotAPoint | Self::Stray);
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
    /// As much of it as a message quotes. It is empty if the row has none.
    pub name: String,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub chart: Chart,
    /// Every row of the file that is neither its headings nor in the chart, in order.
    pub faults: Vec<RowFault>,
    pub assumptions: Vec<Assumption>,
    pub suspicions: Vec<Suspicion>,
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

        let point_of = |(index, row): (usize, &Row)| {
            self.check_shape(row, columns)?;
            let is_hidden = columns
                .named_if
                .is_some_and(|column| is_negative(row.cell(column)));
            let priority = priority.and_then(|column| self.number(row, column).ok()?);
            Ok(Point {
                x: self.number(row, x)?.ok_or_else(|| self.gap(columns.x))?,
                y: self.number(row, y)?.ok_or_else(|| self.gap(columns.y))?,
                name: name_in(row, columns.name)?,
                priority: priority.map(|priority| priority.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE)),
                is_named: is_hidden.then_some(false),
                row: Some(index),
            })
        };
        let mut points = Vec::new();
        let mut faults = self.left_out.clone();
        for (index, row) in self.rows.iter().enumerate() {
            match point_of((index, row)) {
                Ok(point) => points.push(point),
                Err(fault) => faults.push(fault_in(row, columns, fault)),
            }
        }
        assumptions.retain(|told| columns.is_map || !matches!(told, Assumption::Degrees { .. }));
        assumptions.extend(self.assumptions_about(&points, columns));

        let chart = Chart {
            coordinates,
            lowest_first: reading.lowest_first
                || columns
                    .priority
                    .is_some_and(|column| self.has_p_values(column)),
            style: self.style_for(columns, &points),
            points,
            provenance: None,
        };
        let mut import = Import {
            chart,
            faults,
            assumptions,
            suspicions: Vec::new(),
        };
        self.survey(&mut import, reading);
        import.faults.sort_by_key(|fault| fault.origin);
        let rows_left_out = import
            .faults
            .iter()
            .filter(|row| !row.fault.is_of_layout())
            .count();
        import.chart.provenance = Some(Provenance {
            reading,
            rows_left_out,
        });
        Ok(import)
    }

    fn row_of(&self, point: &Point) -> &Row {
        &self.rows[point.row.unwrap_or_default()]
    }

    fn assumptions_about(
        &self,
        points: &[Point],
        columns: Columns,
    ) -> impl Iterator<Item = Assumption> {
        let rows_where = |test: &dyn Fn(&Point) -> bool| {
            SomeRows::of(
                points
                    .iter()
                    .filter(|point| test(point))
                    .map(|point| self.row_of(point).origin),
            )
        };
        let is_priority_blank = |point: &Point| {
            let column = columns.priority.filter(|_| point.priority.is_none())?;
            Some(is_blank(self.row_of(point).cell(column)))
        };
        let assumptions = [
            rows_where(&|point| point.name.is_empty()).map(Assumption::NoName),
            rows_where(&|point| is_priority_blank(point) == Some(true)).map(Assumption::NoPriority),
            rows_where(&|point| is_priority_blank(point) == Some(false))
                .map(Assumption::UnreadablePriority),
        ];
        assumptions.into_iter().flatten()
    }

    /// P-values make a volcano plot, and eastings and northings make a map that needs no axes.
    fn style_for(&self, columns: Columns, points: &[Point]) -> Style {
        let mut style = Style::DEFAULT;
        if columns.is_map {
            if points.len() > CROWD && spans_the_world(points) {
                style.width = WIDTH_OF_A_CROWDED_WORLD;
            }
            return style;
        }
        if self.has_p_values(columns.y) {
            style.scales[1] = Scale::MinusLog;
            style.top = columns.named_if.is_none().then_some(MOST_SIGNIFICANT);
        }
        let mut axes = Role::of_coordinates(false).into_iter().zip(columns.axes());
        style.one_scale = axes.all(|(role, column)| {
            self.candidates(role).contains(&column) && self.is_projected(column)
        });
        style.outlines = !style.one_scale;
        style
    }

    /// Notes what looks wrong, and leaves the strays out if that is wanted.
    fn survey(&self, import: &mut Import, reading: Reading) {
        let Import {
            chart,
            faults,
            suspicions,
            ..
        } = import;
        if self.looks_swapped(reading.columns) {
            suspicions.push(Suspicion::Swapped);
        }
        // On any other plot, the points that stand apart are the ones of interest.
        if !chart.is_map() && !chart.style.one_scale {
            return;
        }
        let strays = strays(&chart.points, chart.is_map());
        if reading.skips_strays {
            let stray_rows = Vec::from_iter(strays.iter().map(|&index| chart.points[index].row));
            let left_out = chart
                .points
                .extract_if(.., |point| stray_rows.binary_search(&point.row).is_ok());
            faults.extend(
                left_out.map(|point| fault_in(self.row_of(&point), reading.columns, Fault::Stray)),
            );
        } else if let [first, others @ ..] = &strays[..] {
            let point = &chart.points[*first];
            suspicions.push(Suspicion::Strays {
                origin: self.row_of(point).origin,
                name: shortened(&point.name),
                others: others.len(),
            });
        }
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
                let finite = read_number(text, mark).filter(|number| number.abs() <= MAX_MAGNITUDE);
                finite.or_else(|| Some(sign_of_infinity(text)? * INFINITE))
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

fn name_in(row: &Row, column: usize) -> Result<String, Fault> {
    let name = on_one_line(row.cell(column));
    match name.chars().count() {
        _ if MISSING_NAMES.contains(&&*name) => Ok(String::new()),
        ..=MAX_NAME_LENGTH => Ok(name),
        _ => Err(Fault::LongName),
    }
}

fn is_negative(cell: &str) -> bool {
    let first_word = cell
        .split([' ', '-', '_'])
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let is_zero = cell.replace(',', ".").parse() == Ok(0.0);
    is_blank(cell) || is_zero || NEGATIVES.contains(&&*first_word)
}

fn fault_in(row: &Row, columns: Columns, fault: Fault) -> RowFault {
    let name = shortened(&name_in(row, columns.name).unwrap_or_default());
    RowFault {
        origin: row.origin,
        name,
        fault,
    }
}
