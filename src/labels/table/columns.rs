//! Which column is which.

use csv::StringRecord;

use super::number::{is_number, split_pair};
use super::{Format, Table};
use crate::labels::chart::on_one_line;

/// A column of names is told from one of numbers by so many rows.
pub(super) const ROWS_SAMPLED: usize = 50;
/// A longer heading is not searched for a usual word.
const MAX_WORDS: usize = 3;
/// The headings of p-values, and of those that are adjusted.
const P_VALUES: [&str; 2] = [
    "pvalue pval pvals",
    "padj adjpval adjpvalue pvaladj pvalsadj fdr qvalue qval",
];
/// The headings of a column that has both coordinates.
const PAIRS: &str = "wkt geometry geom thegeom coordinates coords coordinate latlon latlng latlong";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Name,
    Longitude,
    Latitude,
    X,
    Y,
    Priority,
    /// It says which points are named.
    NamedIf,
}

impl Role {
    pub const ALL: [Self; 7] = [
        Self::Name,
        Self::Longitude,
        Self::Latitude,
        Self::X,
        Self::Y,
        Self::Priority,
        Self::NamedIf,
    ];

    /// The roles of x and y.
    pub fn of_coordinates(is_map: bool) -> [Self; 2] {
        if is_map {
            [Self::Longitude, Self::Latitude]
        } else {
            [Self::X, Self::Y]
        }
    }

    pub fn is_optional(self) -> bool {
        matches!(self, Self::Priority | Self::NamedIf)
    }

    /// As [`keyword`] gives them. Those of an earlier group beat those of a later one.
    fn usual_headings(self) -> &'static [&'static str] {
        match self {
            Self::Name => &[
                "name label nome nom nombre etichetta placename cityname townname denominazione",
                "city town place village location locality città citta comune località ort stadt \
                 ville ciudad title",
                "symbol genesymbol genename hgncsymbol externalgenename",
                "gene names",
            ],
            Self::Longitude => &[
                "longitude lon lng long longitudine longitud länge längengrad decimallongitude londeg \
                 longitudedeg gpslongitude gpslon gpslng gpslong",
            ],
            Self::Latitude => &[
                "latitude lat latitudine latitud breite breitengrad decimallatitude latdeg latitudedeg \
                 gpslatitude gpslat",
            ],
            Self::X => &[
                "x easting",
                "xcoord coordx ecoord rechtswert ostwert",
                "logfoldchange logfoldchanges logfc avglogfc lfc",
            ],
            Self::Y => &[
                "y northing",
                "ycoord coordy ncoord hochwert nordwert",
                P_VALUES[0],
                P_VALUES[1],
            ],
            Self::Priority => &[
                "priority priorità importance",
                "popmax",
                "population pop popolazione abitanti inhabitants einwohner einwohnerzahl bevölkerung población poblacion habitants habitantes",
                "weight",
            ],
            Self::NamedIf => &[],
        }
    }

    /// The columns whose headings suit it best.
    fn columns_among<'a>(self, headings: impl Iterator<Item = &'a str>) -> Vec<usize> {
        self.columns_with(&Vec::from_iter(
            headings.map(|heading| vec![keyword(heading)]),
        ))
    }

    /// The same by any one word of a heading, as in `Volcano Name` or `LATITUD_ETRS89`.
    fn columns_by_word<'a>(self, headings: impl Iterator<Item = &'a str>) -> Vec<usize> {
        let words_of = |heading: &str| {
            let words = heading
                .split(|letter: char| !letter.is_alphabetic())
                .filter(|word| !word.is_empty());
            Some(Vec::from_iter(words.map(str::to_lowercase)))
                .filter(|words| words.len() <= MAX_WORDS)
        };
        self.columns_with(&Vec::from_iter(
            headings.map(|heading| words_of(heading).unwrap_or_default()),
        ))
    }

    fn columns_with(self, keywords: &[Vec<String>]) -> Vec<usize> {
        let columns_in = |group: &&str| {
            let is_in_group =
                |&column: &usize| keywords[column].iter().any(|word| is_among(word, group));
            Vec::from_iter((0..keywords.len()).filter(is_in_group))
        };
        let mut groups = self.usual_headings().iter().map(columns_in);
        groups
            .find(|columns| !columns.is_empty())
            .unwrap_or_default()
    }
}

