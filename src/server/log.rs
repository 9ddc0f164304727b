//! What the server writes to standard error. No line has a name, a token or a client's address.

use std::io::IsTerminal;

use clap::ValueEnum;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// How a line of the log is written.
#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

pub fn start(level: Level, format: LogFormat) {
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_target(false);
    let lines = match format {
        LogFormat::Text => lines.with_ansi(std::io::stderr().is_terminal()).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    // Other crates' details would repeat queries and messages, and so tokens.
    let filter = Targets::new()
        .with_default(Level::ERROR)
        .with_target("filotto", level);
    tracing_subscriber::registry()
        .with(lines)
        .with(filter)
        .init();
}

/// Says why the program ends.
pub fn fatal(format: LogFormat, error: &anyhow::Error) {
    let mut causes = Vec::from_iter(error.chain().map(ToString::to_string));
    // The database's errors quote their own causes.
    causes.dedup_by(|cause, effect| effect.ends_with(cause.as_str()));
    let why = causes.join(": ");
    match format {
        LogFormat::Text => eprintln!("filotto-server: {why}"),
        LogFormat::Json => tracing::error!("{why}"),
    }
}
