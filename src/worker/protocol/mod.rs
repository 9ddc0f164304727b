//! The messages between a page and its worker. They travel as JSON.

mod cell;
mod excerpt;

pub use cell::Coordinates;
pub use excerpt::ExcerptMessage;

use serde::{Deserialize, Serialize};

use crate::filotto::bot;
use crate::hex;
#[cfg(feature = "labels")]
use crate::labels::{Instance, Solution, SolveOptions};
use crate::play::analysis::{Analysis, Move, Question};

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
    Filotto(Box<FilottoSearch>),
    Hex(HexSearch),
    FilottoAnalysis(Box<FilottoSearch>, Question),
    HexAnalysis(HexSearch, Question),
    #[cfg(feature = "labels")]
    Labels(LabelsSearch),
}

impl Search {
    /// For a bot of some level, or else for a hint.
    pub fn of_hex(game: &hex::game::Game, level: Option<hex::Level>) -> Self {
        Self::Hex(HexSearch::of(game, level))
    }
}

impl HexSearch {
    pub fn of(game: &hex::game::Game, level: Option<hex::Level>) -> Self {
        Self {
            board: game.position().board.to_string(),
            side: game.position().turn,
            level,
            may_be_swapped: game.may_be_swapped(),
            may_swap: game.may_swap(),
        }
    }

    pub fn swap_rule(&self) -> hex::SwapRule {
        hex::SwapRule {
            may_be_swapped: self.may_be_swapped,
            may_swap: self.may_swap,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FilottoSearch {
    pub excerpt: ExcerptMessage,
    /// The bot that is to move, or `None` for a hint.
    pub level: Option<bot::Level>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HexSearch {
    /// As rows of x, o and dots.
    pub board: String,
    pub side: hex::Side,
    /// The bot that is to move, or `None` for a hint.
    pub level: Option<hex::Level>,
    /// Whether the other side may take this move over.
    pub may_be_swapped: bool,
    /// Whether this side may take over the move before.
    pub may_swap: bool,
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
    #[cfg(feature = "labels")]
    Labels(Solution),
}

/// What to play, in Filotto or Hex.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Advice {
    /// The best first.
    pub moves: Vec<Coordinates>,
    /// Everyone's moves in a forced win, if they are known.
    pub winning_line: Vec<Coordinates>,
    /// Whether the first move is proven to win.
    pub is_win: bool,
    /// Whether to take the first move of a game of Hex over instead.
    pub swaps: bool,
    /// How much was searched, which tells a benchmark the speed.
    pub nodes: u64,
}

impl Advice {
    pub fn to_play(action: Move) -> Self {
        Self {
            moves: Coordinates::of_all(action.cell().as_slice()),
            swaps: action == Move::Swap,
            ..Self::default()
        }
    }

    pub fn best_move(&self) -> Option<crate::Cell> {
        self.moves.first().map(|&best| best.into())
    }
}
