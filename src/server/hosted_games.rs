//! The games that a server has in memory: those in use, and as many others as a budget allows.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::hosted_game::HostedGame;

/// A hosted game that nobody uses is dropped after this long.
const IDLE_TIME: Duration = Duration::from_secs(30);
/// The memory for the hosted games that nobody uses, in bytes.
const IDLE_BUDGET: usize = 12 << 20;
/// What a hosted game takes, roughly, besides its events.
const BYTES_PER_GAME: usize = 8000;
const BYTES_PER_EVENT: usize = 500;

#[derive(Default)]
pub struct HostedGames {
    by_id: Mutex<HashMap<Arc<str>, Arc<HostedGame>>>,
    /// The bytes that they have gained since the idle ones were last dropped.
    growth: AtomicUsize,
}

impl HostedGames {
    fn lock(&self) -> MutexGuard<'_, HashMap<Arc<str>, Arc<HostedGame>>> {
        self.by_id.lock().expect("nothing panics with it locked")
    }

    pub fn get(&self, id: &str) -> Option<Arc<HostedGame>> {
        self.lock().get(id).cloned()
    }

    /// Everyone who asks for a game gets the same copy, so it is read only once.
    pub fn get_or_add(&self, id: &str) -> Arc<HostedGame> {
        if let Some(game) = self.get(id) {
            return game;
        }
        self.note_growth(BYTES_PER_GAME);
        let game = HostedGame::new(id);
        let mut games = self.lock();
        let entry = games.entry(game.id.clone());
        entry.or_insert(Arc::new(game)).clone()
    }

    pub fn all(&self) -> Vec<Arc<HostedGame>> {
        self.lock().values().cloned().collect()
    }

    pub fn close(&self, id: &str) {
        if let Some(game) = self.lock().remove(id) {
            game.close();
        }
    }

    pub fn close_all(&self) {
        self.lock().values().for_each(|game| game.close());
    }

    pub fn note_new_events(&self, count: usize) {
        self.note_growth(count * BYTES_PER_EVENT);
    }

    fn note_growth(&self, bytes: usize) {
        if self.growth.fetch_add(bytes, Ordering::Relaxed) > IDLE_BUDGET / 4 {
            self.drop_idle();
        }
    }

    /// Of the hosted games that nobody uses, it keeps the latest that fit the budget.
    pub fn drop_idle(&self) {
        self.growth.store(0, Ordering::Relaxed);
        let mut games = self.lock();
        let unused = games.values().filter(|game| Arc::strong_count(game) == 1);
        let mut idle: Vec<(Duration, Arc<HostedGame>)> = unused
            .map(|game| (game.feed.borrow().used_at.elapsed(), game.clone()))
            .collect();
        idle.sort_unstable_by_key(|&(idle_for, _)| idle_for);
        let mut bytes = 0;
        for (idle_for, game) in &idle {
            bytes += BYTES_PER_GAME + game.event_count() * BYTES_PER_EVENT;
            if bytes > IDLE_BUDGET || *idle_for > IDLE_TIME {
                games.remove(&game.id);
            }
        }
        // Freeing the games takes a while, and needs no lock.
        drop(games);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn idle_games_keep_to_their_budget_and_one_in_use_stays() {
        let games = HostedGames::default();
        let in_use = games.get_or_add("first");
        for number in 0..50_000 {
            games.get_or_add(&number.to_string());
        }
        assert!(games.all().len() * BYTES_PER_GAME < 2 * IDLE_BUDGET);
        assert!(Arc::ptr_eq(&games.get("first").unwrap(), &in_use));
        assert!(games.get("49999").is_some());
    }
}
