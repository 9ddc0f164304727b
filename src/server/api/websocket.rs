//! What the sockets of games and of rooms have in common.

use std::time::Duration;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code};
use futures_util::SinkExt;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, timeout};

use super::ApiError;

/// In bytes. A client sends nothing but its tokens, and the default buffers would cost 128 kB each.
const LARGEST_MESSAGE: usize = 512;
const MAX_GREETINGS: u32 = 20;
/// A socket is asked for a sign of life this many times before it is dropped.
const PINGS_IN_SILENCE: u32 = 3;

/// Why a socket ends.
pub enum End {
    /// It has closed, broken or stopped reading.
    Gone,
    Closing(u16, &'static str),
}

pub const DATABASE_IS_DOWN: End = End::Closing(close_code::AGAIN, "the database is down");
pub const CONNECT_AGAIN: End = End::Closing(close_code::AWAY, "connect again");

pub type Upgrade = Result<WebSocketUpgrade, WebSocketUpgradeRejection>;

pub fn accept(upgrade: Upgrade) -> Result<WebSocketUpgrade, ApiError> {
    let upgrade =
        upgrade.map_err(|rejection| ApiError::new(rejection.status(), rejection.body_text()))?;
    Ok(upgrade
        .read_buffer_size(LARGEST_MESSAGE)
        .max_message_size(LARGEST_MESSAGE)
        .max_frame_size(LARGEST_MESSAGE))
}

/// The other end of a socket.
pub struct Peer {
    socket: WebSocket,
    /// It may take this long to read or to answer.
    silence: Duration,
    heard_at: Instant,
    greetings: u32,
}

impl Peer {
    pub fn new(socket: WebSocket, silence: Duration) -> Self {
        Self {
            socket,
            silence,
            heard_at: Instant::now(),
            greetings: 0,
        }
    }

    pub fn has_greeted(&self) -> bool {
        self.greetings > 0
    }

    /// Waits for a message, which is a greeting or else only a sign of life.
    pub async fn receive<Greeting: DeserializeOwned>(&mut self) -> Result<Option<Greeting>, End> {
        let Some(Ok(message)) = self.socket.recv().await else {
            return Err(End::Gone);
        };
        self.heard_at = Instant::now();
        let Message::Text(text) = message else {
            return Ok(None);
        };
        self.greetings += 1;
        match serde_json::from_str(&text) {
            Ok(greeting) if self.greetings <= MAX_GREETINGS => Ok(Some(greeting)),
            _ => Err(End::Closing(
                close_code::POLICY,
                r#"a socket sends only {"token": "…"}"#,
            )),
        }
    }

    pub fn expect_alive(&self) -> Result<(), End> {
        if self.heard_at.elapsed() > self.silence {
            return Err(End::Gone);
        }
        Ok(())
    }

    /// It goes with a heartbeat, if the peer has been quiet.
    pub fn ping(&self) -> Option<Message> {
        let is_quiet = self.heard_at.elapsed() > self.silence / PINGS_IN_SILENCE;
        is_quiet.then(|| Message::Ping(Default::default()))
    }

    pub async fn send(&mut self, messages: Vec<Message>) -> Result<(), End> {
        let sending = async {
            for message in messages {
                self.socket.feed(message).await?;
            }
            self.socket.flush().await
        };
        match timeout(self.silence, sending).await {
            Ok(Ok(())) => Ok(()),
            _ => Err(End::Gone),
        }
    }

    pub async fn close(mut self, end: End) {
        if let End::Closing(code, reason) = end {
            let reason = Utf8Bytes::from_static(reason);
            let _ = self
                .send(vec![Message::Close(Some(CloseFrame { code, reason }))])
                .await;
        }
    }
}
