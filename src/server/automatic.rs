//! A server's automatic actions: it moves for a game's bots, and watches its clock.
//!
//! Several servers may do so for one game. The database lets only one of them write each event.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::time::sleep;

use super::Server;
use super::room::{Feed, Room};
use super::rooms::Failure;
use crate::contest::Contest;
use crate::contest::pace::{HURRIED_MOVE_MS, time_for_move};
use crate::live::LiveGame;
use crate::live::referee::{AutomaticAction, Command};

/// A bot that answered at once would be hard to follow, so each of its moves takes this long.
const MOVE_MS: u32 = 500;
/// How long a bot's move is left to the server that made the move before.
const HEAD_START: Duration = Duration::from_secs(3);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

impl Server {
    /// Starts a task for a room's automatic actions, if one is due and it has no task yet.
    pub fn start_automatic_actions(self: &Arc<Self>, room: &Arc<Room>) {
        let is_due = {
            let feed = room.feed.borrow();
            feed.due_action.is_some() && !feed.is_closed
        };
        if is_due && !room.has_automatic_task.swap(true, Ordering::SeqCst) {
            tokio::spawn(self.clone().run_automatic_actions(room.clone()));
        }
    }

    async fn run_automatic_actions(self: Arc<Self>, room: Arc<Room>) {
        let mut feed = room.feed.subscribe();
        loop {
            let (action, events) = {
                let feed = feed.borrow();
                (
                    feed.due_action.filter(|_| !feed.is_closed),
                    feed.events.len(),
                )
            };
            let Some(action) = action else { break };
            let has_moved_on = |feed: &Feed| feed.events.len() > events || feed.is_closed;
            let attempt = async {
                if self.act(&room, action).await.is_err() {
                    sleep(PAUSE_AFTER_FAILURE).await;
                }
            };
            tokio::select! {
                () = attempt => {}
                () = async { drop(feed.wait_for(has_moved_on).await) } => {}
            }
        }
        room.has_automatic_task.store(false, Ordering::SeqCst);
        // An action may have fallen due just as this task ended.
        self.start_automatic_actions(&room);
    }

    async fn act(
        self: &Arc<Self>,
        room: &Arc<Room>,
        action: AutomaticAction,
    ) -> Result<(), Failure> {
        match action {
            AutomaticAction::MoveForBot { level } => self.move_for_bot(room, level).await,
            AutomaticAction::WatchClock { until } => {
                let now = self.uptime.now(&self.store).await?;
                sleep(Duration::from_millis(until.saturating_sub(now))).await;
                self.submit(room, Command::CheckClock).await
            }
        }
    }

    async fn move_for_bot(self: &Arc<Self>, room: &Arc<Room>, level: u8) -> Result<(), Failure> {
        if room.feed.borrow().was_last_written_elsewhere {
            sleep(HEAD_START).await;
        }
        let table = room.referee.lock().await.table.clone();
        let usual = if table.has_person_playing() {
            MOVE_MS
        } else {
            HURRIED_MOVE_MS
        };
        let left = table.game.time_left(table.game.to_move());
        let spent = time_for_move(usual, left).into();
        let time = Duration::from_millis(spent);

        let turn = table.turn_id();
        let (chosen, ()) = tokio::join!(self.bots.think(table.game, level, time), sleep(time));
        let Some(chosen) = chosen else {
            tracing::error!(game = &*room.id, "a bot has found no move");
            return Err(Failure::Damaged);
        };
        self.submit(
            room,
            Command::BotMove {
                turn,
                chosen,
                spent,
            },
        )
        .await
    }
}
