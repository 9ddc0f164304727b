//! How long a person waits for a bot, alone and while another address keeps 300 tables of bots busy.

use std::time::{Duration, Instant};

use anyhow::Context;
use futures_util::StreamExt;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::client::{Sender, Socket, connect, make_games};
use crate::process::{Process, Scratch};
use crate::{median, milliseconds};

const TABLES: usize = 300;
const REPLIES: usize = 12;
const HEX_MASTER: u8 = 5;
const FILOTTO_MASTER: u8 = 4;

#[derive(Clone, Copy)]
enum Rivals {
    None,
    /// Two bots at Hex, with a watcher, so that they do not rest.
    Watched,
    /// The same with the weakest bots, whose moves cost more to store than to choose.
    Quick,
    /// A person has moved and waits for fifteen bots, so theirs are as urgent as any.
    Awaited,
}

pub fn measure() -> anyhow::Result<()> {
    let hex = json!({"game": "hex", "n": 11});
    let gomoku = json!({"game": "filotto", "n": 15, "k": 2, "h": 5});
    println!("| The person plays | Other tables | Median reply | Slowest | Slowest, to alone |");
    println!("|---|---|---|---|---|");
    for (game, setup, level) in [("Hex", hex, HEX_MASTER), ("Gomoku", gomoku, FILOTTO_MASTER)] {
        let mut alone = None;
        for (name, rivals) in [
            ("None", Rivals::None),
            ("300 of two bots, watched", Rivals::Watched),
            ("300 of two beginners, watched", Rivals::Quick),
            ("300 of a person and 15 bots", Rivals::Awaited),
        ] {
            let replies = time_replies(&setup, level, rivals)?;
            let slowest = *replies.iter().max().context("no reply")?;
            let usual = median(replies);
            println!(
                "| {game} | {name} | {:.0} ms | {:.0} ms | {:.2} |",
                milliseconds(usual),
                milliseconds(slowest),
                slowest.div_duration_f64(*alone.get_or_insert(usual)),
            );
        }
    }
    Ok(())
}

fn time_replies(setup: &Value, level: u8, rivals: Rivals) -> anyhow::Result<Vec<Duration>> {
    let database = Scratch::new()?;
    let server = Process::of_server(&database.url())?;
    let runtime = Runtime::new()?;
    start_rivals(&server.address, rivals, &runtime)?;

    // Each reply is the first of its game, so that no game ends early.
    let person = Sender::new(&server.address, "192.0.2.2");
    let time_reply = |index| {
        let game = person.make_game(setup, 1)?;
        person.add_bots(&game, 1, level)?;
        let socket = runtime.block_on(connect(&server.address, &game.id, &game.tokens[0]))?;
        let started = Instant::now();
        person.play(&game, 1, 2 + index % 6, 4 + index / 6)?;
        runtime.block_on(await_reply(socket))?;
        Ok(started.elapsed())
    };
    (0..REPLIES as u64).map(time_reply).collect()
}

fn start_rivals(address: &str, rivals: Rivals, runtime: &Runtime) -> anyhow::Result<()> {
    let make = |sender: &Sender| match rivals {
        Rivals::Awaited => {
            let setup = json!({"game": "filotto", "n": 1000, "k": 16, "h": 5});
            let game = sender.make_game(&setup, 1)?;
            sender.add_bots(&game, 15, FILOTTO_MASTER)?;
            sender.play(&game, 1, 500, 500)?;
            Ok(game)
        }
        Rivals::Quick => {
            let setup = json!({"game": "filotto", "n": 100_000, "k": 2, "h": 1000});
            let game = sender.make_game(&setup, 0)?;
            sender.add_bots(&game, 2, 1)?;
            Ok(game)
        }
        Rivals::None | Rivals::Watched => {
            let game = sender.make_game(&json!({"game": "hex", "n": 19}), 0)?;
            sender.add_bots(&game, 2, HEX_MASTER)?;
            Ok(game)
        }
    };
    let count = if let Rivals::None = rivals { 0 } else { TABLES };
    for game in make_games(address, count, make)? {
        let socket = runtime.block_on(connect(address, &game.id, ""))?;
        runtime.spawn(socket.count());
    }
    Ok(())
}

async fn await_reply(mut socket: Socket) -> anyhow::Result<()> {
    loop {
        let message = socket.next().await.context("the socket has closed")??;
        let event: Value = serde_json::from_slice(&message.into_data()).unwrap_or_default();
        if event["type"] == "move" && event["player"] == 2 {
            return Ok(());
        }
    }
}
