//! Loads `filotto-server` on loopback, beside a bare fan-out. It reads `/proc`, so it needs Linux.
//!
//! `cargo bench --features server --bench load -- [--postgres URL] [PART…]`

mod bots;
mod client;
mod crowd;
mod fan_out;
mod idle_games;
mod long_games;
mod process;
mod room;

use std::time::Duration;

use clap::{Parser, ValueEnum};

use crowd::Crowd;
use process::{Process, Scratch};

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Players,
    Bots,
    LongGames,
    IdleGames,
    Room,
}

#[derive(Parser)]
struct Options {
    #[arg(default_values = ["players", "bots", "long-games", "idle-games", "room"])]
    parts: Vec<Part>,
    /// In games of four
    #[arg(long, default_value_t = 10_000)]
    players: usize,
    #[arg(long, default_value_t = 500)]
    moves_per_second: usize,
    #[arg(long, default_value_t = 30)]
    seconds: usize,
    /// A scratch database on this machine, to measure as well
    #[arg(long, value_name = "URL")]
    postgres: Option<String>,
    /// Be the bare fan-out
    #[arg(long, hide = true)]
    fan_out: bool,
    /// Cargo passes it
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    if options.fan_out {
        return fan_out::serve();
    }
    for part in &options.parts {
        match part {
            Part::Players => measure_players(&options)?,
            Part::Bots => bots::measure()?,
            Part::LongGames => long_games::measure(options.postgres.as_deref())?,
            Part::IdleGames => idle_games::measure()?,
            Part::Room => room::measure(options.postgres.as_deref())?,
        }
        println!();
    }
    Ok(())
}

fn measure_players(options: &Options) -> anyhow::Result<()> {
    println!(
        "| Server | Players | Moves a second | Median | 99th percentile | Peak memory | CPU |"
    );
    println!("|---|---|---|---|---|---|---|");
    for divisor in [10, 1] {
        measure("Bare fan-out", Process::of_fan_out()?, options, divisor)?;
        let sqlite = Scratch::new()?;
        measure(
            "SQLite",
            Process::of_server(&sqlite.url())?,
            options,
            divisor,
        )?;
        if let Some(url) = &options.postgres {
            measure("PostgreSQL", Process::of_server(url)?, options, divisor)?;
        }
    }
    Ok(())
}

/// Prints one row, for the load divided by `divisor`.
fn measure(name: &str, server: Process, options: &Options, divisor: usize) -> anyhow::Result<()> {
    let players = options.players / divisor;
    let rate = options.moves_per_second / divisor;
    let crowd = Crowd::gather(&server.address, players)?;

    let cpu_before = server.cpu_time()?;
    let started = std::time::Instant::now();
    let mut delays = crowd.play(rate * options.seconds, rate)?;
    let elapsed = started.elapsed();
    let cpu = server.cpu_time()? - cpu_before;

    delays.sort_unstable();
    let percentile = |percent: usize| milliseconds(delays[delays.len() * percent / 100]);
    println!(
        "| {name} | {players} | {:.0} | {:.1} ms | {:.1} ms | {:.0} MB | {:.1}% |",
        delays.len() as f64 / elapsed.as_secs_f64(),
        percentile(50),
        percentile(99),
        server.peak_megabytes()?,
        100.0 * cpu.div_duration_f64(elapsed),
    );
    Ok(())
}

fn median(mut durations: Vec<Duration>) -> Duration {
    durations.sort_unstable();
    durations[durations.len() / 2]
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}
