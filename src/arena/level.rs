//! One of Filotto's own bots, as a contender. It searches just as it does in a page.

use std::time::Duration;

use super::bout::{Contender, Fault};
use crate::Cell;
use crate::filotto::Game;
use crate::filotto::bot::Level;
use crate::search::budget::{Budget, stopwatch};
use crate::worker::Searcher;
use crate::worker::protocol::Snapshot;

/// What a bot may spend on a move.
#[derive(Clone, Copy)]
pub enum Thinking {
    Time(Duration),
    /// The same seed then gives the same game on every machine.
    Nodes(u64),
}

pub struct LevelBot {
    level: Level,
    thinking: Thinking,
    seed: u64,
    searcher: Searcher,
}

impl LevelBot {
    pub fn new(level: Level, thinking: Thinking, seed: u64) -> Self {
        Self {
            level,
            thinking,
            seed,
            searcher: Searcher::default(),
        }
    }
}

impl Contender for LevelBot {
    fn choose(&mut self, game: &mut Game) -> Result<Cell, Fault> {
        let snapshot = Snapshot::take_at_once(game, game.turn());
        let level = Some(self.level.number());
        let clock;
        let budget = match self.thinking {
            Thinking::Time(time) => {
                clock = stopwatch(time);
                Budget::timed(&clock)
            }
            Thinking::Nodes(nodes) => Budget::of_nodes(nodes),
        };
        let advice = self.searcher.advise(&snapshot, level, self.seed, budget);
        let cell = advice.and_then(|advice| advice.moves.first()?.cell());
        cell.ok_or_else(|| Fault::Ended("it found no move".into()))
    }
}
