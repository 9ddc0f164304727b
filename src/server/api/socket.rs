//! The socket on which a game's events go out, in order, with its status between them.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use futures_util::SinkExt;
use serde::Deserialize;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until, timeout};

use super::extract::{NamedGame, Query};
use super::limits::WAIT_FOR_A_SOCKET;
use super::{ApiError, Shared};
use crate::live::referee::{Command, PlayerAction, TokenHash};
use crate::live::request::Greeting;
use crate::live::{HEARTBEAT_MS, MAX_SEATS, Status};
use crate::play::history::record::to_json;
use crate::server::address::ClientAddress;
use crate::server::hosted_game::{Feed, HostedGame};
use crate::server::{Server, secret};

/// In bytes. A client sends nothing but its token, and the default buffers would cost 128 kB each.
const LARGEST_MESSAGE: usize = 512;
const MAX_GREETINGS: u32 = 20;
const EVENTS_AT_ONCE: usize = 64;
/// Beyond the limit on watchers, a game has room for this many sockets that may be players'.
const PLAYERS_SOCKETS: usize = 4 * MAX_SEATS as usize;
/// Such a socket must show a seat's token within this time.
const TIME_FOR_GREETING: Duration = Duration::from_secs(2);
/// A socket is asked for a sign of life this many times before it is dropped.
const PINGS_IN_SILENCE: u32 = 3;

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
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, ApiError> {
    let upgrade =
        upgrade.map_err(|rejection| ApiError::new(rejection.status(), rejection.body_text()))?;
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
    let watchers = game.watchers();
    let now = Instant::now();
    let session = Session {
        // Whoever claims more events than there are still gets each new one.
        events_sent: after.min(game.event_count() as u64) as usize,
        signals_seen,
        must_greet_by: (watchers > server.options.watchers).then(|| now + TIME_FOR_GREETING),
        token: None,
        greetings: 0,
        last_status: None,
        heartbeat_at: now,
        heard_at: now,
        server,
        game,
        feed,
    };
    let upgrade = upgrade
        .read_buffer_size(LARGEST_MESSAGE)
        .max_message_size(LARGEST_MESSAGE)
        .max_frame_size(LARGEST_MESSAGE);
    Ok(upgrade.on_upgrade(async move |socket| {
        let tracked = session.server.tasks.token();
        session.serve(socket).await;
        drop((permit, tracked));
    }))
}

/// Why a socket ends.
enum End {
    /// It has closed, broken or stopped reading.
    Gone,
    Closing(u16, &'static str),
}

const DATABASE_IS_DOWN: End = End::Closing(close_code::AGAIN, "the database is down");

/// What a server knows of one socket.
struct Session {
    server: Arc<Server>,
    game: Arc<HostedGame>,
    feed: watch::Receiver<Feed>,
    events_sent: usize,
    /// Of all the signals, whether or not they were for this socket.
    signals_seen: u64,
    /// It counts as present in the feed for as long as it is here.
    token: Option<TokenHash>,
    greetings: u32,
    must_greet_by: Option<Instant>,
    /// Without its times, which alone are no reason to send another.
    last_status: Option<Status>,
    heartbeat_at: Instant,
    heard_at: Instant,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.set_token(None);
        self.game.sockets.fetch_sub(1, Ordering::SeqCst);
    }
}

impl Session {
    async fn serve(mut self, mut socket: WebSocket) {
        self.server.cluster.queue_presence(&self.game);
        self.server.start_automatic_actions(&self.game);
        let end = loop {
            if let Err(end) = self.step(&mut socket).await {
                break end;
            }
        };
        if let End::Closing(code, reason) = end {
            let reason = Utf8Bytes::from_static(reason);
            let _ = self
                .send(
                    &mut socket,
                    vec![Message::Close(Some(CloseFrame { code, reason }))],
                )
                .await;
        }
    }

    /// Sends what there is to send, or else waits for something to happen.
    async fn step(&mut self, socket: &mut WebSocket) -> Result<(), End> {
        let messages = self.outgoing()?;
        if !messages.is_empty() {
            return self.send(socket, messages).await;
        }
        if self.is_seat_lent() {
            return Box::pin(self.take_seat_back()).await;
        }
        tokio::select! {
            _ = self.feed.changed() => {}
            () = sleep_until(self.heartbeat_at) => {}
            received = socket.recv() => {
                let Some(Ok(message)) = received else {
                    return Err(End::Gone);
                };
                self.heard_at = Instant::now();
                if let Message::Text(text) = message {
                    // It is rare, so its state should not add to the size of every socket's task.
                    Box::pin(self.greet(&text)).await?;
                }
            }
        }
        Ok(())
    }

    fn silence(&self) -> Duration {
        self.server.options.silence()
    }

    fn outgoing(&mut self) -> Result<Vec<Message>, End> {
        let now = Instant::now();
        if now > self.heard_at + self.silence() {
            return Err(End::Gone);
        }
        if self.must_greet_by.is_some_and(|deadline| now > deadline) {
            return Err(End::Closing(
                close_code::AGAIN,
                "the game has too many watchers",
            ));
        }
        let is_quiet = now > self.heard_at + self.silence() / PINGS_IN_SILENCE;
        let feed = self.feed.borrow_and_update();
        let unsent = feed.events.get(self.events_sent..).unwrap_or_default();
        if !unsent.is_empty() {
            let events = unsent.iter().take(EVENTS_AT_ONCE).cloned();
            self.events_sent += events.len();
            return Ok(events.map(Message::Text).collect());
        }
        if feed.is_closed || self.server.stopping.is_cancelled() {
            return Err(End::Closing(close_code::AWAY, "connect again"));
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
            token_refused: self.greetings > 0 && you.is_none(),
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
        messages.extend(is_quiet.then(|| Message::Ping(Default::default())));
        Ok(messages)
    }

    async fn send(&self, socket: &mut WebSocket, messages: Vec<Message>) -> Result<(), End> {
        let sending = async {
            for message in messages {
                socket.feed(message).await?;
            }
            socket.flush().await
        };
        match timeout(self.silence(), sending).await {
            Ok(Ok(())) => Ok(()),
            _ => Err(End::Gone),
        }
    }

    /// A token that has no seat is no error, since its seat may just have been taken away.
    async fn greet(&mut self, text: &str) -> Result<(), End> {
        self.greetings += 1;
        let greeting = serde_json::from_str::<Greeting>(text);
        let Some(greeting) = greeting.ok().filter(|_| self.greetings <= MAX_GREETINGS) else {
            return Err(End::Closing(
                close_code::POLICY,
                r#"a socket sends only {"token": "…"}"#,
            ));
        };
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
