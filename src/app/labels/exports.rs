//! Downloads of the open map and its labels.

use super::Shell;
use super::open_map::OpenMap;
use super::picture::ShownAnswer;
use crate::app::{Download, Effect};
use crate::labels::chart::{self, export};
use crate::labels::contest;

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

impl ExportKind {
    /// Just after an edit, the labels on show are the old ones, which may now be illegal.
    pub(super) fn is_ready(self, open: OpenMap, is_busy: bool) -> bool {
        let has_answer =
            open.shown_answer() != ShownAnswer::Ours || open.project.solution().is_some();
        let has_outlines = !open.scene.is_awaiting_outlines(open.source);
        self == Self::Cities || (has_answer && has_outlines && !is_busy)
    }

    /// `None` if this kind of map has no such download.
    pub(super) fn effect(self, open: OpenMap, shell: &Shell) -> Option<Effect> {
        let download = |name: &str, media_type, text: String| {
            Some(Effect::Download(Download::of_text(name, media_type, &text)))
        };
        let titled =
            |extension, media_type, text| download(&shell.file_name(extension), media_type, text);
        if let Some(map) = open.source.map() {
            let answer = open.picture.answer();
            return match self {
                Self::Answer => download("MAPS.OUT", PLAIN_BYTES, answer.to_string()),
                Self::Cities => download("MAPS.DAT", PLAIN_BYTES, map.to_string()),
                Self::Svg => titled("svg", SVG, contest::svg::picture(map, answer)),
                _ => None,
            };
        }
        let (chart, layout) = open.source.chart().zip(open.scene.layout())?;
        let placing = open.picture.placing();
        let csv = |extension, rows| titled(extension, CSV, format!("{BYTE_ORDER_MARK}{rows}"));
        match self {
            Self::Png => Some(Effect::DownloadWholePicture(shell.file_name("png"))),
            Self::Svg => {
                let picture = chart::svg::picture(chart, layout, open.scene.backdrop()?, placing);
                titled("svg", SVG, picture)
            }
            Self::Csv => csv("labels.csv", export::labels_as_csv(chart, layout, placing)),
            Self::Unnamed => csv(
                "unnamed.csv",
                export::unnamed_as_csv(chart, layout, placing),
            ),
            Self::GeoJson => {
                let features = export::labels_as_geojson(chart, layout, placing);
                titled("labels.geojson", "application/geo+json", features)
            }
            Self::Answer | Self::Cities => None,
        }
    }
}