fn is_among(word: &str, group: &str) -> bool {
    group.split(' ').any(|usual| usual == word)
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

/// Whether its words hint at coordinates, where no row has the usual headings.
pub(super) fn hints_at_coordinates(row: &StringRecord) -> bool {
    let has_both = |is_map| {
        let [x, y] = Role::of_coordinates(is_map).map(|role| role.columns_by_word(row.iter()));
        !x.is_empty() && !y.is_empty() && x != y
    };
    let has_pairs = row.len() > 1 && row.iter().any(|heading| is_among(&keyword(heading), PAIRS));
    (has_pairs || has_both(true) || has_both(false))
        && !row.iter().any(|cell| is_number(cell.trim()))
}

impl Table {
    /// The columns that could have a role, by their headings. If there are several, someone has to
    /// choose.
    pub fn candidates(&self, role: Role) -> Vec<usize> {
        let mut by_heading = role.columns_among(self.headings.iter().map(String::as_str));
        if by_heading.is_empty() && matches!(self.format, Format::GeoJson | Format::Json) {
            // `tags.name` is a name too.
            let inner_keys = self
                .headings
                .iter()
                .filter_map(|heading| heading.rsplit('.').next());
            by_heading = role.columns_among(inner_keys);
        }
        match (role, self.geometry) {
            (Role::Longitude | Role::X, Some([x, _])) => vec![x],
            (Role::Latitude | Role::Y, Some([_, y])) => vec![y],
            _ if by_heading.is_empty() => self.likely_columns(role),
            _ => by_heading,
        }
    }

    /// For a role that has no usual heading.
    fn likely_columns(&self, role: Role) -> Vec<usize> {
        let of_words = self.columns_of_words();
        let mut by_word = role.columns_by_word(self.headings.iter().map(String::as_str));
        by_word.retain(|column| of_words.contains(column) == (role == Role::Name));
        match role {
            Role::Name if by_word.is_empty() => of_words,
            Role::X if by_word.is_empty() => self.projected_columns_with("E"),
            Role::Y if by_word.is_empty() => self.projected_columns_with("N"),
            // A map can do without a priority, so a doubtful one is not worth a question.
            Role::Priority if by_word.len() > 1 => Vec::new(),
            _ => by_word,
        }
    }

    /// A letter alone, as in `BNG_E`, counts only over numbers that could be eastings or northings.
    fn projected_columns_with(&self, letter: &str) -> Vec<usize> {
        let has_letter = |column: usize| {
            self.headings[column]
                .split(['_', ' ', '-'])
                .any(|word| word == letter)
        };
        (0..self.headings.len())
            .filter(|&column| has_letter(column) && self.is_projected(column))
            .collect()
    }

    /// The columns that could be the priority. An axis is one only if it has p-values.
    pub fn priorities_beside(&self, axes: [usize; 2]) -> Vec<usize> {
        let mut candidates = self.candidates(Role::Priority);
        candidates.retain(|column| !axes.contains(column));
        if candidates.is_empty() && self.has_p_values(axes[1]) {
            candidates.push(axes[1]);
        }
        candidates
    }

    pub(super) fn has_p_values(&self, column: usize) -> bool {
        let heading = &self.headings[column];
        let is_a_chance = |cell: &str| {
            cell.replace(',', ".")
                .parse()
                .is_ok_and(|chance: f64| (0.0..=1.0).contains(&chance))
        };
        P_VALUES
            .iter()
            .any(|group| is_among(&keyword(heading), group))
            && self.is_mostly(column, is_a_chance)
    }

    /// Whether the column of names was found only by its words, with no usual heading. R and pandas give
    /// their rows' names a first column with no heading at all, which leaves no doubt.
    pub fn is_guessed_name(&self, column: usize) -> bool {
        let is_unheaded = |column: usize| self.headings[column] == (column + 1).to_string();
        if column == 0 && is_unheaded(0) && !(1..self.headings.len()).all(is_unheaded) {
            return false;
        }
        let inner_key = self.headings[column].rsplit('.').take(1);
        Role::Name.columns_among(inner_key).is_empty() && self.candidates(Role::Name) == [column]
    }

    /// It is a map only if its headings or its geometries say so.
    pub fn looks_like_a_map(&self) -> bool {
        if let Some(axes) = self.geometry {
            return !axes.into_iter().any(|column| self.is_projected(column));
        }
        let count = |is_map| {
            Role::of_coordinates(is_map)
                .into_iter()
                .filter(|&role| !self.candidates(role).is_empty())
                .count()
        };
        count(true) >= count(false).max(1)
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
            self.is_mostly(column, |cell| {
                !is_number(cell) && split_pair(cell).is_none()
            })
        };
        (0..self.headings.len()).filter(has_words).collect()
    }
}
