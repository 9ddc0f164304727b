//! What a server does every so often, unasked.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::time::sleep;

use super::rooms::Failure;
use super::uptime::PULSE;
use super::{Server, cluster};
use crate::live::Phase;

const REFRESH_PERIOD: Duration = Duration::from_millis(500);
const SWEEP_PERIOD: Duration = Duration::from_secs(5);
const LONGEST_EXPIRY_PERIOD: Duration = Duration::from_secs(60);

pub fn start(server: &Arc<Server>) {
    cluster::join(server);
    spawn_until_stopped(server, pulse(server.clone()));
    spawn_until_stopped(server, refresh_stale_rooms(server.clone()));
    spawn_until_stopped(server, sweep_rooms(server.clone()));
    spawn_until_stopped(server, tidy_up(server.clone()));
}

pub fn spawn_until_stopped(server: &Server, task: impl Future<Output = ()> + Send + 'static) {
    tokio::spawn(server.stopping.clone().run_until_cancelled_owned(task));
}

/// Keeps the clocks' time going. With no timed game in play, the disk is left alone.
async fn pulse(server: Arc<Server>) {
    loop {
        if server
            .rooms
            .any(|feed| feed.has_clock && feed.phase == Phase::Playing)
        {
            let _ = server.uptime.now(&server.store).await;
        }
        sleep(PULSE).await;
    }
}

async fn refresh_stale_rooms(server: Arc<Server>) {
    loop {
        sleep(REFRESH_PERIOD).await;
        for room in server.rooms.all() {
            if room.is_stale()
                && let Err(Failure::Unavailable) = server.refresh(&room).await
            {
                break;
            }
        }
    }
}

/// Takes on every bot and clock that has been due for a while, since their server may have gone.
/// It also drops the rooms that nobody uses.
async fn sweep_rooms(server: Arc<Server>) {
    let mut waited = Duration::ZERO;
    loop {
        for id in server.store.due_games(waited).await.unwrap_or_default() {
            if let Err(Failure::Unavailable) = server.room(&id).await {
                break;
            }
        }
        server.rooms.drop_idle();
        waited = SWEEP_PERIOD;
        sleep(SWEEP_PERIOD).await;
    }
}

/// Deletes the games that have expired, and refreshes the counts that the limits depend on.
async fn tidy_up(server: Arc<Server>) {
    let waiting = Duration::from_secs(server.options.keep_waiting.into());
    let playing = Duration::from_secs(server.options.keep_playing.into());
    let period = waiting
        .min(playing)
        .clamp(REFRESH_PERIOD, LONGEST_EXPIRY_PERIOD);
    loop {
        let expired = server.store.expire(waiting, playing).await;
        let mut notifications = Vec::new();
        for id in expired.unwrap_or_default() {
            tracing::info!(game = id, "expired");
            server.rooms.close(&id);
            notifications.push(cluster::Notification::Expired { id });
        }
        cluster::announce(&server, &notifications).await;
        if let Ok(count) = server.store.count_open_games().await {
            server.open_games.store(count, Ordering::Relaxed);
        }
        server.limits.forget_quiet_addresses();
        sleep(period).await;
    }
}
