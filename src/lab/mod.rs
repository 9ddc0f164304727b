//! The insides that this project's benchmarks and fuzzers reach. None of it is a stable
//! interface.

pub mod fuzz;
mod summary;

pub use crate::search::parallel::{every_core, in_parallel};
pub use summary::summary;

pub use crate::filotto::bot::{Bot, Level, excerpt};
pub use crate::search::budget::{Budget, stopwatch};

pub mod hex {
    pub use crate::hex::{Board, Level, Player, Side, solve};
}

pub mod labels {
    pub use crate::labels::chart::{Layout, Style};
    pub use crate::labels::table::{Columns, Reading, Table};
    pub use crate::labels::{Area, Instance, Map};
}

pub mod protocol {
    pub use crate::worker::protocol::{
        FilottoSearch, HexSearch, Search, SearchId, SearchReply, SearchRequest, SearchResult,
    };
}

pub mod review {
    pub use crate::filotto::Game;
    pub use crate::hex::game::{Change, Game as HexGame, Place};
    pub use crate::play::Contest;
    pub use crate::play::analysis::{Analysis, Question};
    pub use crate::review::{Review, Reviewable, review_whole};
    pub use crate::worker::analyse;
}
