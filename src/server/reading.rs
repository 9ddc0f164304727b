//! Finds a game's room, and keeps it in step with the database.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{MappedMutexGuard, MutexGuard};
use tokio::task::block_in_place;
use tokio::time::timeout;

use super::Server;
use super::any_rules::AnyRules;
use super::failure::Failure;
use super::room::{Room, apply_all, replay};
use super::store::Unavailable;
use crate::live::referee::{Entry, Referee};

/// A request that has waited this long for the database is refused.
pub const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// Where a room keeps its referee.
pub type Slot = Option<Referee<AnyRules>>;

/// It gives up, so that no backlog grows behind a database that hangs.
pub async fn lock(room: &Room) -> Result<MutexGuard<'_, Slot>, Unavailable> {
    timeout(LONGEST_WAIT, room.referee.lock())
        .await
        .or(Err(Unavailable))
}

impl Server {
    pub async fn room(self: &Arc<Self>, id: &str) -> Result<Arc<Room>, Failure> {
        if !id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(Failure::NoSuchGame);
        }
        let room = self.rooms.get_or_add(id);
        self.refresh_to(&room, 1).await?;
        Ok(room)
    }

    /// The room's referee, who decides nothing else until the guard is dropped.
    pub async fn referee<'a>(
        self: &Arc<Self>,
        room: &'a Arc<Room>,
    ) -> Result<MappedMutexGuard<'a, Referee<AnyRules>>, Failure> {
        let mut slot = lock(room).await?;
        if slot.is_none() {
            self.catch_up(room, &mut slot).await?;
        }
        MutexGuard::try_map(slot, Option::as_mut).or(Err(Failure::Damaged))
    }

    /// Reads what the database has of a game beyond its room.
    pub async fn refresh(self: &Arc<Self>, room: &Arc<Room>) -> Result<(), Failure> {
        self.refresh_to(room, u64::MAX).await
    }

    /// The same, unless the room has so many events by the time that it is free.
    pub async fn refresh_to(
        self: &Arc<Self>,
        room: &Arc<Room>,
        events: u64,
    ) -> Result<(), Failure> {
        let is_behind = || (room.event_count() as u64) < events;
        if is_behind() {
            let mut slot = lock(room).await?;
            if is_behind() {
                self.catch_up(room, &mut slot).await?;
            }
        }
        Ok(())
    }

    /// Fills the slot, or brings its referee up to date.
    pub(super) async fn catch_up(
        self: &Arc<Self>,
        room: &Arc<Room>,
        slot: &mut Slot,
    ) -> Result<(), Failure> {
        // It stays so if the reading fails, or if the request that it is for goes away.
        let stale_marks = room.mark_stale();
        let applied = slot.as_ref().map_or(0, |referee| referee.table.events);
        let entries = self.store.read(&room.id, applied).await?;
        room.mark_current(stale_marks);

        let published = room.event_count();
        let repeated = published - applied as usize;
        // With fewer events than the sockets have had, it has been put back from a backup.
        let Some(entries) = entries.filter(|entries| entries.len() >= repeated) else {
            self.rooms.close(&room.id);
            return Err(Failure::NoSuchGame);
        };
        let applying = match slot.take() {
            Some(mut referee) => apply_all(&mut referee, &entries).map(|()| referee),
            // A long game takes a while, which the thread's other requests need not wait out.
            None => block_in_place(|| replay(&entries)),
        };
        let referee = applying.map_err(|why| {
            self.rooms.close(&room.id);
            Failure::damaged(&room.id, &why)
        })?;
        let is_first_reading = published == 0;
        let are_from_elsewhere = self.store.is_shared() && !is_first_reading;
        self.publish(room, &entries[repeated..], &referee, are_from_elsewhere);
        *slot = Some(referee);
        if is_first_reading {
            tracing::debug!(events = entries.len(), "loaded");
            // The other servers answer with who is connected to them.
            self.cluster.queue_presence(room);
        }
        Ok(())
    }

    /// Hands stored entries to the room's sockets, and starts on whatever they make due.
    pub(super) fn publish(
        self: &Arc<Self>,
        room: &Arc<Room>,
        entries: &[Entry],
        after: &Referee<AnyRules>,
        are_from_elsewhere: bool,
    ) {
        if !entries.is_empty() {
            room.publish(entries, after, are_from_elsewhere);
            self.rooms.note_new_events(entries.len());
            self.start_automatic_actions(room);
        }
    }
}
