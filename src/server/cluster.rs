//! What servers that share a database tell each other.
//!
//! A notification is only a signal, and a listener that was away has missed it for good. So events
//! are always read from their table, and again after each new connection.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use super::Server;
use super::hosted_game::{HostedGame, RemotePresence};
use super::store::{MAX_NOTIFICATIONS_AT_ONCE, Notification};
use crate::live::{SeatNumber, Signal};
use crate::play::history::record::to_json;

/// A server repeats who is connected to it this often, so that one that has died is forgotten.
const PRESENCE_PERIOD: Duration = Duration::from_secs(10);
/// A server hears its own notifications too, so a listener that is silent for this long is broken.
const LONGEST_SILENCE: Duration = Duration::from_secs(25);
const PAUSE_BEFORE_LISTENING_AGAIN: Duration = Duration::from_millis(500);

pub struct Cluster {
    /// `None` for a server that has its database to itself.
    own_number: Option<u32>,
    /// The games whose presence has yet to be published.
    pending: Mutex<HashSet<Arc<str>>>,
    has_pending: Notify,
}

impl Cluster {
    pub fn new(is_shared: bool) -> Self {
        Self {
            own_number: is_shared.then(|| getrandom::u32().unwrap_or_default()),
            pending: Mutex::default(),
            has_pending: Notify::new(),
        }
    }

    /// Soon tells the other servers who is connected to a game here.
    pub fn queue_presence(&self, game: &HostedGame) {
        if self.own_number.is_some() {
            let mut pending = self.pending.lock().expect("nothing panics with it locked");
            pending.insert(game.id.clone());
            self.has_pending.notify_one();
        }
    }

    fn take_pending(&self) -> HashSet<Arc<str>> {
        std::mem::take(&mut self.pending.lock().expect("nothing panics with it locked"))
    }
}

/// Starts the tasks that talk and listen, if there can be other servers.
pub fn join(server: &Arc<Server>) {
    if let Some(own_number) = server.cluster.own_number {
        server.spawn_until_stopped(publish_presence(server.clone(), own_number));
        server.spawn_until_stopped(listen(server.clone(), own_number));
    }
}

async fn publish_presence(server: Arc<Server>, own_number: u32) {
    let mut period = tokio::time::interval(PRESENCE_PERIOD);
    loop {
        let games: Vec<Arc<HostedGame>> = tokio::select! {
            () = server.cluster.has_pending.notified() => {
                let ids = server.cluster.take_pending();
                ids.iter().filter_map(|id| server.games.get(id)).collect()
            }
            _ = period.tick() => {
                let _ = server.store.notify("[]").await;
                let mut games = server.games.all();
                games.retain(|game| !game.feed.borrow().present.is_empty());
                games
            }
        };
        let presence = |game: &Arc<HostedGame>| Notification::Presence {
            id: game.id.to_string(),
            server: own_number,
            seats: game.feed.borrow().connected_here(),
        };
        let notifications: Vec<Notification> = games.iter().map(presence).collect();
        announce(&server, &notifications).await;
    }
}

/// Passes it to the sockets that it is for, here and on the other servers.
pub async fn pass_on(server: &Server, game: &HostedGame, signal: Signal) {
    game.pass_on(signal);
    if let Some(own_number) = server.cluster.own_number {
        let id = game.id.to_string();
        announce(
            server,
            &[Notification::Signal {
                id,
                server: own_number,
                signal,
            }],
        )
        .await;
    }
}

/// Tells the other servers, if there can be any.
pub async fn announce(server: &Server, notifications: &[Notification]) {
    if !server.store.is_shared() {
        return;
    }
    for batch in notifications.chunks(MAX_NOTIFICATIONS_AT_ONCE) {
        let sent = server.store.notify(&to_json(&batch)).await;
        if sent.is_err() {
            break;
        }
    }
}

async fn listen(server: Arc<Server>, own_number: u32) {
    loop {
        if let Ok(mut listener) = server.store.listen().await {
            for game in server.games.all() {
                game.mark_stale();
            }
            tokio::spawn(read_names_again(server.clone()));
            while let Ok(Ok(Some(heard))) = timeout(LONGEST_SILENCE, listener.try_recv()).await {
                let notifications: Vec<Notification> =
                    serde_json::from_str(heard.payload()).unwrap_or_default();
                for notification in notifications {
                    handle_notification(&server, own_number, notification);
                }
            }
        }
        sleep(PAUSE_BEFORE_LISTENING_AGAIN).await;
    }
}

/// A member of a room may have been renamed while nobody listened.
async fn read_names_again(server: Arc<Server>) {
    let mut games = server.games.all();
    games.retain(|game| game.feed.borrow().is_in_room);
    for game in games {
        let _ = server.read_again(&game).await;
    }
}

fn handle_notification(server: &Arc<Server>, own_number: u32, notification: Notification) {
    let id = match &notification {
        Notification::Room { id } => return server.rooms.note_change(id),
        Notification::Events { id, .. }
        | Notification::Expired { id }
        | Notification::Renamed { id }
        | Notification::Presence { id, .. }
        | Notification::Signal { id, .. } => id,
    };
    let Some(game) = server.games.get(id) else {
        return;
    };
    match notification {
        Notification::Events { events, .. } => {
            if (game.event_count() as u64) < events {
                let server = server.clone();
                tokio::spawn(async move { server.refresh_to(&game, events).await });
            }
        }
        Notification::Expired { id } => server.games.close(&id),
        Notification::Renamed { .. } => {
            let server = server.clone();
            tokio::spawn(async move { server.read_again(&game).await });
        }
        Notification::Room { .. } => {}
        Notification::Presence { server, .. } | Notification::Signal { server, .. }
            if server == own_number => {}
        Notification::Signal { signal, .. } => game.pass_on(signal),
        Notification::Presence {
            server: sender,
            seats,
            ..
        } => {
            let is_new = note_presence(&game, sender, seats);
            // It cannot know who was here before it came.
            if is_new && !game.feed.borrow().present.is_empty() {
                server.cluster.queue_presence(&game);
            }
        }
    }
}

/// Returns whether nothing was known of that server's sockets.
fn note_presence(game: &HostedGame, server: u32, seats: Vec<SeatNumber>) -> bool {
    let mut is_new = true;
    game.feed.send_if_modified(|feed| {
        let before = feed.connected();
        let heard_at = Instant::now();
        let earlier = feed
            .elsewhere
            .insert(server, RemotePresence { seats, heard_at });
        is_new = earlier.is_none_or(|remote| remote.seats.is_empty());
        feed.elsewhere.retain(|_, remote| remote.is_fresh());
        feed.connected() != before
    });
    is_new
}
