//! What follows from the open map: the solver's instance, and a chart's layout and backdrop.

use std::mem::take;

use super::Model;
use crate::Cell;
use crate::app::Effect;
use crate::labels::Instance;
use crate::labels::chart::{Backdrop, Detail, Layout, Outlines};
use crate::labels::project::Source;
use crate::play::history::PositionId;
use crate::text;

#[derive(Default)]
pub struct Scene {
    /// The cities that it was made for.
    made_for: Option<PositionId>,
    /// A map of the contest has only the instance, and a chart has its own in the layout.
    contest_instance: Instance,
    layout: Option<Layout>,
    /// `None` when it has to be made again.
    backdrop: Option<Backdrop>,
}

impl Scene {
    pub fn instance(&self) -> &Instance {
        let of_chart = self.layout.as_ref().map(|layout| &layout.instance);
        of_chart.unwrap_or(&self.contest_instance)
    }

    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_ref()
    }
}

enum OutlineFile {
    Awaited,
    Fetched(Outlines),
    Missing,
}

/// The files that have been asked for.
#[derive(Default)]
pub struct OutlineFiles(Vec<(Detail, OutlineFile)>);

impl OutlineFiles {
    /// For the next map, which tries again for what was missing.
    pub fn take_all_but_missing(&mut self) -> Self {
        let mut files = take(&mut self.0);
        files.retain(|(_, file)| !matches!(file, OutlineFile::Missing));
        Self(files)
    }

    fn get(&self, wanted: Detail) -> Option<&OutlineFile> {
        let (_, file) = self.0.iter().find(|&&(detail, _)| detail == wanted)?;
        Some(file)
    }

    /// Any other scale stands in for one that has not come.
    fn best_for(&self, wanted: Detail) -> Option<&Outlines> {
        let others = self.0.iter().map(|(_, file)| file);
        let mut files = self.get(wanted).into_iter().chain(others);
        files.find_map(|file| match file {
            OutlineFile::Fetched(outlines) => Some(outlines),
            OutlineFile::Awaited | OutlineFile::Missing => None,
        })
    }
}

impl Model {
    pub fn instance(&self) -> &Instance {
        self.page.scene.instance()
    }

    /// A map of the contest has none.
    pub fn layout(&self) -> Option<&Layout> {
        self.page.scene.layout()
    }

    pub fn backdrop(&self) -> Option<&Backdrop> {
        self.page.scene.backdrop.as_ref()
    }

    pub(super) fn coordinates_at(&self, cell: Cell) -> Option<[f64; 2]> {
        self.layout()?.coordinates_at(cell.x as i64, cell.y as i64)
    }

    pub(super) fn refresh_scene(&mut self) {
        let cities = Some(self.document().id_of_cities());
        if self.page.scene.made_for == cities {
            return;
        }
        let old_frame = self.instance().frame();
        let mut scene = Scene {
            made_for: cities,
            ..Scene::default()
        };
        match self.source() {
            Source::Contest(map) => scene.contest_instance = map.instance(),
            Source::Chart(chart) => scene.layout = Some(Layout::of(chart)),
        }
        let Instance { width, height, .. } = *scene.instance();
        self.page.scene = scene;
        self.view.set_side(width.max(height).into());
        if self.instance().frame() != old_frame {
            self.fit_map();
        }
    }

    fn wanted_detail(&self) -> Option<Detail> {
        self.layout()?.detail(self.source().chart()?)
    }

    pub(super) fn is_awaiting_outlines(&self) -> bool {
        let file = self
            .wanted_detail()
            .and_then(|detail| self.page.outline_files.get(detail));
        matches!(file, Some(OutlineFile::Awaited))
    }

    /// Until the stored map is back, the open one is only a stand-in, for which nothing is fetched.
    pub(super) fn refresh_backdrop(&mut self) {
        if self.page.scene.backdrop.is_some() || self.is_busy() {
            return;
        }
        let wanted = self.wanted_detail();
        if let Some(detail) = wanted.filter(|&detail| self.page.outline_files.get(detail).is_none())
        {
            self.page
                .outline_files
                .0
                .push((detail, OutlineFile::Awaited));
            self.emit(Effect::Fetch(detail.path()));
        }
        let outlines = wanted.and_then(|detail| self.page.outline_files.best_for(detail));
        let chart_and_layout = self.source().chart().zip(self.layout());
        let backdrop =
            chart_and_layout.map(|(chart, layout)| Backdrop::of(chart, layout, outlines));
        self.page.scene.backdrop = backdrop;
    }

    pub(super) fn take_outlines(&mut self, path: &str, file: Option<String>) {
        let mut files = self.page.outline_files.0.iter_mut();
        let Some((_, entry)) = files.find(|(detail, _)| detail.path() == path) else {
            return;
        };
        self.page.scene.backdrop = None;
        match file.and_then(|file| Outlines::read(&file)) {
            Some(outlines) => *entry = OutlineFile::Fetched(outlines),
            None => {
                *entry = OutlineFile::Missing;
                self.remark(text::no_outlines());
            }
        }
    }
}
