//! The command line.

use std::net::{IpAddr, SocketAddr};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, Subcommand};

use super::admin::AdminTask;
use super::log::LogFormat;
use super::secret;
use crate::live::referee::TokenHash;

const DAY: u32 = 24 * 3600;
const SHORTEST_KEY: usize = 12;

/// Serves Filotto's pages, and live games on them.
#[derive(Parser)]
#[command(name = "filotto-server", version)]
pub struct Options {
    #[command(subcommand)]
    pub task: Option<Task>,
    /// 0 takes any free port
    #[arg(long, default_value_t = 8080)]
    pub port: u16,
    /// 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    pub address: IpAddr,
    /// A folder of built pages [default: those that are built in, or else dist]
    #[arg(long, value_name = "FOLDER")]
    pub site: Option<PathBuf>,
    /// sqlite://FILE, or postgres://…, which several servers can share
    #[arg(
        long,
        global = true,
        default_value = "sqlite://games.db",
        env = "FILOTTO_DATABASE",
        hide_env_values = true
    )]
    pub database: String,
    /// Where other people find the pages. Invitations use it
    #[arg(long, value_name = "URL", value_parser = folder_url)]
    pub public_url: Option<String>,
    /// Take a client's address from the last entry of X-Forwarded-For, which your proxy must set
    #[arg(long)]
    pub trust_proxy: bool,
    /// Only those who have this key can make games and rooms. It has 12 or more letters, digits, - and _
    #[arg(long, env = "FILOTTO_KEY", hide_env_values = true, value_parser = key_hash)]
    pub key: Option<TokenHash>,
    /// error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub log: tracing::Level,
    /// JSON has one object a line
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,
    /// Serve metrics for Prometheus on an address of their own, such as 127.0.0.1:9180
    #[arg(long, value_name = "ADDRESS:PORT")]
    pub metrics: Option<SocketAddr>,

    /// The most bots that think at once [default: all cores but one]
    #[arg(long, value_name = "COUNT", help_heading = "Limits")]
    pub bot_threads: Option<NonZeroUsize>,
    /// For one address. Ten seconds' worth may come at once
    #[arg(
        long,
        value_name = "COUNT",
        default_value = "600",
        help_heading = "Limits"
    )]
    pub requests_per_second: NonZeroU32,
    /// For one address. They may all come at once
    #[arg(
        long,
        value_name = "COUNT",
        default_value = "6000",
        help_heading = "Limits"
    )]
    pub games_per_hour: NonZeroU32,
    /// WebSockets, and as many other connections
    #[arg(
        long,
        value_name = "COUNT",
        default_value_t = 12_000,
        help_heading = "Limits"
    )]
    pub sockets_per_address: usize,
    /// For one game on this server, besides its players
    #[arg(
        long,
        value_name = "COUNT",
        default_value_t = 500,
        help_heading = "Limits"
    )]
    pub watchers: usize,
    /// Games that are not over
    #[arg(
        long,
        value_name = "COUNT",
        default_value_t = 100_000,
        help_heading = "Limits"
    )]
    pub open_games: u64,
    /// Rooms in all
    #[arg(
        long,
        value_name = "COUNT",
        default_value_t = 100_000,
        help_heading = "Limits"
    )]
    pub rooms: u64,

    /// How long a turn must last before a bot can stand in, at a table that is played now
    #[arg(
        long,
        value_name = "SECONDS",
        default_value_t = 60,
        help_heading = "Times"
    )]
    patience: u32,
    /// How long a turn with no clock must last before the others can claim the game
    #[arg(long, value_name = "SECONDS", default_value_t = 7 * DAY, help_heading = "Times")]
    claim_after: u32,
    /// How long after they were last seen a room's member is still seated in a round
    #[arg(long, value_name = "SECONDS", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..), help_heading = "Times")]
    presence: u32,
    /// How long a connection may go without reading before it is dropped
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u32).range(3..), help_heading = "Times")]
    silence: u32,
    /// How long a table that has not started is kept after its last event
    #[arg(long, value_name = "SECONDS", default_value_t = 7 * DAY, help_heading = "Times")]
    pub keep_waiting: u32,
    /// How long an unfinished game, or a room that has had no game, is kept after its last event
    #[arg(long, value_name = "SECONDS", default_value_t = 90 * DAY, help_heading = "Times")]
    pub keep_playing: u32,
    /// How long a finished game is kept after its last event [default: for ever]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Times")]
    keep_finished: Option<u32>,
}

/// What it does instead of serving.
#[derive(Subcommand)]
pub enum Task {
    /// Copies the SQLite database to a file, even while a server is using it
    Backup { file: PathBuf },
    /// Puts a backup in place of the SQLite database, which is kept under another name
    Restore { file: PathBuf },
    /// Lists, exports or deletes games, even while servers are using the database
    #[command(subcommand)]
    Games(AdminTask),
    /// The same for rooms
    #[command(subcommand)]
    Rooms(AdminTask),
}

impl Options {
    pub fn patience_ms(&self) -> u64 {
        u64::from(self.patience) * 1000
    }

    pub fn claim_after_ms(&self) -> u64 {
        u64::from(self.claim_after) * 1000
    }

    pub fn keep_finished(&self) -> Option<Duration> {
        let seconds = self.keep_finished?;
        Some(Duration::from_secs(seconds.into()))
    }

    pub fn presence(&self) -> Duration {
        Duration::from_secs(self.presence.into())
    }

    pub fn silence(&self) -> Duration {
        Duration::from_secs(self.silence.into())
    }
}

/// It ends in a slash, so that a page's name can follow.
fn folder_url(text: &str) -> Result<String, &'static str> {
    let is_web = text.starts_with("http://") || text.starts_with("https://");
    if !is_web || text.contains(['?', '#']) {
        return Err("expected an address such as https://example.org/filotto/");
    }
    Ok(format!("{}/", text.trim_end_matches('/')))
}

/// A key must be hard to guess, and pass through a header as it is.
fn key_hash(key: &str) -> Result<TokenHash, String> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    if key.len() < SHORTEST_KEY || !key.chars().all(is_plain) {
        return Err(format!(
            "expected {SHORTEST_KEY} or more letters, digits, - and _"
        ));
    }
    Ok(secret::hash(key))
}
