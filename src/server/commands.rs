//! Carries commands out: the referee decides, the database stores, and only then do sockets hear.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use tokio::time::timeout;

use super::activity::report_phase;
use super::any_rules::AnyRules;
use super::failure::Failure;
use super::hosted_game::{HostedGame, append_of, apply_all, replay};
use super::reading::{LONGEST_WAIT, Slot, lock};
use super::store::{Append, Unavailable};
use super::{Server, secret};
use crate::live::referee::{Command, Context, Entry, Referee, TokenHash};
use crate::live::{Event, Setup};

impl Server {
    /// Returns its id.
    pub async fn create_game(&self, setup: Setup, host: TokenHash) -> Result<String, Failure> {
        let first = Referee::<AnyRules>::create(setup, Some(host), self.uptime.estimate());
        let id = secret::new_id();
        let (append, referee) = new_game(&id, &[first.map_err(Failure::Refused)?])?;
        self.store.append(append).await?;
        report_phase(&id, &referee.table);
        self.open_games.fetch_add(1, Ordering::Relaxed);
        Ok(id)
    }

    /// Returns once what the command changes is committed. A caller who goes away does not stop it.
    pub async fn submit(
        self: &Arc<Self>,
        game: &Arc<HostedGame>,
        command: Command,
    ) -> Result<(), Failure> {
        let server = self.clone();
        let game = game.clone();
        self.see_through(async move { server.carry_out(&game, &command).await })
            .await
    }

    /// Does work that goes on to its end, even if its caller goes away or has waited too long.
    pub async fn see_through<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T, Failure>> + Send + 'static,
    ) -> Result<T, Failure> {
        let task = self.tasks.spawn(work);
        let ended = timeout(LONGEST_WAIT, task).await.or(Err(Unavailable))?;
        // A panic has cost only this request.
        ended.unwrap_or(Err(Failure::Damaged))
    }

    async fn carry_out(
        self: &Arc<Self>,
        game: &Arc<HostedGame>,
        command: &Command,
    ) -> Result<(), Failure> {
        let mut slot = lock(game).await?;
        let mut is_current = !self.store.is_shared() && !game.is_stale();
        loop {
            if let Some(referee) = &*slot {
                let context = self.context(game, referee).await?;
                let decision = referee.decide(command, &context);
                let has_entries = decision.as_ref().is_ok_and(|entries| !entries.is_empty());
                // A write finds out by itself if the copy is behind. Any other answer must be sure.
                if has_entries || is_current {
                    let entries = decision.map_err(Failure::Refused)?;
                    if entries.is_empty() || self.commit(game, &mut slot, command, entries).await? {
                        return Ok(());
                    }
                }
            }
            // Another server has written first, or may have. The command is decided again.
            self.catch_up(game, &mut slot).await?;
            is_current = true;
        }
    }

    /// Returns `false` if the database has other events by now.
    ///
    /// The referee takes the entries at once, since copying it first would cost as much as the game
    /// is long. So it goes back into its slot only if they are stored.
    async fn commit(
        self: &Arc<Self>,
        game: &Arc<HostedGame>,
        slot: &mut Slot,
        command: &Command,
        entries: Vec<Entry>,
    ) -> Result<bool, Failure> {
        let mut referee = slot.take().ok_or(Failure::Damaged)?;
        let phase_before = referee.table.phase();
        apply_all(&mut referee, &entries).map_err(|why| Failure::damaged(&game.id, &why))?;
        let mut append = append_of(&game.id, &entries, &referee);
        let mut rematch = None;
        if let Event::Rematch { ref id, shuffle } = entries[0].event {
            let setup = command.setup_of_rematch();
            let connected = game.feed.borrow().connected();
            let first_entries =
                referee.entries_of_rematch(shuffle, setup, &connected, entries[0].at);
            let (its_append, its_referee) = new_game(id, &first_entries)?;
            append.new_game = Some(Box::new(its_append));
            rematch = Some((id, its_referee));
        }
        let Ok(was_stored) = self.store.append(append).await else {
            game.mark_stale();
            return Err(Failure::Unavailable);
        };
        if was_stored {
            tracing::debug!(seq = referee.table.events, "stored");
            if referee.table.phase() != phase_before {
                report_phase(&game.id, &referee.table);
            }
            if let Some((id, its_referee)) = rematch {
                report_phase(id, &its_referee.table);
            }
            self.publish(game, &entries, &referee, false);
            *slot = Some(referee);
        }
        Ok(was_stored)
    }

    async fn context(
        &self,
        game: &HostedGame,
        referee: &Referee<AnyRules>,
    ) -> Result<Context, Unavailable> {
        let now = match referee.table.setup.clock {
            Some(_) => self.uptime.now(&self.store).await?,
            None => self.uptime.estimate(),
        };
        Ok(Context {
            now,
            connected: game.feed.borrow().connected(),
            patience: self.options.patience_ms(),
            claim_after: self.options.claim_after_ms(),
        })
    }
}

pub fn new_game(id: &str, entries: &[Entry]) -> Result<(Append, Referee<AnyRules>), Failure> {
    let referee = replay(entries).map_err(|why| Failure::damaged(id, &why))?;
    Ok((append_of(id, entries, &referee), referee))
}
