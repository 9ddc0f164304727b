//! A name or a caption, as it is drawn.

use super::Xy;
use crate::labels::Alignment;

/// In ems of the text's own type.
const HALO: f64 = 0.12;

/// One line of text on the sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub text: String,
    /// A point on its baseline.
    pub anchor: Xy,
    /// How it lies along the baseline, seen from there.
    pub alignment: Alignment,
    pub size: f64,
}

impl Text {
    /// The width of the stroke that goes round its letters, half of which they hide.
    pub fn halo_width(&self) -> f64 {
        2.0 * HALO * self.size
    }
}
