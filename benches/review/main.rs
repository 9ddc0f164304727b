//! Measures the review: whether its chances come true, and whether it finds a planted losing move.

mod calibration;
mod planted;
mod play;
mod slips;

use clap::{Parser, Subcommand};

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    kind: Kind,
    /// Cargo passes this
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Kind {
    /// Reviews games of self-play, and counts how often each chance came true
    Calibration(calibration::Arguments),
    /// Plants a losing move in level gomoku positions, and counts how often the review names it
    Planted(planted::Arguments),
    /// Plants a missed win, a missed block or a gift in a group's game, and counts the same
    Slips(slips::Arguments),
}

fn main() {
    match Arguments::parse().kind {
        Kind::Calibration(arguments) => calibration::run(&arguments),
        Kind::Planted(arguments) => planted::run(&arguments),
        Kind::Slips(arguments) => slips::run(&arguments),
    }
}
