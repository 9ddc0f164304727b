//! A map's project, as it is stored, listed and opened.

use crate::play::Chunk;
use serde::{Deserialize, Serialize};

use super::maps::{europe, is_europe};
use crate::app::document::Loader;
use crate::app::{Document, Facts, Form};
use crate::labels::Map;
use crate::labels::project::{self, Project, Source, Step};
use crate::play::history::{Scope, StepId, Tree};
use crate::text;

const BYTES_PER_LINE: usize = 50;

impl Document for Project {
    const FORMAT: &str = project::FORMAT;

    type Step = Step;
    type Facts = MapFacts;

    fn first() -> Self {
        Self::new(europe(), String::new())
    }

    fn blank(&self) -> Self {
        let Source::Contest(map) = &self.draft().source else {
            return Self::first();
        };
        let empty = Map {
            size: map.size,
            cities: Vec::new(),
        };
        Self::new(empty, String::new())
    }

    fn is_blank(&self) -> bool {
        self.history().step_count() == 1
            && match &self.draft().source {
                Source::Contest(map) => map.cities.is_empty(),
                Source::Chart(chart) => is_europe(chart),
            }
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn name(&self) -> &str {
        match self.title.trim() {
            "" if self.draft().source.chart().is_some_and(is_europe) => text::europe(),
            "" => text::map(),
            title => title,
        }
    }

    fn set_title(&mut self, title: String) {
        self.title = title;
    }

    fn absorb(&mut self, other: &Self) {
        self.take_solutions_from(other);
    }

    fn facts(&self) -> MapFacts {
        let source = &self.draft().source;
        MapFacts {
            size: source.map().map_or(0, |map| map.size),
            cities: source.city_count(),
            is_chart: source.chart().is_some(),
        }
    }

    fn history(&self) -> &Tree<Step> {
        Project::history(self)
    }

    fn show(&mut self, step: StepId) {
        Project::show(self, step);
    }

    fn record_size(&self) -> usize {
        let table_lines = self
            .table
            .as_ref()
            .map_or(0, |table| table.len() / BYTES_PER_LINE);
        self.draft().source.city_count() + self.history().step_count() + table_lines
    }

    fn to_json(&self, form: Form) -> String {
        match form {
            Form::File(Scope::Shown) | Form::Link(Scope::Shown) => self.as_shown().to_json(),
            Form::File(_) | Form::Link(_) | Form::Outline => self.to_json_without_table(),
            Form::Whole => Project::to_json(self),
        }
    }

    fn chunks(&self) -> Vec<Chunk> {
        Vec::from_iter(self.table.clone().map(|table| table as Chunk))
    }

    fn load(json: &str, mut chunks: Vec<String>) -> Result<Box<dyn Loader<Self>>, String> {
        let mut project =
            Project::from_json(json).map_err(|error| text::labels::open_error(&error))?;
        project.table = project.table.or(chunks.pop().map(Into::into));
        Ok(Box::new(Some(project)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapFacts {
    /// It is 0 for a chart.
    size: u32,
    cities: usize,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_chart: bool,
}

impl Facts for MapFacts {
    fn list_name() -> &'static str {
        text::maps()
    }

    fn default_title(&self) -> &'static str {
        text::map()
    }

    fn description(&self) -> String {
        if self.is_chart {
            text::chart::points(self.cities)
        } else {
            text::labels::about_map(self.size, self.cities)
        }
    }
}
