//! A server's automatic actions: it moves for a game's bots, and watches its clock.
//!
//! Several servers may do so for one game. The database lets only one of them write each event.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::Server;
use super::bots::Ticket;
use super::failure::Failure;
use super::hosted_game::{Feed, HostedGame};
use crate::live::referee::{AutomaticAction, Command};
use crate::play::pace::{HURRIED_MOVE_MS, time_for_move};
use crate::worker::protocol::{Advice, Snapshot};

/// A clock is watched from this long before it runs out. Until then only the database knows of it.
pub const WATCH_AHEAD: Duration = Duration::from_secs(10);
/// A bot that answered at once would be hard to follow, so each of its moves takes this long.
const MOVE_MS: u32 = 500;
/// How long a bot's move is left to the server that made the move before.
const HEAD_START: Duration = Duration::from_secs(3);
/// A bot whose game is busy for longer lets the other bots go first.
const WAIT_WITH_A_THREAD: Duration = Duration::from_millis(50);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

impl Server {
    /// Starts a task for a hosted game's automatic actions, if one is wanted and it has no task yet.
    pub fn start_automatic_actions(self: &Arc<Self>, game: &Arc<HostedGame>) {
        let is_wanted = self.wanted_action(game).is_some();
        if is_wanted && !game.has_automatic_task.swap(true, Ordering::SeqCst) {
            tokio::spawn(self.clone().run_automatic_actions(game.clone()));
        }
    }

    /// The action that is due, unless it can wait. Bots rest while nobody would see their move.
    fn wanted_action(&self, game: &HostedGame) -> Option<AutomaticAction> {
        let action = {
            let feed = game.feed.borrow();
            feed.due_action.filter(|_| !feed.is_closed)?
        };
        let is_wanted = match action {
            AutomaticAction::MoveForBot { is_awaited, .. } => {
                let is_watched = game.sockets.load(Ordering::SeqCst) > 0;
                let is_asked_for = is_awaited || game.was_looked_at.load(Ordering::SeqCst);
                let visitor = game.visitor.get().copied();
                is_watched || (is_asked_for && !self.bots.is_crowded_by(visitor))
            }
            AutomaticAction::WatchClock { until } => {
                until <= self.uptime.estimate() + WATCH_AHEAD.as_millis() as u64
            }
        };
        is_wanted.then_some(action)
    }

    async fn run_automatic_actions(self: Arc<Self>, game: Arc<HostedGame>) {
        let mut feed = game.feed.subscribe();
        loop {
            let events = game.event_count();
            let Some(action) = self.wanted_action(&game) else {
                break;
            };
            let has_moved_on = |feed: &Feed| feed.events.len() > events || feed.is_closed;
            let attempt = async {
                if self.act(&game, action).await.is_err() {
                    sleep(PAUSE_AFTER_FAILURE).await;
                }
            };
            tokio::select! {
                () = attempt => {}
                () = async { drop(feed.wait_for(has_moved_on).await) } => {}
            }
        }
        game.has_automatic_task.store(false, Ordering::SeqCst);
        // An action may have fallen due just as this task ended.
        self.start_automatic_actions(&game);
    }

    async fn act(
        self: &Arc<Self>,
        game: &Arc<HostedGame>,
        action: AutomaticAction,
    ) -> Result<(), Failure> {
        match action {
            AutomaticAction::MoveForBot { level, is_awaited } => {
                self.move_for_bot(game, level, is_awaited).await
            }
            AutomaticAction::WatchClock { until } => {
                let now = self.uptime.now(&self.store).await?;
                sleep(Duration::from_millis(until.saturating_sub(now))).await;
                self.submit(game, Command::CheckClock).await
            }
        }
    }

    async fn move_for_bot(
        self: &Arc<Self>,
        game: &Arc<HostedGame>,
        level: u8,
        is_awaited: bool,
    ) -> Result<(), Failure> {
        if game.feed.borrow().was_last_written_elsewhere {
            sleep(HEAD_START).await;
        }
        game.was_looked_at.store(false, Ordering::SeqCst);
        let referee = self.referee(game).await?;
        let table = &referee.table;
        let turn = table.turn_id();
        let left = table.turn().and_then(|seat| table.time_left(seat));
        drop(referee);

        let usual = if is_awaited { MOVE_MS } else { HURRIED_MOVE_MS };
        let spent = time_for_move(usual, left).into();
        let ticket = Ticket {
            visitor: game.visitor.get().copied(),
            is_awaited,
            time: Duration::from_millis(spent),
        };
        let (advice, ()) = tokio::join!(self.think(game, level, ticket), sleep(ticket.time));
        let chosen = advice?.moves.first().copied();
        let command = Command::BotMove {
            turn,
            chosen: chosen.ok_or_else(no_move)?,
            spent,
        };
        self.submit(game, command).await
    }

    /// Reading the position is work too, so it waits for the thread.
    async fn think(
        self: &Arc<Self>,
        game: &Arc<HostedGame>,
        level: u8,
        ticket: Ticket,
    ) -> Result<Advice, Failure> {
        let thread = self.bots.ask_for_thread(ticket).await;
        let thread = thread.or(Err(Failure::Unavailable))?;
        let referee = timeout(WAIT_WITH_A_THREAD, self.referee(game)).await;
        let snapshot = {
            let game = &mut referee.or(Err(Failure::Unavailable))??.table.game;
            Snapshot::take_at_once(game, game.turn())
        };
        let advice = thread.think(snapshot, level).await;
        advice.ok_or_else(no_move)
    }
}

fn no_move() -> Failure {
    tracing::error!("a bot has found no move");
    Failure::Damaged
}
