//! A map's project, as the shell keeps it.

use super::maps::sample;
use crate::Cell;
use crate::labels::Map;
use crate::labels::project::Project;
use crate::web::shell::Saved;

impl Saved for Project {
    fn first() -> Self {
        Self::new(sample(), String::new())
    }

    fn blank(&self) -> Self {
        Self::new(
            Map {
                size: self.draft().map.size,
                cities: Vec::new(),
            },
            String::new(),
        )
    }

    fn is_blank(&self) -> bool {
        self.history().step_count() == 1
            && (self.draft().map.cities.is_empty() || self.draft().map == sample())
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn set_title(&mut self, title: String) {
        self.title = title;
    }

    fn facts(&self) -> Vec<u64> {
        vec![
            self.draft().map.size.into(),
            self.draft().map.cities.len() as u64,
        ]
    }

    fn to_json(&self) -> String {
        Self::to_json(self)
    }

    fn shown(&self) -> usize {
        self.history().depth(self.history().shown())
    }

    fn last_step(&self) -> usize {
        self.history().depth(self.history().tip())
    }

    fn last_cell(&self) -> Option<Cell> {
        None
    }
}
