//! What a move costs near the end of a game of 10,000 moves, beside one near move 100.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::client::{Game, Sender};
use crate::process::{Process, Scratch};
use crate::{median, milliseconds};

const LONGEST_GAME: usize = 10_000;
/// So many moves are timed in each game, around move 100 in the short one.
const TIMED: usize = 100;
const SHORT_GAME: usize = 150;

pub fn measure(postgres: Option<&str>) -> anyhow::Result<()> {
    println!("| Database | Move 100 | Move 10,000 | Ratio |");
    println!("|---|---|---|---|");
    compare("SQLite", &Scratch::new()?.url())?;
    postgres.map_or(Ok(()), |url| compare("PostgreSQL", url))
}

fn compare(name: &str, database: &str) -> anyhow::Result<()> {
    let server = Process::of_server(database)?;
    let sender = Sender::new(&server.address, "192.0.2.1");
    let play = |game: &Game, number: usize| -> anyhow::Result<Duration> {
        let started = Instant::now();
        sender.play(game, number, number as u64 % 100, number as u64 / 100)?;
        Ok(started.elapsed())
    };
    let game_of = |length: usize| -> anyhow::Result<Game> {
        let clock = json!({"seconds": 3600, "increment": 1});
        let setup = json!({"game": "filotto", "n": 2000, "k": 2, "h": 1000, "clock": clock});
        let game = sender.make_game(&setup, 2)?;
        (1..=length - TIMED).try_for_each(|number| play(&game, number).map(drop))?;
        Ok(game)
    };
    let long = game_of(LONGEST_GAME)?;
    let short = game_of(SHORT_GAME)?;

    // They take turns, so that the machine's moods are the same for both.
    let mut early = Vec::new();
    let mut late = Vec::new();
    for left in (0..TIMED).rev() {
        early.push(play(&short, SHORT_GAME - left)?);
        late.push(play(&long, LONGEST_GAME - left)?);
    }
    let early = median(early);
    let late = median(late);
    println!(
        "| {name} | {:.2} ms | {:.2} ms | {:.2} |",
        milliseconds(early),
        milliseconds(late),
        late.div_duration_f64(early),
    );
    Ok(())
}
