//! The threads in which bots think. There are only so many, and the others wait their turn.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use crate::budget::{Budget, stopwatch};
use crate::protocol::{Advice, Search};
use crate::worker::Searcher;

pub struct BotPool(Arc<Semaphore>);

impl BotPool {
    /// By default one core is left for the people.
    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = threads.map_or((cores - 1).max(1), usize::from);
        Self(Arc::new(Semaphore::new(threads)))
    }

    pub async fn think(&self, search: Search, seed: u64, time: Duration) -> Option<Advice> {
        let permit = self.0.clone().acquire_owned().await.ok()?;
        let thinking = tokio::task::spawn_blocking(move || {
            let clock = stopwatch(time);
            let advice = Searcher::default().advise(&search, seed, Budget::timed(&clock));
            drop(permit);
            advice
        });
        thinking.await.ok()?
    }
}
