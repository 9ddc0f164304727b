//! The games that a server has in memory: those in use, and as many others as a budget allows.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::room::Room;

/// A room that nobody uses is dropped after this long.
const IDLE_TIME: Duration = Duration::from_secs(30);
/// The memory for the rooms that nobody uses, in bytes.
const IDLE_BUDGET: usize = 12 << 20;
/// What a room takes, roughly, besides its events.
const BYTES_PER_ROOM: usize = 8000;
const BYTES_PER_EVENT: usize = 500;

#[derive(Default)]
pub struct Rooms {
    by_id: Mutex<HashMap<Arc<str>, Arc<Room>>>,
    /// The bytes that they have gained since the idle ones were last dropped.
    growth: AtomicUsize,
}

impl Rooms {
    fn lock(&self) -> MutexGuard<'_, HashMap<Arc<str>, Arc<Room>>> {
        self.by_id.lock().expect("nothing panics with it locked")
    }

    pub fn get(&self, id: &str) -> Option<Arc<Room>> {
        self.lock().get(id).cloned()
    }

    /// Everyone who asks for a game gets the same room, so it is read only once.
    pub fn get_or_add(&self, id: &str) -> Arc<Room> {
        if let Some(room) = self.get(id) {
            return room;
        }
        self.note_growth(BYTES_PER_ROOM);
        let room = Room::new(id);
        let mut rooms = self.lock();
        let entry = rooms.entry(room.id.clone());
        entry.or_insert(Arc::new(room)).clone()
    }

    pub fn all(&self) -> Vec<Arc<Room>> {
        self.lock().values().cloned().collect()
    }

    pub fn close(&self, id: &str) {
        if let Some(room) = self.lock().remove(id) {
            room.close();
        }
    }

    pub fn close_all(&self) {
        self.lock().values().for_each(|room| room.close());
    }

    pub fn note_new_events(&self, count: usize) {
        self.note_growth(count * BYTES_PER_EVENT);
    }

    fn note_growth(&self, bytes: usize) {
        if self.growth.fetch_add(bytes, Ordering::Relaxed) > IDLE_BUDGET / 4 {
            self.drop_idle();
        }
    }

    /// Of the rooms that nobody uses, it keeps the latest that fit the budget.
    pub fn drop_idle(&self) {
        self.growth.store(0, Ordering::Relaxed);
        let mut rooms = self.lock();
        let unused = rooms.values().filter(|room| Arc::strong_count(room) == 1);
        let mut idle: Vec<(Duration, Arc<Room>)> = unused
            .map(|room| (room.feed.borrow().used_at.elapsed(), room.clone()))
            .collect();
        idle.sort_unstable_by_key(|&(idle_for, _)| idle_for);
        let mut bytes = 0;
        for (idle_for, room) in &idle {
            bytes += BYTES_PER_ROOM + room.event_count() * BYTES_PER_EVENT;
            if bytes > IDLE_BUDGET || *idle_for > IDLE_TIME {
                rooms.remove(&room.id);
            }
        }
        // Freeing the games takes a while, and needs no lock.
        drop(rooms);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn idle_rooms_keep_to_their_budget_and_one_in_use_stays() {
        let rooms = Rooms::default();
        let in_use = rooms.get_or_add("first");
        for number in 0..50_000 {
            rooms.get_or_add(&number.to_string());
        }
        assert!(rooms.all().len() * BYTES_PER_ROOM < 2 * IDLE_BUDGET);
        assert!(Arc::ptr_eq(&rooms.get("first").unwrap(), &in_use));
        assert!(rooms.get("49999").is_some());
    }
}
