//! A map's project, as it is stored, listed and opened.

use serde::{Deserialize, Serialize};

use super::maps::sample;
use super::text;
use crate::app::document::Loader;
use crate::app::{Document, Facts};
use crate::history::{StepId, Tree};
use crate::labels::Map;
use crate::labels::project::{Project, Step};

impl Document for Project {
    type Step = Step;
    type Seats = ();
    type Facts = MapFacts;

    fn first() -> Self {
        Self::new(sample(), String::new())
    }

    fn blank(&self) -> Self {
        let empty = Map {
            size: self.draft().map.size,
            cities: Vec::new(),
        };
        Self::new(empty, String::new())
    }

    fn is_blank(&self) -> bool {
        let map = &self.draft().map;
        self.history().step_count() == 1 && (map.cities.is_empty() || *map == sample())
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn set_title(&mut self, title: String) {
        self.title = title;
    }

    fn seats(&self) {}

    fn set_seats(&mut self, (): ()) {}

    fn merged_seats((): (), (): (), (): &()) {}

    fn absorb(&mut self, other: &Self) {
        self.take_solutions_from(other);
    }

    fn facts(&self) -> MapFacts {
        let map = &self.draft().map;
        MapFacts {
            size: map.size,
            cities: map.cities.len(),
        }
    }

    fn history(&self) -> &Tree<Step> {
        Project::history(self)
    }

    fn show(&mut self, step: StepId) {
        Project::show(self, step);
    }

    fn record_size(&self) -> usize {
        self.draft().map.cities.len() + self.history().step_count()
    }

    fn to_json(&self) -> String {
        Project::to_json(self)
    }

    fn load(json: &str, _: Vec<String>) -> Result<Box<dyn Loader<Self>>, String> {
        let project = Project::from_json(json).map_err(|error| text::open_error(&error))?;
        Ok(Box::new(Some(project)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapFacts {
    size: u32,
    cities: usize,
}

impl Facts for MapFacts {
    fn list_name() -> &'static str {
        text::maps()
    }

    fn default_title(&self) -> &'static str {
        text::map()
    }

    fn description(&self) -> String {
        text::about_map(self.size, self.cities)
    }
}
