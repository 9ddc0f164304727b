//! The built-in maps, and what kind of file someone has brought.

use std::sync::LazyLock;

use crate::app::TextFile;
use crate::labels::Map;
use crate::labels::chart::Chart;
use crate::labels::contest::{DEFAULT_SIZE, looks_like_a_map, looks_like_an_answer};
use crate::labels::project::{Project, Source};
use crate::labels::table::{Columns, Reading, Table};
use crate::text;

const TABLE_EXTENSIONS: [&str; 6] = ["csv", "tsv", "xlsx", "ods", "geojson", "json"];

/// A first visit shows it, so it is not fetched.
static EUROPE: LazyLock<Chart> = LazyLock::new(|| {
    read_towns(include_str!("../../web/static/maps/europe.csv")).expect("the table is sound")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    Europe,
    Italy,
    SouthAfrica,
    Sample,
}

impl BuiltIn {
    pub const ALL: [Self; 4] = [Self::Italy, Self::Europe, Self::SouthAfrica, Self::Sample];

    /// `None` if it is a part of the page itself.
    pub(super) fn path(self) -> Option<&'static str> {
        match self {
            Self::Europe | Self::Sample => None,
            Self::Italy => Some("maps/italy.csv"),
            Self::SouthAfrica => Some("maps/south-africa.dat"),
        }
    }

    pub(super) fn at(path: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|map| map.path() == Some(path))
    }

    /// `file` is `None` if it could not be fetched, or did not have to be.
    pub(super) fn project(self, file: Option<&str>) -> Option<Project> {
        let read_map = |file| Map::read(file, DEFAULT_SIZE).ok();
        let source: Source = match self {
            Self::Europe => europe().into(),
            Self::Italy => read_towns(file?)?.into(),
            Self::SouthAfrica => read_map(file?)?.into(),
            Self::Sample => read_map(include_str!("../../web/static/maps/sample.dat"))?.into(),
        };
        Some(Project::new(source, self.title()))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Europe => text::europe(),
            Self::Italy => text::italy(),
            Self::SouthAfrica => text::south_africa(),
            Self::Sample => text::contest_sample(),
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Europe | Self::Italy => text::about_towns(),
            Self::SouthAfrica => text::about_south_africa(),
            Self::Sample => text::about_contest_sample(),
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Sample => text::contest_sample().into(),
            _ => text::with_credit(self.name()),
        }
    }
}

/// Reads one of the built-in tables, which all have the same columns.
fn read_towns(file: &str) -> Option<Chart> {
    let table = Table::read(file, &[]).ok()?;
    let mut import = table.import(Reading::of(Columns::OF_TOWNS)).ok()?;
    import.chart.forget_table();
    import.faults.is_empty().then_some(import.chart)
}

pub(super) fn europe() -> Chart {
    EUROPE.clone()
}

pub(super) fn is_europe(chart: &Chart) -> bool {
    chart.is_map() && chart.points == EUROPE.points
}

/// The name of a file without its extension.
pub(super) fn title_of(file: &TextFile) -> &str {
    file.name
        .rsplit_once('.')
        .map_or(&file.name, |(stem, _)| stem)
}

/// A file that has none of the usual extensions is told by its first line.
pub(super) fn is_table(file: &TextFile) -> bool {
    let is_for_contest = file.has_extension("dat") || looks_like_a_map(&file.text);
    let has_cells = file.text.contains([',', ';', '\t', '|']);
    TABLE_EXTENSIONS
        .iter()
        .any(|extension| file.has_extension(extension))
        || (has_cells && !is_for_contest && !looks_like_an_answer(&file.text))
}
