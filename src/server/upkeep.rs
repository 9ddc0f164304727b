//! What a server does every so often, unasked.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures_util::StreamExt;
use tokio::time::sleep;

use super::automatic::WATCH_AHEAD;
use super::failure::Failure;
use super::hosted_game::append_of;
use super::store::{DUE_AT_ONCE, Notification};
use super::{Server, cluster};

const REFRESH_PERIOD: Duration = Duration::from_millis(500);
const SWEEP_PERIOD: Duration = Duration::from_secs(4);
/// The pause after a sweep that has left some games for the next.
const SHORT_PAUSE: Duration = Duration::from_millis(200);
/// Their writes then share a commit, and their reads leave connections for the players.
const SWEPT_AT_ONCE: usize = 4;
const LONGEST_EXPIRY_PERIOD: Duration = Duration::from_secs(60);

pub fn start(server: &Arc<Server>) {
    cluster::join(server);
    server.spawn_until_stopped(pulse(server.clone()));
    server.spawn_until_stopped(refresh_stale_games(server.clone()));
    server.spawn_until_stopped(write_sightings(server.clone()));
    server.spawn_until_stopped(sweep(server.clone()));
    server.spawn_until_stopped(tidy_up(server.clone()));
}

async fn pulse(server: Arc<Server>) {
    server.uptime.keep_going(&server.store).await;
}

async fn refresh_stale_games(server: Arc<Server>) {
    loop {
        sleep(REFRESH_PERIOD).await;
        for game in server.games.all() {
            if game.is_stale()
                && let Err(Failure::Unavailable) = server.refresh(&game).await
            {
                break;
            }
        }
    }
}

async fn write_sightings(server: Arc<Server>) {
    loop {
        sleep(REFRESH_PERIOD).await;
        let _ = server.sightings.write(&server.store).await;
    }
}

fn milliseconds(duration: Duration) -> i64 {
    duration.as_millis() as i64
}

/// Takes on the clocks that will soon run out, and the bots that have kept a person waiting, since
/// their server may have gone. It also drops the games and rooms that nobody uses.
async fn sweep(server: Arc<Server>) {
    // At the start, no other server is known to be at work.
    let mut waited_since = i64::MAX;
    loop {
        let now = server.uptime.estimate() as i64;
        let clocks = server.store.running_out_by(now + milliseconds(WATCH_AHEAD));
        let clocks = clocks.await.unwrap_or_default();
        let bots = server.store.awaiting_bots(waited_since);
        let bots = bots.await.unwrap_or_default();
        let has_more = clocks.len().max(bots.len()) == DUE_AT_ONCE;

        for id in clocks {
            if let Ok(game) = server.game(&id).await {
                server.start_automatic_actions(&game);
            }
        }
        let take_on = async |id: String| drop(take_on_bot(&server, &id).await);
        let bots = futures_util::stream::iter(bots);
        bots.for_each_concurrent(SWEPT_AT_ONCE, take_on).await;
        server.games.drop_idle();
        server.rooms.drop_idle();
        if !server.store.is_shared() {
            close_deleted_games(&server).await;
        }

        sleep(if has_more { SHORT_PAUSE } else { SWEEP_PERIOD }).await;
        waited_since = server.uptime.estimate() as i64 - milliseconds(SWEEP_PERIOD);
    }
}

/// SQLite has no way for `games delete` to tell a server.
async fn close_deleted_games(server: &Server) {
    let games = server.games.all();
    let ids: Vec<&str> = games.iter().map(|game| &*game.id).collect();
    for id in server.store.missing_among(&ids).await.unwrap_or_default() {
        server.games.close(&id);
    }
}

async fn take_on_bot(server: &Arc<Server>, id: &str) -> Result<(), Failure> {
    let game = server.game(id).await?;
    server.start_automatic_actions(&game);
    // Before migration 0002, a running clock and a table of bots were marked in the same way.
    let referee = server.referee(&game).await?;
    let correction = append_of(id, &[], &referee);
    drop(referee);
    if !correction.awaits_bot {
        server.store.append(correction).await?;
    }
    Ok(())
}

/// Deletes the games and rooms that have expired, and refreshes the counts that the limits depend on.
async fn tidy_up(server: Arc<Server>) {
    let waiting = Duration::from_secs(server.options.keep_waiting.into());
    let playing = Duration::from_secs(server.options.keep_playing.into());
    let finished = server.options.keep_finished();
    let period = waiting
        .min(playing)
        .min(finished.unwrap_or(Duration::MAX))
        .clamp(REFRESH_PERIOD, LONGEST_EXPIRY_PERIOD);
    loop {
        let before = |duration| server.uptime.estimate() as i64 - milliseconds(duration);
        while let Ok(expired) = server.store.expire(before(waiting), before(playing)).await
            && !expired.is_empty()
        {
            tracing::info!("unfinished games have expired: {}", expired.len());
            close_everywhere(&server, expired).await;
        }
        while let Some(age) = finished
            && let Ok(expired) = server.store.expire_finished(age).await
            && !expired.is_empty()
        {
            tracing::info!("finished games have expired: {}", expired.len());
            close_everywhere(&server, expired).await;
        }
        if let Ok(count @ 1..) = server.store.expire_unused_rooms(playing).await {
            tracing::info!("unused rooms have expired: {count}");
        }
        if let Ok(count) = server.store.count_open_games().await {
            server.open_games.store(count, Ordering::Relaxed);
        }
        server.limits.forget_quiet_addresses();
        sleep(period).await;
    }
}

async fn close_everywhere(server: &Server, expired: Vec<String>) {
    let mut notifications = Vec::new();
    for id in expired {
        server.games.close(&id);
        notifications.push(Notification::Expired { id });
    }
    cluster::announce(server, &notifications).await;
}
