//! `filotto gomocup`: the bot, for a Gomocup manager on standard input and output.

use std::ops::ControlFlow;
use std::process::ExitCode;

use clap::Parser;

use super::{fresh_seed, lines::converse};
use crate::filotto::bot::Level;
use crate::filotto::bot::gomocup::{Brain, Reply};

#[derive(Parser)]
#[command(version)]
pub(super) struct Arguments {
    /// From 1, a beginner, to 4, full strength
    #[arg(long, default_value = "4", value_parser = parse_level)]
    level: Level,
    /// What the choice among equally good moves follows [default: another each time]
    #[arg(long)]
    seed: Option<u64>,
    /// Search at most this many nodes for a move. With a seed, and time enough, the moves repeat
    /// exactly
    #[arg(long)]
    nodes: Option<u64>,
}

fn parse_level(text: &str) -> Result<Level, &'static str> {
    let number = text.parse().ok();
    number
        .and_then(Level::numbered)
        .ok_or("expected 1, 2, 3 or 4")
}

pub(super) fn run(Arguments { level, seed, nodes }: Arguments) -> Result<ExitCode, String> {
    let mut brain = Brain::new(level, seed.unwrap_or_else(fresh_seed), nodes);
    converse(|line| match brain.hear(line) {
        Reply::Nothing => ControlFlow::Continue(String::new()),
        Reply::Line(answer) => ControlFlow::Continue(answer + "\n"),
        Reply::Exit => ControlFlow::Break(String::new()),
    })
}
