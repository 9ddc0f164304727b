//! A map's project, as the shell keeps it.

use super::maps::sample;
use crate::labels::Map;
use crate::labels::project::Project;
use crate::web::shell::Saved;
use crate::{Cell, saved};

impl Saved for Project {
    fn first() -> Self {
        Self::new(&sample(), String::new())
    }

    fn blank(&self) -> Self {
        Self::new(
            &Map {
                size: self.draft().map.size,
                cities: Vec::new(),
            },
            String::new(),
        )
    }

    fn is_blank(&self) -> bool {
        self.history().steps().is_empty()
            && (self.draft().map.cities.is_empty() || self.draft().map == sample())
    }

    fn title(&self) -> &str {
        &self.record.title
    }

    fn set_title(&mut self, title: String) {
        self.record.title = title;
    }

    fn facts(&self) -> Vec<u64> {
        vec![
            self.draft().map.size.into(),
            self.draft().map.cities.len() as u64,
        ]
    }

    fn to_json(&self) -> String {
        saved::write(&self.record)
    }

    fn shown(&self) -> usize {
        self.history().done().len()
    }

    fn last_step(&self) -> usize {
        self.history().steps().len()
    }

    fn last_cell(&self) -> Option<Cell> {
        None
    }
}
