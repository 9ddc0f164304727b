//! The socket on which a game's events go out, in order, with its status between them.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, close_code};
use axum::response::Response;
use serde::Deserialize;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::extract::{NamedGame, Query};
use super::limits::WAIT_FOR_A_SOCKET;
use super::websocket::{self, CONNECT_AGAIN, DATABASE_IS_DOWN, End, Peer, Upgrade};
use super::{ApiError, Shared};
use crate::live::referee::{Command, PlayerAction, TokenHash};
use crate::live::request::Greeting;
use crate::live::{HEARTBEAT_MS, MAX_SEATS, Status};
use crate::play::history::record::to_json;
use crate::server::address::ClientAddress;
use crate::server::hosted_game::{Feed, HostedGame};
use crate::server::{Server, secret};

const EVENTS_AT_ONCE: usize = 64;
/// Beyond the limit on watchers, a game has room for this many sockets that may be players'.
const PLAYERS_SOCKETS: usize = 4 * MAX_SEATS as usize;
/// Such a socket must show a seat's token within this time.
const TIME_FOR_GREETING: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
pub struct EventsQuery {
    #[serde(default)]
    after: u64,
}

pub async fn open(
    State(server): Shared,
    Extension(client): Extension<ClientAddress>,
    NamedGame(game): NamedGame,
    Query(EventsQuery { after }): Query<EventsQuery>,
    upgrade: Upgrade,
) -> Result<Response, ApiError> {
    let upgrade = websocket::accept(upgrade)?;
    let permit = server.limits.admit_socket(client)?;
    // The client may have had events from another server that this one has not heard of yet.
    server.refresh_to(&game, after).await?;
    let sockets = game.sockets.load(Ordering::SeqCst);
    if sockets >= server.options.watchers.saturating_add(PLAYERS_SOCKETS) {
        return Err(ApiError::too_many(
            "the game has too many watchers",
            WAIT_FOR_A_SOCKET,
        ));
    }
    // The session takes itself off this count when it is dropped.
    game.sockets.fetch_add(1, Ordering::SeqCst);
    let feed = game.feed.subscribe();
    let signals_seen = feed.borrow().signal_count();
    let edition = feed.borrow().edition;
    let watchers = game.watchers();
    let now = Instant::now();
    let session = Session {
        // Whoever claims more events than there are still gets each new one.
        events_sent: after.min(game.event_count() as u64) as usize,
        edition,
        signals_seen,
        must_greet_by: (watchers > server.options.watchers).then(|| now + TIME_FOR_GREETING),
        token: None,
        last_status: None,
        heartbeat_at: now,
        server,
        game,
        feed,
    };

    Ok(upgrade.on_upgrade(async move |socket| {
        let tracked = session.server.tasks.token();
        let peer = Peer::new(socket, session.server.options.silence());
        session.serve(peer).await;
        drop((permit, tracked));
    }))
}

/// What a server knows of one socket.
struct Session {
    server: Arc<Server>,
    game: Arc<HostedGame>,
    feed: watch::Receiver<Feed>,
    events_sent: usize,
    edition: u32,
    /// Of all the signals, whether or not they were for this socket.
    signals_seen: u64,
    /// It counts as present in the feed for as long as it is here.
    token: Option<TokenHash>,
    must_greet_by: Option<Instant>,
    /// Without its times, which alone are no reason to send another.
    last_status: Option<Status>,
    heartbeat_at: Instant,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.set_token(None);
        self.game.sockets.fetch_sub(1, Ordering::SeqCst);
    }
}

impl Session {
    async fn serve(mut self, mut peer: Peer) {
        self.server.cluster.queue_presence(&self.game);
        self.server.start_automatic_actions(&self.game);
        let end = loop {
            if let Err(end) = self.step(&mut peer).await {
                break end;
            }
        };
        peer.close(end).await;
    }

