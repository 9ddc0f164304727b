//! Finds a game's room, keeps it in step with the database, and carries commands out in it.

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::time::timeout;

use super::any_game::AnyGame;
use super::room::{Feed, Room, apply_all, replay, summary_of};
use super::store::{Append, NewGame, Unavailable};
use super::{Server, secret, wall_time};
use crate::live::referee::{Command, Context, Entry, Referee, Refusal, TokenHash};
use crate::live::{Event, Setup};

/// A room that nobody uses is dropped after this long.
const IDLE_TIME: Duration = Duration::from_secs(30);
/// A request that has waited this long for the database is refused.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub enum Failure {
    NoSuchGame,
    Refused(Refusal),
    Unavailable,
    /// The stored events make no game. It has been logged.
    Damaged,
}

impl From<Unavailable> for Failure {
    fn from(_: Unavailable) -> Self {
        Self::Unavailable
    }
}

fn damaged(id: &str, why: &str) -> Failure {
    tracing::error!(game = id, "the game cannot be replayed: {why}");
    Failure::Damaged
}

/// The games that this server has in memory.
#[derive(Default)]
pub struct Rooms(Mutex<HashMap<Arc<str>, Arc<Room>>>);

impl Rooms {
    fn lock(&self) -> MutexGuard<'_, HashMap<Arc<str>, Arc<Room>>> {
        self.0.lock().expect("nothing panics with it locked")
    }

    pub fn get(&self, id: &str) -> Option<Arc<Room>> {
        self.lock().get(id).cloned()
    }

    pub fn all(&self) -> Vec<Arc<Room>> {
        self.lock().values().cloned().collect()
    }

    pub fn any(&self, is_wanted: impl Fn(&Feed) -> bool) -> bool {
        self.lock()
            .values()
            .any(|room| is_wanted(&room.feed.borrow()))
    }

    /// Returns the one that is there already, if another request has been quicker.
    fn insert(&self, room: Room) -> Arc<Room> {
        let mut rooms = self.lock();
        rooms
            .entry(room.id.clone())
            .or_insert(Arc::new(room))
            .clone()
    }

    pub fn close(&self, id: &str) {
        if let Some(room) = self.lock().remove(id) {
            room.close();
        }
    }

    pub fn close_all(&self) {
        self.lock().values().for_each(|room| room.close());
    }

    pub fn drop_idle(&self) {
        let is_idle = |room: &Arc<Room>| {
            Arc::strong_count(room) == 1 && room.feed.borrow().used_at.elapsed() > IDLE_TIME
        };
        self.lock().retain(|_, room| !is_idle(room));
    }
}

