//! Gathers who has been seen, so that one query writes many sightings and none is written often.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::live::referee::TokenHash;
use crate::room::description::Presence;
use crate::server::Server;
use crate::server::hosted_game::HostedGame;
use crate::server::store::{Store, Unavailable};

/// Someone who was seen within this time is shown as here.
const HERE_FOR: Duration = Duration::from_secs(15);
/// Someone who stays is noted again so many times before they would stop being here.
const NOTES_PER_STAY: u32 = 3;

pub struct Sightings {
    present_for: Duration,
    notes: Mutex<Notes>,
    /// It makes a caller wait for the sightings that another is writing.
    writing: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Notes {
    noted_at: HashMap<TokenHash, Instant>,
    unwritten: Vec<TokenHash>,
}

impl Sightings {
    pub fn new(present_for: Duration) -> Self {
        Self {
            present_for,
            notes: Mutex::default(),
            writing: tokio::sync::Mutex::default(),
        }
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().expect("nothing panics with it locked")
    }

    fn here_for(&self) -> Duration {
        HERE_FOR.min(self.present_for)
    }

    /// Of someone who was seen so long ago.
    pub fn presence(&self, absence: Option<&Duration>) -> Presence {
        match absence {
            Some(&absence) if absence <= self.here_for() => Presence::Here,
            Some(&absence) if absence <= self.present_for => Presence::Recent,
            _ => Presence::Away,
        }
    }

    /// The token must be a member's, or else anyone could fill the memory.
    pub fn note(&self, token: &TokenHash) {
        let mut notes = self.notes();
        if !notes.noted_at.contains_key(token) {
            notes.noted_at.insert(token.clone(), Instant::now());
            notes.unwritten.push(token.clone());
        }
    }

    /// A server calls this often, and also before it needs the sightings itself.
    pub async fn write(&self, store: &Store) -> Result<(), Unavailable> {
        let _writing = self.writing.lock().await;
        let pause = self.here_for() / NOTES_PER_STAY;
        let unwritten = {
            let mut notes = self.notes();
            notes.noted_at.retain(|_, at| at.elapsed() < pause);
            std::mem::take(&mut notes.unwritten)
        };
        store.note_sightings(&unwritten).await
    }
}

impl Server {
    /// Whoever uses their seat in a room's game counts as seen in that room.
    pub fn note_sighting_at(&self, game: &HostedGame, token: &TokenHash) {
        let feed = game.feed.borrow();
        if feed.is_in_room && feed.seat_of(token).is_some() {
            self.sightings.note(token);
        }
    }
}
