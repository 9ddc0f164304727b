//! Players in games of four, each with a socket. They check that every move comes once, in order.

use std::sync::mpsc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use futures_util::StreamExt;
use serde::Deserialize;
use serde_json::json;
use tokio::runtime::Runtime;

use crate::client::{Game, LONGEST_WAIT, SENDERS, Socket, connect, make_games, on_each_sender};

const SEATS: usize = 4;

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

impl Crowd {
    pub fn gather(address: &str, players: usize) -> anyhow::Result<Self> {
        let setup = json!({"game": "filotto", "n": 1000, "k": SEATS, "h": 4});
        let games = make_games(address, players / SEATS, |sender| {
            sender.make_game(&setup, SEATS)
        })?;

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
                sender.play(game, index + 1, index as u64, 0)?;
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

async fn listen(mut socket: Socket, game: usize, report: mpsc::Sender<Delivery>) {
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