    /// Sends what there is to send, or else waits for something to happen.
    async fn step(&mut self, peer: &mut Peer) -> Result<(), End> {
        if let Some(token) = &self.token {
            self.server.note_sighting_at(&self.game, token);
        }
        let messages = self.outgoing(peer)?;
        if !messages.is_empty() {
            return peer.send(messages).await;
        }
        if self.is_seat_lent() {
            return Box::pin(self.take_seat_back()).await;
        }
        tokio::select! {
            _ = self.feed.changed() => {}
            () = sleep_until(self.heartbeat_at) => {}
            received = peer.receive() => {
                if let Some(greeting) = received? {
                    // It is rare, so its state should not add to the size of every socket's task.
                    Box::pin(self.greet(greeting)).await?;
                }
            }
        }
        Ok(())
    }

    fn outgoing(&mut self, peer: &Peer) -> Result<Vec<Message>, End> {
        let now = Instant::now();
        peer.expect_alive()?;
        if self.must_greet_by.is_some_and(|deadline| now > deadline) {
            return Err(End::Closing(
                close_code::AGAIN,
                "the game has too many watchers",
            ));
        }

        let feed = self.feed.borrow_and_update();
        if feed.edition != self.edition {
            return Err(CONNECT_AGAIN);
        }
        let unsent = feed.events.get(self.events_sent..).unwrap_or_default();
        if !unsent.is_empty() {
            let events = unsent.iter().take(EVENTS_AT_ONCE).cloned();
            self.events_sent += events.len();
            return Ok(events.map(Message::Text).collect());
        }
        if feed.is_closed || self.server.stopping.is_cancelled() {
            return Err(CONNECT_AGAIN);
        }

        let you = self.token.as_ref().and_then(|token| feed.seat_of(token));
        let signals_seen = std::mem::replace(&mut self.signals_seen, feed.signal_count());
        let signals = feed.signals_for(you, signals_seen);
        let signals = Vec::from_iter(signals.map(|signal| Message::text(to_json(&signal))));
        if !signals.is_empty() {
            return Ok(signals);
        }
        let status = Status {
            phase: feed.phase,
            connected: feed.connected(),
            you,
            token_refused: peer.has_greeted() && you.is_none(),
            ..Status::default()
        };
        let is_heartbeat_due = now >= self.heartbeat_at;
        if !is_heartbeat_due && self.last_status.as_ref() == Some(&status) {
            return Ok(Vec::new());
        }
        self.last_status = Some(status.clone());
        self.heartbeat_at = now + Duration::from_millis(HEARTBEAT_MS);
        let status = Status {
            events: feed.events.len() as u64,
            thinking: self.server.uptime.since(feed.turn_began_at),
            ..status
        };
        let mut messages = vec![Message::text(to_json(&status))];
        messages.extend(peer.ping());
        Ok(messages)
    }

    /// A token that has no seat is no error, since its seat may just have been taken away.
    async fn greet(&mut self, greeting: Greeting) -> Result<(), End> {
        let token = secret::hash(&greeting.token);
        // The token may be from a join that this server has not heard of yet.
        if self.feed.borrow().seat_of(&token).is_none() {
            self.server
                .refresh(&self.game)
                .await
                .or(Err(DATABASE_IS_DOWN))?;
        }
        let has_seat = self.feed.borrow().seat_of(&token).is_some();
        if has_seat {
            self.must_greet_by = None;
        }
        self.set_token(has_seat.then_some(token));
        self.last_status = None;
        Ok(())
    }

    fn is_seat_lent(&self) -> bool {
        let feed = self.feed.borrow();
        let seat = self.token.as_ref().and_then(|token| feed.seat_of(token));
        seat.is_some_and(|seat| feed.lent.contains(&seat))
    }

    async fn take_seat_back(&self) -> Result<(), End> {
        let token = self.token.clone().ok_or(End::Gone)?;
        let returned = self
            .server
            .submit(&self.game, Command::By(token, PlayerAction::Return));
        returned.await.or(Err(DATABASE_IS_DOWN))
    }

    fn set_token(&mut self, token: Option<TokenHash>) {
        if token == self.token {
            return;
        }
        let old = std::mem::replace(&mut self.token, token);
        self.game.feed.send_modify(|feed| {
            if let Some(index) = feed
                .present
                .iter()
                .position(|present| Some(present) == old.as_ref())
            {
                feed.present.swap_remove(index);
            }
            feed.present.extend(self.token.clone());
            feed.used_at = std::time::Instant::now();
        });
        self.server.cluster.queue_presence(&self.game);
    }
}
