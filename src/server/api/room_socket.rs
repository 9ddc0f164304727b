//! The socket on which a room goes out whenever it changes, and its boards if they are wanted.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, Utf8Bytes, close_code};
use axum::response::Response;
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use serde::Deserialize;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::extract::{NamedRoom, Query};
use super::limits::WAIT_FOR_A_SOCKET;
use super::websocket::{self, CONNECT_AGAIN, DATABASE_IS_DOWN, End, Peer, Upgrade};
use super::{ApiError, Shared};
use crate::live::HEARTBEAT_MS;
use crate::live::referee::TokenHash;
use crate::play::history::record::to_json;
use crate::room::MAX_MEMBERS;
use crate::room::description::Status;
use crate::room::request::Greeting;
use crate::server::address::ClientAddress;
use crate::server::failure::Failure;
use crate::server::hosted_game::{Feed, HostedGame};
use crate::server::rooms::{HostedRoom, RoomFeed};
use crate::server::{Server, secret};

/// Beyond the limit on watchers, a room has space for this many sockets.
const MEMBERS_SOCKETS: usize = 2 * MAX_MEMBERS;
/// A socket gets descriptions no faster than this, since a whole class may share one network.
const BYTES_PER_MS: u64 = 100;
const ROOM_IS_GONE: End = End::Closing(close_code::AWAY, "there is no such room");

#[derive(Deserialize)]
pub struct EventsQuery {
    #[serde(default)]
    boards: bool,
}

pub async fn open(
    State(server): Shared,
    Extension(client): Extension<ClientAddress>,
    NamedRoom(room): NamedRoom,
    Query(query): Query<EventsQuery>,
    upgrade: Upgrade,
) -> Result<Response, ApiError> {
    let upgrade = websocket::accept(upgrade)?;
    let permit = server.limits.admit_socket(client)?;
    if room.sockets() >= server.options.watchers.saturating_add(MEMBERS_SOCKETS) {
        return Err(ApiError::too_many(
            "the room has too many sockets",
            WAIT_FOR_A_SOCKET,
        ));
    }
    if query.boards {
        let boards = room.feed.borrow().boards.len();
        server.limits.admit_requests(client, boards)?;
    }
    // While a room has sockets, it is kept up to date.
    if room.sockets() == 0 {
        drop(server.refresh_room(&room).await?);
    }
    let session = Session {
        feed: room.feed.subscribe(),
        tokens: Vec::new(),
        boards: query.boards.then(HashMap::new),
        last_status: None,
        last_description: Utf8Bytes::default(),
        next_description_at: Instant::now(),
        heartbeat_at: Instant::now(),
        server,
        room,
    };
    session.server.follow_room(&session.room);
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
    room: Arc<HostedRoom>,
    feed: watch::Receiver<RoomFeed>,
    tokens: Vec<TokenHash>,
    /// By their games' ids, if it wants them. A game that is gone has none.
    boards: Option<HashMap<String, Option<Board>>>,
    last_status: Option<Status>,
    last_description: Utf8Bytes,
    next_description_at: Instant,
    heartbeat_at: Instant,
}

/// A game whose events a socket gets.
struct Board {
    game: Arc<HostedGame>,
    feed: watch::Receiver<Feed>,
    edition: u32,
    events_sent: usize,
}

impl Session {
    async fn serve(mut self, mut peer: Peer) {
        let end = loop {
            if let Err(end) = self.step(&mut peer).await {
                break end;
            }
        };
        peer.close(end).await;
    }

    /// Sends what there is to send, and then waits for something to happen.
    async fn step(&mut self, peer: &mut Peer) -> Result<(), End> {
        peer.expect_alive()?;
        let (messages, wake_at) = self.news_of_room(peer)?;
        peer.send(messages).await?;
        self.follow_boards().await?;
        let boards = self
            .boards
            .iter_mut()
            .flat_map(HashMap::values_mut)
            .flatten();
        let mut boards = Vec::from_iter(boards);
        peer.send(boards.iter_mut().filter_map(|board| board.news()).collect())
            .await?;

        let mut moves =
            FuturesUnordered::from_iter(boards.into_iter().map(|board| board.feed.changed()));
        let greeting = tokio::select! {
            () = self.server.stopping.cancelled() => return Err(CONNECT_AGAIN),
            _ = self.feed.changed() => None,
            Some(_) = moves.next() => None,
            () = sleep_until(wake_at) => None,
            received = peer.receive() => received?,
        };
        drop(moves);
        if let Some(greeting) = greeting {
            Box::pin(self.greet(greeting)).await?;
        }
        Ok(())
    }

