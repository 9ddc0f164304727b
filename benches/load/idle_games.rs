//! The memory for 50,000 games in which a week's clock runs.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::client::make_games;
use crate::milliseconds;
use crate::process::{Process, Scratch};

const GAMES: usize = 50_000;
/// Long enough for all that a server does unasked.
const WATCHING_TIME: Duration = Duration::from_secs(15);

pub fn measure() -> anyhow::Result<()> {
    let database = Scratch::new()?;
    let clock = json!({"seconds": 7 * 24 * 3600});
    let setup = json!({"game": "filotto", "n": 15, "k": 2, "h": 5, "clock": clock});
    let server = Process::of_server(&database.url())?;
    make_games(&server.address, GAMES, |sender| {
        let game = sender.make_game(&setup, 2)?;
        sender.play(&game, 1, 7, 7)?;
        Ok(game)
    })?;
    let while_made = server.peak_megabytes()?;
    drop(server);

    let started = Instant::now();
    let server = Process::of_server(&database.url())?;
    let start_up = milliseconds(started.elapsed());
    std::thread::sleep(WATCHING_TIME);
    let after_restart = server.peak_megabytes()?;
    println!("| Idle games | Peak memory as they are made | After a restart | Start-up |");
    println!("|---|---|---|---|");
    println!("| {GAMES} | {while_made:.0} MB | {after_restart:.0} MB | {start_up:.0} ms |");
    Ok(())
}
