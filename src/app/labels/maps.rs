//! Maps and answers on their way in and out.

use std::rc::Rc;

use super::{Model, text};
use crate::app::{Download, Effect, TextFile};
use crate::labels::project::Project;
use crate::labels::{DEFAULT_SIZE, Map, looks_like_an_answer, svg};

/// With this media type, a browser adds no extension to the contest's file names.
const PLAIN_BYTES: &str = "application/octet-stream";

pub(super) fn sample() -> Map {
    Map::read(
        include_str!("../../web/static/maps/sample.dat"),
        DEFAULT_SIZE,
    )
    .expect("the contest's sample")
}

impl Model {
    /// Opens a map, or an answer to the open one.
    pub(super) fn on_file(&mut self, file: TextFile) {
        if looks_like_an_answer(&file.text) {
            return self.open_answer(file);
        }
        let title = file
            .name
            .rsplit_once('.')
            .map_or(&*file.name, |(stem, _)| stem);
        match Map::read(&file.text, self.page.settings.size()) {
            Ok(map) => self.unless_busy(|model| model.open_map(map, title)),
            Err(error) => self.report(text::cannot_open(text::parse_error(&error))),
        }
    }

    pub(super) fn open_sample(&mut self) {
        self.open_map(sample(), text::sample());
    }

    pub(super) fn open_south_africa(&mut self, file: Option<String>) {
        match file.and_then(|file| Map::read(&file, DEFAULT_SIZE).ok()) {
            Some(map) => self.open_map(map, text::south_africa_title()),
            None => self.report(text::cannot_fetch()),
        }
    }

    /// A blank text gives an empty map, and the next tap adds its first city.
    pub(super) fn open_typed_map(&mut self) {
        let size = self.page.settings.size();
        if self.page.typed_map.trim().is_empty() {
            let cities = Vec::new();
            self.open_new(Project::new(Map { size, cities }, String::new()));
            self.page.is_adding = true;
            return;
        }
        match Map::read(&self.page.typed_map, size) {
            Ok(map) => {
                self.page.typed_map = Rc::default();
                self.open_map(map, "");
            }
            Err(error) => self.page.typed_map_fault = Some(text::parse_error(&error)),
        }
    }

    fn open_map(&mut self, map: Map, title: &str) {
        let is_empty = map.cities.is_empty();
        self.open_brought(Project::new(map, title.into()));
        self.page.is_adding = is_empty;
    }

    pub(super) fn export_answer(&mut self) {
        let answer = self.page.picture.answer.to_string();
        self.emit(Effect::Download(Download::of_text(
            "MAPS.OUT",
            PLAIN_BYTES,
            &answer,
        )));
    }

    pub(super) fn export_map(&mut self) {
        let map = self.map().to_string();
        self.emit(Effect::Download(Download::of_text(
            "MAPS.DAT",
            PLAIN_BYTES,
            &map,
        )));
    }

    pub(super) fn export_svg(&mut self) {
        let picture = svg::picture(self.map(), &self.page.picture.answer);
        self.download_as("svg", "image/svg+xml", &picture);
    }
}
