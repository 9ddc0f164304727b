//! Finds this server's copy of a game, and keeps it in step with the database.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{MappedMutexGuard, MutexGuard};
use tokio::task::block_in_place;
use tokio::time::timeout;

use super::any_rules::AnyRules;
use super::failure::Failure;
use super::hosted_game::{HostedGame, apply_all, replay};
use super::store::Unavailable;
use super::{Server, secret};
use crate::live::referee::{Entry, Referee};

/// A request that has waited this long for the database is refused.
pub const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// Where a hosted game keeps its referee.
pub type Slot = Option<Referee<AnyRules>>;

/// It gives up, so that no backlog grows behind a database that hangs.
pub async fn lock(game: &HostedGame) -> Result<MutexGuard<'_, Slot>, Unavailable> {
    timeout(LONGEST_WAIT, game.referee.lock())
        .await
        .or(Err(Unavailable))
}

impl Server {
    pub async fn game(self: &Arc<Self>, id: &str) -> Result<Arc<HostedGame>, Failure> {
        if !secret::could_be_id(id) {
            return Err(Failure::NoSuchGame);
        }
        let game = self.games.get_or_add(id);
        self.refresh_to(&game, 1).await?;
        Ok(game)
    }

    /// The hosted game's referee, who decides nothing else until the guard is dropped.
    pub async fn referee<'a>(
        self: &Arc<Self>,
        game: &'a Arc<HostedGame>,
    ) -> Result<MappedMutexGuard<'a, Referee<AnyRules>>, Failure> {
        let mut slot = lock(game).await?;
        if slot.is_none() {
            self.catch_up(game, &mut slot).await?;
        }
        MutexGuard::try_map(slot, Option::as_mut).or(Err(Failure::Damaged))
    }

    /// Reads what the database has of a game beyond this server's copy.
    pub async fn refresh(self: &Arc<Self>, game: &Arc<HostedGame>) -> Result<(), Failure> {
        self.refresh_to(game, u64::MAX).await
    }

    /// The same, unless the copy has so many events by the time that it is free.
    pub async fn refresh_to(
        self: &Arc<Self>,
        game: &Arc<HostedGame>,
        events: u64,
    ) -> Result<(), Failure> {
        let is_behind = || (game.event_count() as u64) < events;
        if is_behind() {
            let mut slot = lock(game).await?;
            if is_behind() {
                self.catch_up(game, &mut slot).await?;
            }
        }
        Ok(())
    }

    /// Reads every event again, since a name in them may have changed. If one has, the game's
    /// sockets must start again.
    pub async fn read_again(self: &Arc<Self>, game: &Arc<HostedGame>) -> Result<(), Failure> {
        let mut slot = game.referee.lock().await;
        let stored = self.store.read(&game.id, 0).await;
        if stored.is_ok_and(|entries| entries.is_some_and(|entries| game.agrees_with(&entries))) {
            return Ok(());
        }
        *slot = None;
        game.feed.send_modify(|feed| {
            feed.events.clear();
            feed.edition += 1;
        });
        self.catch_up(game, &mut slot).await
    }

    /// Fills the slot, or brings its referee up to date.
    pub(super) async fn catch_up(
        self: &Arc<Self>,
        game: &Arc<HostedGame>,
        slot: &mut Slot,
    ) -> Result<(), Failure> {
        // It stays so if the reading fails, or if the request that it is for goes away.
        let stale_marks = game.mark_stale();
        let applied = slot.as_ref().map_or(0, |referee| referee.table.events);
        let entries = self.store.read(&game.id, applied).await?;
        game.mark_current(stale_marks);

        let published = game.event_count();
        let repeated = published - applied as usize;
        // With fewer events than the sockets have had, it has been put back from a backup.
        let Some(entries) = entries.filter(|entries| entries.len() >= repeated) else {
            self.games.close(&game.id);
            return Err(Failure::NoSuchGame);
        };
        let applying = match slot.take() {
            Some(mut referee) => apply_all(&mut referee, &entries).map(|()| referee),
            // A long game takes a while, which the thread's other requests need not wait out.
            None => block_in_place(|| replay(&entries)),
        };
        let referee = applying.map_err(|why| {
            self.games.close(&game.id);
            Failure::damaged(&game.id, &why)
        })?;
        let is_first_reading = published == 0;
        let are_from_elsewhere = self.store.is_shared() && !is_first_reading;
        self.publish(game, &entries[repeated..], &referee, are_from_elsewhere);
        *slot = Some(referee);
        if is_first_reading {
            tracing::debug!(events = entries.len(), "loaded");
            // The other servers answer with who is connected to them.
            self.cluster.queue_presence(game);
        }
        Ok(())
    }

    /// Hands stored entries to the hosted game's sockets, and starts on whatever they make due.
    pub(super) fn publish(
        self: &Arc<Self>,
        game: &Arc<HostedGame>,
        entries: &[Entry],
        after: &Referee<AnyRules>,
        are_from_elsewhere: bool,
    ) {
        if !entries.is_empty() {
            game.publish(entries, after, are_from_elsewhere);
            self.games.note_new_events(entries.len());
            self.start_automatic_actions(game);
        }
    }
}
