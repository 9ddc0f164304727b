//! The messages between a page and its worker. They travel as JSON.

mod excerpt;
mod snapshot;

pub use snapshot::{HexSnapshot, Searchable, Snapshot};

use serde::{Deserialize, Serialize};

#[cfg(feature = "labels")]
use crate::labels::{Instance, Solution, SolveOptions};
use crate::play::Move;
use crate::play::analysis::{Analysis, Question};

/// Ties a reply to its request. A page numbers its requests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchId(pub u64);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SearchRequest {
    pub id: SearchId,
    pub seed: u64,
    pub milliseconds: u32,
    pub search: Search,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Search {
    /// For a bot of some level, or else for a hint.
    Move(Snapshot, Option<u8>),
    Analysis(Snapshot, Question),
    /// Makes a puzzle of the position in which this move was a mistake.
    Pose(Snapshot, Move),
    /// Judges the moves that have been made in the puzzle with this code.
    Judge(String, Vec<Move>),
    #[cfg(feature = "labels")]
    Labels(LabelsSearch),
}

#[cfg(feature = "labels")]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LabelsSearch {
    pub instance: Instance,
    pub options: SolveOptions,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum SearchReply {
    /// The best so far. The search goes on.
    Progress {
        id: SearchId,
        result: SearchResult,
    },
    Done {
        id: SearchId,
        result: SearchResult,
    },
    /// The worker could not start, or could not read or finish its request.
    Failed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum SearchResult {
    Advice(Advice),
    Analysis(Analysis),
    /// A puzzle's code, which is empty if none could be made, or a judgement as it displays.
    Puzzle(String),
    #[cfg(feature = "labels")]
    Labels(Solution),
}

/// What to play.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Advice {
    /// The best first.
    pub moves: Vec<Move>,
    /// Everyone's moves in a forced win, if they are known.
    pub winning_line: Vec<Move>,
    /// Whether the first move is proven to win.
    pub is_win: bool,
    /// How much was searched, which tells a benchmark the speed.
    pub nodes: u64,
}
