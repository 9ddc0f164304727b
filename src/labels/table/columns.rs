//! Which column is which.

use csv::StringRecord;

use super::number::is_number;
use super::{Format, Table};
use crate::labels::chart::on_one_line;

/// A column of names is told from one of numbers by so many rows.
const ROWS_SAMPLED: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Name,
    Longitude,
    Latitude,
    X,
    Y,
    Priority,
}

impl Role {
    pub const ALL: [Self; 6] = [
        Self::Name,
        Self::Longitude,
        Self::Latitude,
        Self::X,
        Self::Y,
        Self::Priority,
    ];

    /// The roles of x and y.
    pub fn of_coordinates(is_map: bool) -> [Self; 2] {
        if is_map {
            [Self::Longitude, Self::Latitude]
        } else {
            [Self::X, Self::Y]
        }
    }

    /// As [`keyword`] gives them. Those of an earlier group beat those of a later one.
    fn usual_headings(self) -> &'static [&'static str] {
        match self {
            Self::Name => &[
                "name label nome nom nombre etichetta placename cityname townname denominazione",
                "city town place village location locality città citta comune località ort stadt \
                 ville ciudad title",
            ],
            Self::Longitude => &[
                "longitude lon lng long longitudine longitud länge längengrad decimallongitude londeg \
                 longitudedeg gpslongitude gpslon gpslng gpslong",
            ],
            Self::Latitude => &[
                "latitude lat latitudine latitud breite breitengrad decimallatitude latdeg latitudedeg \
                 gpslatitude gpslat",
            ],
            Self::X => &["x easting"],
            Self::Y => &["y northing"],
            Self::Priority => &[
                "priority priorità importance",
                "population pop popolazione abitanti inhabitants einwohner población habitants",
                "popmax weight",
            ],
        }
    }

    /// The columns whose headings suit it best.
    fn columns_among<'a>(self, headings: impl Iterator<Item = &'a str>) -> Vec<usize> {
        let keywords = Vec::from_iter(headings.map(keyword));
        let columns_in = |group: &&str| {
            let is_in_group =
                |&column: &usize| group.split(' ').any(|usual| usual == keywords[column]);
            Vec::from_iter((0..keywords.len()).filter(is_in_group))
        };
        let mut groups = self.usual_headings().iter().map(columns_in);
        groups
            .find(|columns| !columns.is_empty())
            .unwrap_or_default()
    }
}

/// A heading's letters in lower case, without its unit or year: `Latitude (°N)` is `latitude`.
fn keyword(heading: &str) -> String {
    let before_unit = heading.split(['(', '[']).next().unwrap_or_default();
    let letters = before_unit.chars().filter(|letter| letter.is_alphabetic());
    letters.flat_map(char::to_lowercase).collect()
}

pub(super) fn is_same_heading(one: &str, other: &str) -> bool {
    on_one_line(one).to_lowercase() == on_one_line(other).to_lowercase()
}

pub(super) fn has_usual_coordinates(row: &StringRecord) -> bool {
    let has = |role: Role| !role.columns_among(row.iter()).is_empty();
    (has(Role::Longitude) && has(Role::Latitude)) || (has(Role::X) && has(Role::Y))
}

/// The indices of the columns that the points are read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Columns {
    pub name: usize,
    /// Whether x is the longitude, and y the latitude.
    pub is_map: bool,
    pub x: usize,
    pub y: usize,
    pub priority: Option<usize>,
}

impl Columns {
    /// The name, the latitude, the longitude and the population, as the built-in tables have them.
    pub const OF_TOWNS: Self = Self {
        name: 0,
        is_map: true,
        x: 2,
        y: 1,
        priority: Some(3),
    };
}

impl Table {
    /// The columns that could have a role, by their headings. If there are several, someone has to
    /// choose.
    pub fn candidates(&self, role: Role) -> Vec<usize> {
        let mut by_heading = role.columns_among(self.headings.iter().map(String::as_str));
        if by_heading.is_empty() && self.format == Format::GeoJson {
            // `tags.name` is a name too.
            let inner_keys = self
                .headings
                .iter()
                .filter_map(|heading| heading.rsplit('.').next());
            by_heading = role.columns_among(inner_keys);
        }
        match (role, self.format) {
            (Role::Longitude | Role::X, Format::GeoJson) => vec![0],
            (Role::Latitude | Role::Y, Format::GeoJson) => vec![1],
            (Role::Name, _) if by_heading.is_empty() => self.columns_of_words(),
            _ => by_heading,
        }
    }

    /// Whether the column of names was found only by its words, with no usual heading.
    pub fn is_guessed_name(&self, column: usize) -> bool {
        let inner_key = self.headings[column].rsplit('.').take(1);
        Role::Name.columns_among(inner_key).is_empty() && self.candidates(Role::Name) == [column]
    }

    /// It is a scatter plot only if its headings say so.
    pub fn looks_like_a_map(&self) -> bool {
        let has = |role| !self.candidates(role).is_empty();
        (has(Role::Longitude) && has(Role::Latitude)) || !(has(Role::X) && has(Role::Y))
    }

    /// The columns that have a heading, or else the one that has it for its number.
    pub fn columns_called(&self, heading: &str) -> Vec<usize> {
        let all = 0..self.headings.len();
        let matching = |is_match: &dyn Fn(&str) -> bool| {
            Vec::from_iter(
                all.clone()
                    .filter(|&column| is_match(&self.headings[column])),
            )
        };
        let exact = matching(&|own| own == heading);
        let in_any_case = matching(&|own| is_same_heading(own, heading));
        let number = heading.parse::<usize>().ok();
        let numbered = all
            .clone()
            .filter(|&column| number == Some(column + 1))
            .collect();
        let mut choices = [exact, in_any_case, numbered].into_iter();
        choices
            .find(|columns| !columns.is_empty())
            .unwrap_or_default()
    }

    fn columns_of_words(&self) -> Vec<usize> {
        let has_words = |&column: &usize| {
            let cells = self
                .rows
                .iter()
                .take(ROWS_SAMPLED)
                .map(|row| row.cell(column));
            let filled = cells.filter(|cell| !cell.is_empty());
            let (numbers, words): (Vec<&str>, Vec<&str>) = filled.partition(|cell| is_number(cell));
            words.len() > numbers.len()
        };
        (0..self.headings.len()).filter(has_words).collect()
    }
}
