//! One of Filotto's own bots, for whoever can wait for its move. It searches just as it does in a page.

use std::time::Duration;

use super::Searcher;
use super::protocol::Snapshot;
use crate::Cell;
use crate::filotto::Game;
use crate::filotto::bot::Level;
use crate::search::budget::{Budget, stopwatch};

/// What a bot may spend on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thinking {
    /// At most so long.
    Time(Duration),
    /// At most so many positions. The same seed then gives the same game on every machine.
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

    /// The game must not be over. `None` if every free cell is a foul.
    pub fn best_cell(&mut self, game: &mut Game) -> Option<Cell> {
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
        let advice = self.searcher.advise(&snapshot, level, self.seed, budget)?;
        advice.moves.first()?.cell()
    }
}
