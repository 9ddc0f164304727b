//! Downloads of the open map and its labels.

use super::{Model, ShownAnswer};
use crate::app::{Download, Effect};
use crate::labels::chart::{self, export};
use crate::labels::project::Source;
use crate::labels::{Map, contest};

/// With this media type, a browser adds no extension to the contest's file names.
const PLAIN_BYTES: &str = "application/octet-stream";
const SVG: &str = "image/svg+xml";
const CSV: &str = "text/csv";
/// Without it, Excel takes a CSV file's accents for those of an old encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportKind {
    /// The contest's `MAPS.OUT`.
    Answer,
    /// The contest's `MAPS.DAT`.
    Cities,
    Svg,
    Png,
    Csv,
    GeoJson,
    Unnamed,
}

impl Model {
    /// Just after an edit, the labels on show are the old ones, which may now be illegal.
    pub(super) fn export_if_ready(&mut self) {
        let has_answer =
            self.shown_answer() != ShownAnswer::Ours || self.document().solution().is_some();
        let is_ready = has_answer && !self.is_busy() && !self.is_awaiting_outlines();
        let Some(kind) = self
            .page
            .waiting_export
            .take_if(|kind| is_ready || *kind == ExportKind::Cities)
        else {
            return;
        };
        let effect = match self.source() {
            Source::Contest(map) => self.contest_download(map, kind).map(Effect::Download),
            Source::Chart(_) if kind == ExportKind::Png => {
                Some(Effect::DownloadWholePicture(self.file_name("png")))
            }
            Source::Chart(_) => self.chart_download(kind).map(Effect::Download),
        };
        if let Some(effect) = effect {
            self.emit(effect);
        }
    }

    fn contest_download(&self, map: &Map, kind: ExportKind) -> Option<Download> {
        let answer = &self.page.picture.answer;
        let (name, media_type, text) = match kind {
            ExportKind::Answer => ("MAPS.OUT".into(), PLAIN_BYTES, answer.to_string()),
            ExportKind::Cities => ("MAPS.DAT".into(), PLAIN_BYTES, map.to_string()),
            ExportKind::Svg => (
                self.file_name("svg"),
                SVG,
                contest::svg::picture(map, answer),
            ),
            _ => return None,
        };
        Some(Download::of_text(name, media_type, &text))
    }

    fn chart_download(&self, kind: ExportKind) -> Option<Download> {
        let chart = self.source().chart()?;
        let layout = self.layout()?;
        let placing = &self.page.picture.placing;
        let for_excel = |csv: String| format!("{BYTE_ORDER_MARK}{csv}");
        let (extension, media_type, text) = match kind {
            ExportKind::Svg => (
                "svg",
                SVG,
                chart::svg::picture(chart, layout, self.backdrop()?, placing),
            ),
            ExportKind::Csv => (
                "labels.csv",
                CSV,
                for_excel(export::labels_as_csv(chart, layout, placing)),
            ),
            ExportKind::Unnamed => (
                "unnamed.csv",
                CSV,
                for_excel(export::unnamed_as_csv(chart, layout, placing)),
            ),
            ExportKind::GeoJson => {
                let features = export::labels_as_geojson(chart, layout, placing);
                ("labels.geojson", "application/geo+json", features)
            }
            _ => return None,
        };
        Some(Download::of_text(
            self.file_name(extension),
            media_type,
            &text,
        ))
    }
}
