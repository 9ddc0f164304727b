//! A server's copies of rooms. The database has the truth, and is asked before every use of one.

mod changes;
pub mod downloads;
mod following;
mod sightings;

pub use changes::ended_games;
pub use sightings::Sightings;

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard};

use axum::extract::ws::Utf8Bytes;
use tokio::sync::{Notify, watch};

use super::store::StoredRoom;
use crate::live::referee::TokenHash;
use crate::play::history::record::to_json;
use crate::room::description::{Description, Status};
use crate::room::{MemberNumber, Seating, State};

pub struct HostedRoom {
    pub id: Arc<str>,
    /// It stays locked from a reading until the change that follows is stored.
    stored: tokio::sync::Mutex<Option<StoredRoom>>,
    /// Each of its sockets has a receiver.
    pub feed: watch::Sender<RoomFeed>,
    /// Another server has changed it.
    has_changed: Notify,
    /// Whether a task keeps it up to date for its sockets.
    is_followed: AtomicBool,
}

/// The room as its sockets tell of it.
#[derive(Default, PartialEq)]
pub struct RoomFeed {
    /// As JSON.
    pub description: Utf8Bytes,
    /// The ids of the games that a projector shows.
    pub boards: Vec<String>,
    pub is_gone: bool,
    host: Option<TokenHash>,
    members: HashMap<TokenHash, MemberNumber>,
    playing: Vec<Seating>,
}

impl RoomFeed {
    fn new(state: &State, description: Description) -> Self {
        Self {
            description: to_json(&description).into(),
            boards: description
                .boards()
                .map(|seating| seating.game.clone())
                .collect(),
            is_gone: false,
            host: Some(state.host.clone()),
            members: state
                .members
                .iter()
                .map(|member| (member.token.clone(), member.number))
                .collect(),
            playing: description.playing,
        }
    }

    pub fn holder_of(&self, token: &TokenHash) -> Option<MemberNumber> {
        self.members.get(token).copied()
    }

    /// For a socket that has shown these tokens.
    pub fn status_for(&self, tokens: &[TokenHash]) -> Status {
        let you = tokens.iter().find_map(|token| self.holder_of(token));
        let is_own = |seating: &&Seating| you.is_some_and(|you| seating.seat_of(you).is_some());
        Status {
            greeted: true,
            you,
            host: self.host.as_ref().is_some_and(|host| tokens.contains(host)),
            table: self.playing.iter().rfind(is_own).cloned(),
        }
    }
}

impl HostedRoom {
    /// Whether this server has found that it exists, and has not found it gone since.
    pub fn has_been_read(&self) -> bool {
        let feed = self.feed.borrow();
        feed.host.is_some() && !feed.is_gone
    }

    pub fn sockets(&self) -> usize {
        self.feed.receiver_count()
    }

    fn publish(&self, feed: RoomFeed) {
        self.feed.send_if_modified(|old| {
            let is_news = *old != feed;
            *old = feed;
            is_news
        });
    }
}

#[derive(Default)]
pub struct HostedRooms(Mutex<HashMap<Arc<str>, Arc<HostedRoom>>>);

impl HostedRooms {
    fn lock(&self) -> MutexGuard<'_, HashMap<Arc<str>, Arc<HostedRoom>>> {
        self.0.lock().expect("nothing panics with it locked")
    }

    pub fn note_change(&self, id: &str) {
        if let Some(room) = self.lock().get(id) {
            room.has_changed.notify_one();
        }
    }

    /// Whether there is such a room is found out when it is read.
    pub fn get_or_add(&self, id: &str) -> Arc<HostedRoom> {
        let unread = |id: &Arc<str>| {
            Arc::new(HostedRoom {
                id: id.clone(),
                stored: tokio::sync::Mutex::new(None),
                feed: watch::Sender::default(),
                has_changed: Notify::new(),
                is_followed: AtomicBool::new(false),
            })
        };
        self.lock()
            .entry(id.into())
            .or_insert_with_key(unread)
            .clone()
    }

    pub fn drop_idle(&self) {
        self.lock().retain(|_, room| Arc::strong_count(room) > 1);
    }
}
