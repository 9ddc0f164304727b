//! Maps on their way in: the built-in ones, typed ones, and files of every kind.

use std::rc::Rc;
use std::sync::LazyLock;

use super::Model;
use crate::app::{Dialog, Document, Effect, Facts, TextFile};
use crate::labels::Map;
use crate::labels::chart::Chart;
use crate::labels::contest::{DEFAULT_SIZE, looks_like_a_map, looks_like_an_answer};
use crate::labels::project::{Project, Source};
use crate::labels::table::{Columns, Reading, Table, first_damaged_line};
use crate::text;

const TABLE_EXTENSIONS: [&str; 4] = ["csv", "tsv", "geojson", "json"];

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
    fn path(self) -> Option<&'static str> {
        match self {
            Self::Europe | Self::Sample => None,
            Self::Italy => Some("maps/italy.csv"),
            Self::SouthAfrica => Some("maps/south-africa.dat"),
        }
    }

    pub(super) fn at(path: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|map| map.path() == Some(path))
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
    let import = table.import(Reading::of(Columns::OF_TOWNS)).ok()?;
    import.faults.is_empty().then_some(import.chart)
}

pub(super) fn europe() -> Chart {
    EUROPE.clone()
}

pub(super) fn is_europe(chart: &Chart) -> bool {
    *chart == *EUROPE
}

/// The name of a file without its extension.
pub(super) fn title_of(file: &TextFile) -> &str {
    file.name
        .rsplit_once('.')
        .map_or(&file.name, |(stem, _)| stem)
}

/// A file that has none of the usual extensions is told by its first line.
fn is_table(file: &TextFile) -> bool {
    let is_for_contest = file.has_extension("dat") || looks_like_a_map(&file.text);
    let has_cells = file.text.contains([',', ';', '\t', '|']);
    TABLE_EXTENSIONS
        .iter()
        .any(|extension| file.has_extension(extension))
        || (has_cells && !is_for_contest && !looks_like_an_answer(&file.text))
}

impl Model {
    /// Opens a table, a map of the contest, or an answer to the open one.
    pub(super) fn on_file(&mut self, file: TextFile) {
        if is_table(&file) {
            self.unless_busy(|model| model.open_table(&file));
        } else if looks_like_an_answer(&file.text) {
            self.open_answer(file);
        } else {
            self.unless_busy(|model| model.open_contest_file(&file));
        }
    }

    /// The size that was typed counts only while it is in view.
    fn open_contest_file(&mut self, file: &TextFile) {
        let is_from_dialog = self.dialog == Some(Dialog::New);
        let size = if is_from_dialog {
            self.page.settings.size()
        } else {
            DEFAULT_SIZE
        };
        match Map::read(&file.text, size) {
            Ok(map) => self.open_map(map, title_of(file)),
            Err(error) => return self.report(text::cannot_open(text::labels::parse_error(&error))),
        }
        if is_from_dialog {
            self.page.settings.size = None;
        }
        if let Some(line) = first_damaged_line(&file.text) {
            self.report(text::map_unreadable_letters(line));
        }
    }

    pub(super) fn open_built_in(&mut self, map: BuiltIn) {
        match map.path() {
            Some(path) => self.emit(Effect::Fetch(path)),
            None => self.open_fetched(map, None),
        }
    }

    /// `file` is `None` if it could not be fetched, or did not have to be.
    pub(super) fn open_fetched(&mut self, map: BuiltIn, file: Option<String>) {
        let read_map = |file: &str| Map::read(file, DEFAULT_SIZE).ok().map(Into::into);
        let source: Option<Source> = match map {
            BuiltIn::Europe => Some(europe().into()),
            BuiltIn::Italy => file.and_then(|file| read_towns(&file)).map(Into::into),
            BuiltIn::SouthAfrica => file.and_then(|file| read_map(&file)),
            BuiltIn::Sample => read_map(include_str!("../../web/static/maps/sample.dat")),
        };
        match source {
            Some(source) => self.open_brought(Project::new(source, map.title())),
            None => self.report(text::cannot_fetch_map()),
        }
    }

    /// A blank text gives an empty map, and the next tap adds its first city.
    pub(super) fn open_typed_map(&mut self) {
        let size = self.page.settings.size();
        if self.page.typed_map.trim().is_empty() {
            let cities = Vec::new();
            self.open_new(Project::new(Map { size, cities }, String::new()));
            self.page.is_adding = true;
        } else {
            match Map::read(&self.page.typed_map, size) {
                Ok(map) => self.open_map(map, ""),
                Err(error) => {
                    self.page.typed_map_fault = Some(text::labels::parse_error(&error));
                    return;
                }
            }
        }
        self.page.typed_map = Rc::default();
        self.page.settings.size = None;
    }

    fn open_map(&mut self, map: Map, title: &str) {
        let is_empty = map.cities.is_empty();
        self.open_brought(Project::new(map, title.into()));
        self.page.is_adding = is_empty;
    }

    /// What the page's heading says of the open map.
    pub fn subtitle(&self) -> String {
        let facts = self.document().facts().description();
        match self.document().title.trim() {
            "" if self.source().chart().is_some_and(is_europe) => {
                format!("{} · {facts}", BuiltIn::Europe.title())
            }
            "" => facts,
            title => format!("{title} · {facts}"),
        }
    }
}
