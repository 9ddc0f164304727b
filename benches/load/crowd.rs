//! Players in games of four, each with a socket. They check that every move comes once, in order.

use std::sync::mpsc;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::runtime::Runtime;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

const SEATS: usize = 4;
/// Each sends the requests of its own games, one at a time, on one connection.
const SENDERS: usize = 50;
/// After this long, a request or a delivery counts as lost.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

struct Game {
    id: String,
    tokens: Vec<String>,
}

/// A move has reached one socket.
struct Delivery {
    game: usize,
    /// Among the game's moves, from 0.
    index: usize,
    is_in_order: bool,
    at: Instant,
}

pub struct Crowd {
    address: String,
    games: Vec<Game>,
    deliveries: mpsc::Receiver<Delivery>,
    /// It reads the sockets.
    _runtime: Runtime,
}

struct Sender<'a> {
    agent: ureq::Agent,
    address: &'a str,
}

impl Sender<'_> {
    fn post(&self, route: &str, token: &str, body: Value) -> anyhow::Result<Value> {
        let url = format!("http://{}/api/games{route}", self.address);
        let request = self
            .agent
            .post(url)
            .header("authorization", format!("Bearer {token}"));
        let answer = request.send(body.to_string())?.body_mut().read_to_vec()?;
        Ok(serde_json::from_slice(&answer)?)
    }

    fn make_game(&self) -> anyhow::Result<Game> {
        let text = |value: &Value| value.as_str().map(String::from).context("a bad answer");
        let setup = json!({"game": "filotto", "n": 1000, "k": SEATS, "h": 4});
        let id = text(&self.post("", "", setup)?["id"])?;
        let join =
            |_| text(&self.post(&format!("/{id}/seats"), "", json!({"name": "Ada"}))?["token"]);
        let tokens = (0..SEATS).map(join).collect::<Result<_, _>>()?;
        Ok(Game { id, tokens })
    }
}

/// Runs `work` on each sender's thread, with the sender's number.
fn on_each_sender<T: Send>(
    address: &str,
    work: impl Fn(&Sender, usize) -> anyhow::Result<T> + Sync,
) -> anyhow::Result<Vec<T>> {
    let run = |number| {
        let config = ureq::Agent::config_builder().proxy(None);
        let agent = config
            .timeout_global(Some(LONGEST_WAIT))
            .build()
            .new_agent();
        work(&Sender { agent, address }, number)
    };
    scope(|scope| {
        let spawn = |number| scope.spawn(move || run(number));
        let threads: Vec<_> = (0..SENDERS).map(spawn).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap())
            .collect()
    })
}

impl Crowd {
    pub fn gather(address: &str, players: usize) -> anyhow::Result<Self> {
        let game_count = players / SEATS;
        let made = on_each_sender(address, |sender, number| {
            let own_games = (number..game_count).step_by(SENDERS);
            own_games
                .map(|_| sender.make_game())
                .collect::<Result<Vec<_>, _>>()
        })?;
        let games: Vec<Game> = made.into_iter().flatten().collect();

        let runtime = Runtime::new()?;
        let (report, deliveries) = mpsc::channel();
        for (index, game) in games.iter().enumerate() {
            for token in &game.tokens {
                let socket = runtime.block_on(connect(address, &game.id, token))?;
                runtime.spawn(listen(socket, index, report.clone()));
            }
        }
        Ok(Self {
            address: address.into(),
            games,
            deliveries,
            _runtime: runtime,
        })
    }

    /// The games move in turn. Returns the time from when each move was due to its last delivery,
    /// so a server that falls behind is charged for that.
    pub fn play(&self, moves: usize, per_second: usize) -> anyhow::Result<Vec<Duration>> {
        let games = &self.games;
        let game_count = games.len();
        let start = Instant::now() + Duration::from_millis(50);
        let due = |slot: usize| start + Duration::from_secs_f64(slot as f64 / per_second as f64);
        on_each_sender(&self.address, |sender, number| {
            for slot in (0..moves).filter(|slot| slot % game_count % SENDERS == number) {
                let game = &games[slot % game_count];
                let index = slot / game_count;
                sleep(due(slot).saturating_duration_since(Instant::now()));
                let body = json!({"number": index + 1, "x": index, "y": 0});
                sender.post(
                    &format!("/{}/moves", game.id),
                    &game.tokens[index % SEATS],
                    body,
                )?;
            }
            Ok(())
        })?;

        let mut delays = vec![Duration::ZERO; moves];
        for _ in 0..moves * SEATS {
            let delivery = self.deliveries.recv_timeout(LONGEST_WAIT);
            let delivery = delivery.context("a move was lost")?;
            ensure!(delivery.is_in_order, "a move came out of order, or twice");
            let slot = delivery.index * game_count + delivery.game;
            delays[slot] = delays[slot].max(delivery.at - due(slot));
        }
        Ok(delays)
    }
}

async fn connect(
    address: &str,
    id: &str,
    token: &str,
) -> anyhow::Result<WebSocketStream<TcpStream>> {
    let url = format!("ws://{address}/api/games/{id}/events");
    let stream = TcpStream::connect(address).await?;
    let config = WebSocketConfig::default().read_buffer_size(1024);
    let (mut socket, _) = client_async_with_config(url, stream, Some(config)).await?;
    socket
        .send(Message::text(json!({ "token": token }).to_string()))
        .await?;
    Ok(socket)
}

async fn listen(
    mut socket: WebSocketStream<TcpStream>,
    game: usize,
    report: mpsc::Sender<Delivery>,
) {
    /// Only a move has an `x`, which is its index.
    #[derive(Deserialize)]
    struct Heard {
        x: Option<usize>,
    }
    let mut expected = 0;
    while let Some(Ok(message)) = socket.next().await {
        if let Ok(Heard { x: Some(index) }) = serde_json::from_slice(&message.into_data()) {
            let _ = report.send(Delivery {
                game,
                index,
                is_in_order: index == expected,
                at: Instant::now(),
            });
            expected += 1;
        }
    }
}
