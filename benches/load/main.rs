//! Loads `filotto-server` on loopback, beside a bare fan-out. It reads `/proc`, so it needs Linux.
//!
//! `cargo bench --features server --bench load -- [--postgres URL]`

mod crowd;
mod fan_out;
mod process;

use std::process::Command;
use std::time::Duration;

use clap::Parser;

use crowd::Crowd;
use process::Process;

#[derive(Parser)]
struct Options {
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
    println!(
        "| Server | Players | Moves a second | Median | 99th percentile | Peak memory | CPU |"
    );
    println!("|---|---|---|---|---|---|---|");
    for divisor in [10, 1] {
        let mut bare = Command::new(std::env::current_exe()?);
        bare.arg("--fan-out");
        measure("Bare fan-out", bare, &options, divisor)?;

        // The usual temporary folder may be in memory, where a commit costs nothing.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let file = format!("sqlite://{}/games.db", folder.path().display());
        measure("SQLite", server(&file), &options, divisor)?;
        if let Some(url) = &options.postgres {
            measure("PostgreSQL", server(url), &options, divisor)?;
        }
    }
    Ok(())
}

fn server(database: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_filotto-server"));
    command.args(["--port=0", "--database", database]);
    // All the players have one address here.
    command.args([
        "--requests-per-second=1000000",
        "--games-per-hour=1000000",
        "--sockets-per-address=1000000",
    ]);
    command
}

/// Prints one row, for the load divided by `divisor`.
fn measure(name: &str, command: Command, options: &Options, divisor: usize) -> anyhow::Result<()> {
    let players = options.players / divisor;
    let rate = options.moves_per_second / divisor;
    let server = Process::start(command)?;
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
        server.peak_memory()? as f64 / 1e6,
        100.0 * cpu.div_duration_f64(elapsed),
    );
    Ok(())
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}