impl Server {
    pub async fn room(self: &Arc<Self>, id: &str) -> Result<Arc<Room>, Failure> {
        if let Some(room) = self.rooms.get(id) {
            return Ok(room);
        }
        if !id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(Failure::NoSuchGame);
        }
        let entries = self.store.read(id, 0).await?.ok_or(Failure::NoSuchGame)?;
        let room = Room::new(id, &entries).map_err(|why| damaged(id, &why))?;
        let room = self.rooms.insert(room);
        self.start_automatic_actions(&room);
        if self.store.is_shared() {
            // The other servers answer with who is connected to them.
            self.cluster.queue_presence(&room);
            // A notification that came during the reading found no room to go to.
            self.refresh(&room).await?;
        }
        Ok(room)
    }

    /// Returns its id.
    pub async fn create_game(&self, setup: Setup, host: TokenHash) -> Result<String, Failure> {
        let first =
            Referee::<AnyGame>::create(setup, host, wall_time()).map_err(Failure::Refused)?;
        let id = secret::new_id();
        let NewGame {
            entries, summary, ..
        } = new_game(&id, vec![first])?;
        let append = Append {
            id: id.clone(),
            after: 0,
            entries,
            summary,
            new_game: None,
        };
        self.store.append(append).await?;
        self.open_games.fetch_add(1, Ordering::Relaxed);
        Ok(id)
    }

    /// Reads what the database has of a game beyond its room.
    pub async fn refresh(self: &Arc<Self>, room: &Arc<Room>) -> Result<(), Failure> {
        let mut referee = lock(room).await?;
        self.catch_up(room, &mut referee).await
    }

    /// The same, unless the room has so many events by the time that it is free.
    pub async fn refresh_to(
        self: &Arc<Self>,
        room: &Arc<Room>,
        events: u64,
    ) -> Result<(), Failure> {
        let mut referee = lock(room).await?;
        if referee.table.events >= events {
            return Ok(());
        }
        self.catch_up(room, &mut referee).await
    }

    async fn catch_up(
        self: &Arc<Self>,
        room: &Arc<Room>,
        referee: &mut Referee<AnyGame>,
    ) -> Result<(), Failure> {
        // It stays so if the reading fails, or if the request that it is for goes away.
        let stale_marks = room.mark_stale();
        let entries = self.store.read(&room.id, referee.table.events).await?;
        room.mark_current(stale_marks);
        let Some(entries) = entries else {
            self.rooms.close(&room.id);
            return Err(Failure::NoSuchGame);
        };
        if let Err(why) = apply_all(referee, &entries) {
            self.rooms.close(&room.id);
            return Err(damaged(&room.id, &why));
        }
        if !entries.is_empty() {
            room.publish(&entries, referee, self.store.is_shared());
            self.start_automatic_actions(room);
        }
        Ok(())
    }

    /// Returns once what the command changes is committed. A caller who goes away does not stop it.
    pub async fn submit(
        self: &Arc<Self>,
        room: &Arc<Room>,
        command: Command,
    ) -> Result<(), Failure> {
        let server = self.clone();
        let room = room.clone();
        let task = self
            .tasks
            .spawn(async move { server.carry_out(&room, &command).await });
        let ended = timeout(LONGEST_WAIT, task).await.or(Err(Unavailable))?;
        ended.unwrap_or(Err(Failure::Damaged))
    }

    async fn carry_out(
        self: &Arc<Self>,
        room: &Arc<Room>,
        command: &Command,
    ) -> Result<(), Failure> {
        let mut referee = lock(room).await?;
        let mut is_current = !self.store.is_shared() && !room.is_stale();
        loop {
            let context = self.context(room).await?;
            let decision = referee.decide(command, &context);
            let has_entries = decision.as_ref().is_ok_and(|entries| !entries.is_empty());
            // A write finds out by itself if the room is behind. Any other answer must be sure.
            if has_entries || is_current {
                let entries = decision.map_err(Failure::Refused)?;
                if entries.is_empty() || self.commit(room, &mut referee, entries).await? {
                    return Ok(());
                }
            }
            // Another server has written first, or may have. The command is decided again.
            self.catch_up(room, &mut referee).await?;
            is_current = true;
        }
    }

    /// Returns `false` if the database has other events by now.
    async fn commit(
        self: &Arc<Self>,
        room: &Arc<Room>,
        referee: &mut Referee<AnyGame>,
        entries: Vec<Entry>,
    ) -> Result<bool, Failure> {
        let mut after = referee.clone();
        apply_all(&mut after, &entries).map_err(|why| damaged(&room.id, &why))?;
        let rematch = match &entries[0] {
            Entry {
                event: Event::Rematch { id },
                at,
                ..
            } => Some(new_game(id, after.entries_of_rematch(*at))?),
            _ => None,
        };
        let append = Append {
            id: room.id.to_string(),
            after: referee.table.events,
            entries: entries.clone(),
            summary: summary_of(&after),
            new_game: rematch,
        };
        let Ok(was_stored) = self.store.append(append).await else {
            room.mark_stale();
            return Err(Failure::Unavailable);
        };
        if was_stored {
            tracing::debug!(game = &*room.id, seq = after.table.events, "stored");
            *referee = after;
            room.publish(&entries, referee, false);
            self.start_automatic_actions(room);
        }
        Ok(was_stored)
    }

    async fn context(&self, room: &Room) -> Result<Context, Unavailable> {
        let has_clock = room.feed.borrow().has_clock;
        let now = if has_clock {
            self.uptime.now(&self.store).await?
        } else {
            wall_time()
        };
        Ok(Context {
            now,
            connected: room.feed.borrow().connected(),
            patience: self.patience(),
        })
    }

    /// In milliseconds.
    pub fn patience(&self) -> u64 {
        u64::from(self.options.patience) * 1000
    }

    /// The milliseconds since a turn began, near enough to show.
    pub fn time_since(&self, turn_began_at: u64, has_clock: bool) -> u64 {
        let now = if has_clock {
            self.uptime.estimate()
        } else {
            wall_time()
        };
        now.saturating_sub(turn_began_at)
    }
}

/// It gives up, so that no backlog grows behind a database that hangs.
async fn lock(room: &Room) -> Result<tokio::sync::MutexGuard<'_, Referee<AnyGame>>, Unavailable> {
    timeout(LONGEST_WAIT, room.referee.lock())
        .await
        .or(Err(Unavailable))
}

fn new_game(id: &str, entries: Vec<Entry>) -> Result<NewGame, Failure> {
    let referee = replay(&entries).map_err(|why| damaged(id, &why))?;
    Ok(NewGame {
        id: id.into(),
        summary: summary_of(&referee),
        entries,
    })
}
