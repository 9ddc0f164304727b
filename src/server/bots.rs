//! The threads in which bots think. There are only so many, and the others wait their turn.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use super::any_game::AnyGame;
use crate::budget::{Budget, stopwatch};
use crate::live::{LiveGame, Move};
use crate::worker::Searcher;

pub struct BotPool(Arc<Semaphore>);

impl BotPool {
    /// By default one core is left for the people.
    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = threads.map_or((cores - 1).max(1), usize::from);
        Self(Arc::new(Semaphore::new(threads)))
    }

    pub async fn think(&self, mut game: AnyGame, level: u8, time: Duration) -> Option<Move> {
        let permit = self.0.clone().acquire_owned().await.ok()?;
        let thinking = tokio::task::spawn_blocking(move || {
            let _held_until_done = permit;
            let clock = stopwatch(time);
            let search = game.search(level)?;
            let seed = getrandom::u64().unwrap_or_default();
            let advice = Searcher::default().advise(&search, seed, Budget::timed(&clock))?;
            game.advised_move(&advice)
        });
        thinking.await.ok()?
    }
}
