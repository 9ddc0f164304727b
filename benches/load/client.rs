//! The server's interface, as a visitor uses it.

use std::thread::scope;
use std::time::Duration;

use anyhow::Context;
use futures_util::SinkExt;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

/// Each sends the requests of its own games, one at a time, on one connection.
pub const SENDERS: usize = 50;
/// After this long, a request or a delivery counts as lost.
pub const LONGEST_WAIT: Duration = Duration::from_secs(20);

pub type Socket = WebSocketStream<TcpStream>;

pub struct Game {
    pub id: String,
    host: String,
    /// Its people's, who have the first seats.
    pub tokens: Vec<String>,
}

pub struct Sender<'a> {
    agent: ureq::Agent,
    address: &'a str,
    /// The address that the server takes it to have.
    visitor: &'a str,
}

impl<'a> Sender<'a> {
    pub fn new(address: &'a str, visitor: &'a str) -> Self {
        let config = ureq::Agent::config_builder().proxy(None);
        let config = config.timeout_global(Some(LONGEST_WAIT)).build();
        Self {
            agent: config.new_agent(),
            address,
            visitor,
        }
    }

    fn post(&self, route: &str, token: &str, body: &Value) -> anyhow::Result<Value> {
        self.post_to(&format!("games{route}"), token, body)
    }

    /// The path follows `/api/`.
    pub fn post_to(&self, path: &str, token: &str, body: &Value) -> anyhow::Result<Value> {
        let url = format!("http://{}/api/{path}", self.address);
        let request = self
            .agent
            .post(url)
            .header("authorization", format!("Bearer {token}"))
            .header("x-forwarded-for", self.visitor);
        let answer = request.send(body.to_string())?.body_mut().read_to_vec()?;
        Ok(serde_json::from_slice(&answer)?)
    }

    pub fn make_game(&self, setup: &Value, people: usize) -> anyhow::Result<Game> {
        let created = self.post("", "", setup)?;
        let id = text(&created["id"])?;
        let seats = format!("/{id}/seats");
        let join = |_| text(&self.post(&seats, "", &json!({"name": "Ada"}))?["token"]);
        Ok(Game {
            tokens: (0..people).map(join).collect::<Result<_, _>>()?,
            host: text(&created["host_token"])?,
            id,
        })
    }

    pub fn add_bots(&self, game: &Game, count: usize, level: u8) -> anyhow::Result<()> {
        let route = format!("/{}/bots", game.id);
        let body = json!({ "level": level });
        (0..count).try_for_each(|_| self.post(&route, &game.host, &body).map(drop))
    }

    /// The people take turns, or the only one makes all the moves that are sent.
    pub fn play(&self, game: &Game, number: usize, x: u64, y: u64) -> anyhow::Result<()> {
        let token = &game.tokens[(number - 1) % game.tokens.len()];
        let body = json!({"number": number, "x": x, "y": y});
        self.post(&format!("/{}/moves", game.id), token, &body)?;
        Ok(())
    }
}

pub fn text(value: &Value) -> anyhow::Result<String> {
    value.as_str().map(String::from).context("a bad answer")
}

/// Runs `work` on each sender's thread, with the sender's number. They all have one address.
pub fn on_each_sender<T: Send>(
    address: &str,
    work: impl Fn(&Sender, usize) -> anyhow::Result<T> + Sync,
) -> anyhow::Result<Vec<T>> {
    let run = |number| work(&Sender::new(address, "192.0.2.1"), number);
    scope(|scope| {
        let spawn = |number| scope.spawn(move || run(number));
        let threads: Vec<_> = (0..SENDERS).map(spawn).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap())
            .collect()
    })
}

pub fn make_games(
    address: &str,
    count: usize,
    make: impl Fn(&Sender) -> anyhow::Result<Game> + Sync,
) -> anyhow::Result<Vec<Game>> {
    let made = on_each_sender(address, |sender, number| {
        let own_games = (number..count).step_by(SENDERS);
        own_games
            .map(|_| make(sender))
            .collect::<Result<Vec<_>, _>>()
    })?;
    Ok(made.into_iter().flatten().collect())
}

/// With an empty token, it only watches.
pub async fn connect(address: &str, id: &str, token: &str) -> anyhow::Result<Socket> {
    connect_to(address, &format!("games/{id}/events"), token).await
}

/// The path follows `/api/`.
pub async fn connect_to(address: &str, path: &str, token: &str) -> anyhow::Result<Socket> {
    let url = format!("ws://{address}/api/{path}");
    let stream = TcpStream::connect(address).await?;
    let config = WebSocketConfig::default().read_buffer_size(1024);
    let (mut socket, _) = client_async_with_config(url, stream, Some(config)).await?;
    socket
        .send(Message::text(json!({ "token": token }).to_string()))
        .await?;
    Ok(socket)
}
