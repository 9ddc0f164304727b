//! A server's process, and what it has used.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::Context;
use tempfile::TempDir;

/// The unit of the times in `/proc`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// An SQLite database that is deleted when this is dropped.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> std::io::Result<Self> {
        // The usual temporary folder may be in memory, where a commit costs nothing.
        tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).map(Self)
    }

    pub fn url(&self) -> String {
        format!("sqlite://{}/games.db", self.0.path().display())
    }
}

pub struct Process {
    child: Child,
    pub address: String,
}

impl Process {
    pub fn of_server(database: &str) -> anyhow::Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_filotto-server"));
        command.args(["--port=0", "--trust-proxy", "--database", database]);
        // Thousands of players have one address here.
        command.args([
            "--requests-per-second=1000000",
            "--games-per-hour=1000000",
            "--sockets-per-address=1000000",
        ]);
        Self::start(command)
    }

    pub fn of_fan_out() -> anyhow::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("--fan-out");
        Self::start(command)
    }

    /// Returns once it has said where it listens.
    fn start(mut command: Command) -> anyhow::Result<Self> {
        let mut child = command.stderr(Stdio::piped()).spawn()?;
        let log = child.stderr.take().context("it has no log")?;
        let mut lines = BufReader::new(log).lines().map_while(Result::ok);
        let mut last_line = String::new();
        let address = lines.find_map(|line| {
            last_line = line;
            Some(last_line.split_once("listening on http://")?.1.to_owned())
        });
        let address = address.with_context(|| format!("it has not started: {last_line}"))?;
        let warnings = lines.filter(|line| !line.contains("INFO"));
        std::thread::spawn(move || warnings.for_each(|line| eprintln!("{line}")));
        Ok(Self { child, address })
    }

    fn read(&self, name: &str) -> std::io::Result<String> {
        std::fs::read_to_string(format!("/proc/{}/{name}", self.child.id()))
    }

    pub fn peak_megabytes(&self) -> anyhow::Result<f64> {
        let status = self.read("status")?;
        let mut words = status
            .split_whitespace()
            .skip_while(|&word| word != "VmHWM:");
        let kibibytes: f64 = words.nth(1).context("it has ended")?.parse()?;
        Ok(kibibytes * 1024.0 / 1e6)
    }

    pub fn cpu_time(&self) -> anyhow::Result<Duration> {
        let stat = self.read("stat")?;
        let fields: Vec<&str> = stat.split_whitespace().collect();
        let user_ticks: u32 = fields[13].parse()?;
        let system_ticks: u32 = fields[14].parse()?;
        Ok(CLOCK_TICK * (user_ticks + system_ticks))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
