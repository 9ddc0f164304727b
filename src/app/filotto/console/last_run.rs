//! Which position the console's output describes.

use serde::{Deserialize, Serialize};

use crate::play::history::PositionId;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LastRun {
    /// Where the script began, if it has no board of its own and nothing else has edited since.
    pub script_start: Option<PositionId>,
    pub end: PositionId,
    /// The output's lines before this one were printed for some other position.
    pub first_output_line: usize,
}
