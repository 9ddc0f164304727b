//! What follows from the open map: the solver's instance, and a chart's layout and backdrop.

use crate::app::{Effect, Outbox};
use crate::labels::chart::{Backdrop, Detail, Layout, Outlines};
use crate::labels::project::{Project, Source};
use crate::labels::{Area, Feature, Instance};
use crate::play::history::PositionId;
use crate::{Cell, Rect, text};

pub fn cell_of(city: &Feature) -> Cell {
    Cell::new(city.x.into(), city.y.into())
}

#[derive(Default)]
pub struct Scene {
    /// The cities that it was made for.
    made_for: Option<PositionId>,
    /// A map of the contest has only the instance, and a chart has its own in the layout.
    contest_instance: Instance,
    layout: Option<Layout>,
    /// `None` when it has to be made again.
    backdrop: Option<Backdrop>,
    /// Those that have been asked for.
    files: Vec<(Detail, OutlineFile)>,
}

enum OutlineFile {
    Awaited,
    Fetched(Outlines),
    Missing,
}

impl Scene {
    pub fn instance(&self) -> &Instance {
        let of_chart = self.layout.as_ref().map(|layout| &layout.instance);
        of_chart.unwrap_or(&self.contest_instance)
    }

    /// A map of the contest has none.
    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_ref()
    }

    pub fn backdrop(&self) -> Option<&Backdrop> {
        self.backdrop.as_ref()
    }

    pub fn cell_of_city(&self, index: usize) -> Cell {
        cell_of(&self.instance().features[index])
    }

    pub(super) fn coordinates_at(&self, cell: Cell) -> Option<[f64; 2]> {
        self.layout()?.coordinates_at(cell.x as i64, cell.y as i64)
    }

    /// The part of an area that is on the map, or else the nearest part of the map's edge.
    pub(super) fn rect_of(&self, area: Area) -> Rect {
        let frame = self.instance().frame();
        let cell = |x: i64, y: i64| {
            Cell::new(x.clamp(0, frame.right) as u64, y.clamp(0, frame.top) as u64)
        };
        Rect::spanning(cell(area.left, area.bottom), cell(area.right, area.top))
    }

    /// A chart's whole sheet, or as much of a contest's map as labels can reach.
    pub(super) fn extent(&self) -> Rect {
        let instance = self.instance();
        self.rect_of(match self.layout {
            Some(_) => instance.frame(),
            None => instance.reach_of(&instance.features),
        })
    }

    /// The next map tries again for the outlines that were missing.
    pub(super) fn forget_map(&mut self) {
        self.made_for = None;
        self.files
            .retain(|(_, file)| !matches!(file, OutlineFile::Missing));
    }

    /// Returns whether the map has another frame now.
    pub(super) fn follow(&mut self, project: &Project) -> bool {
        let cities = project.id_of_cities();
        if self.made_for.replace(cities) == Some(cities) {
            return false;
        }
        let old_frame = self.instance().frame();
        self.backdrop = None;
        match &project.draft().source {
            Source::Contest(map) => {
                self.contest_instance = map.instance();
                self.layout = None;
            }
            Source::Chart(chart) => {
                self.contest_instance = Instance::default();
                self.layout = Some(Layout::of(chart));
            }
        }
        self.instance().frame() != old_frame
    }

    fn file(&self, wanted: Detail) -> Option<&OutlineFile> {
        let (_, file) = self.files.iter().find(|&&(detail, _)| detail == wanted)?;
        Some(file)
    }

    /// Any other scale stands in for one that has not come.
    fn best_outlines(&self, wanted: Detail) -> Option<&Outlines> {
        let others = self.files.iter().map(|(_, file)| file);
        let mut files = self.file(wanted).into_iter().chain(others);
        files.find_map(|file| match file {
            OutlineFile::Fetched(outlines) => Some(outlines),
            OutlineFile::Awaited | OutlineFile::Missing => None,
        })
    }

    pub(super) fn is_awaiting_outlines(&self, source: &Source) -> bool {
        let wanted_file = || self.file(self.layout()?.detail(source.chart()?)?);
        matches!(wanted_file(), Some(OutlineFile::Awaited))
    }

    pub(super) fn refresh_backdrop(&mut self, source: &Source, out: &mut Outbox) {
        let (Some(chart), Some(layout), None) = (source.chart(), &self.layout, &self.backdrop)
        else {
            return;
        };
        let wanted = layout.detail(chart);
        if let Some(detail) = wanted.filter(|&detail| self.file(detail).is_none()) {
            self.files.push((detail, OutlineFile::Awaited));
            out.emit(Effect::Fetch(detail.path()));
        }
        let outlines = wanted.and_then(|detail| self.best_outlines(detail));
        self.backdrop = Some(Backdrop::of(chart, layout, outlines));
    }

    pub(super) fn take_outlines(&mut self, path: &str, file: Option<String>, out: &mut Outbox) {
        let mut files = self.files.iter_mut();
        let Some((_, entry)) = files.find(|(detail, _)| detail.path() == path) else {
            return;
        };
        self.backdrop = None;
        match file.and_then(|file| Outlines::read(&file)) {
            Some(outlines) => *entry = OutlineFile::Fetched(outlines),
            None => {
                *entry = OutlineFile::Missing;
                out.remark(text::no_outlines());
            }
        }
    }
}