    /// With the time at which there will be more.
    fn news_of_room(&mut self, peer: &Peer) -> Result<(Vec<Message>, Instant), End> {
        let now = Instant::now();
        let feed = self.feed.borrow_and_update();
        if feed.is_gone {
            return Err(ROOM_IS_GONE);
        }
        let mut messages = Vec::new();
        let status = Status {
            greeted: peer.has_greeted(),
            ..feed.status_for(&self.tokens)
        };
        if now >= self.heartbeat_at || self.last_status.as_ref() != Some(&status) {
            messages.push(Message::text(to_json(&status)));
            messages.extend(peer.ping());
            self.last_status = Some(status);
            self.heartbeat_at = now + Duration::from_millis(HEARTBEAT_MS);
            let own = self
                .tokens
                .iter()
                .filter(|token| feed.holder_of(token).is_some());
            own.for_each(|token| self.server.sightings.note(token));
        }
        if feed.description != self.last_description {
            if now < self.next_description_at {
                return Ok((messages, self.next_description_at.min(self.heartbeat_at)));
            }
            messages.push(Message::Text(feed.description.clone()));
            self.last_description = feed.description.clone();
            self.next_description_at =
                now + Duration::from_millis(feed.description.len() as u64 / BYTES_PER_MS);
        }
        Ok((messages, self.heartbeat_at))
    }

    /// It waits for the description, since a page drops the boards which that does not name.
    async fn follow_boards(&mut self) -> Result<(), End> {
        let Some(boards) = &mut self.boards else {
            return Ok(());
        };
        let wanted = match &*self.feed.borrow() {
            feed if feed.description == self.last_description => feed.boards.clone(),
            _ => return Ok(()),
        };
        boards.retain(|id, _| wanted.contains(id));
        for id in wanted {
            if let Entry::Vacant(entry) = boards.entry(id) {
                let board = match self.server.game(entry.key()).await {
                    Err(Failure::Unavailable) => return Err(DATABASE_IS_DOWN),
                    found => found.ok().map(Board::new),
                };
                entry.insert(board);
            }
        }
        Ok(())
    }

    async fn greet(&mut self, Greeting { token, host_token }: Greeting) -> Result<(), End> {
        let shown = token.iter().chain(&host_token);
        self.tokens = shown.map(|token| secret::hash(token)).collect();
        let status = self.feed.borrow().status_for(&self.tokens);
        // A token may be from a change that this server has not heard of yet.
        if status.you.is_some() != token.is_some() || status.host != host_token.is_some() {
            let read = self.server.refresh_room(&self.room).await;
            if let Err(Failure::Unavailable) = read {
                return Err(DATABASE_IS_DOWN);
            }
        }
        self.last_status = None;
        Ok(())
    }
}

impl Board {
    fn new(game: Arc<HostedGame>) -> Self {
        Self {
            feed: game.feed.subscribe(),
            game,
            edition: 0,
            events_sent: 0,
        }
    }

    fn news(&mut self) -> Option<Message> {
        let feed = self.feed.borrow_and_update();
        if feed.edition != self.edition {
            self.edition = feed.edition;
            self.events_sent = 0;
        }
        let after = std::mem::replace(&mut self.events_sent, feed.events.len());
        let unsent = feed
            .events
            .get(after..)
            .filter(|unsent| !unsent.is_empty())?;
        // The events are JSON already.
        let events = Vec::from_iter(unsent.iter().map(Utf8Bytes::as_str)).join(",");
        let game = &self.game.id;
        Some(Message::text(format!(
            r#"{{"type":"board","game":"{game}","after":{after},"events":[{events}]}}"#
        )))
    }
}
