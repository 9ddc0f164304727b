//! Measures the bots and the presets, in games that the arena plays.

mod common;
mod draws;
mod levels;
mod one_ply;
mod openings;
mod places;
mod presets;
mod seat;
mod speed;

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
    /// Three and four players, against copies of a one-ply player
    Crowd(levels::Arguments),
    /// Each level against the one below, at gomoku
    Levels(levels::Arguments),
    /// Four bots play for places, and only one of them knows it
    Places(places::Arguments),
    /// Holds each preset for a group against its aims
    Presets(presets::Arguments),
    /// Searches for openings that make a group's game fair, and prints them as lines of the book
    Openings(openings::Arguments),
    /// How often games of each shape are drawn
    Draws(draws::Arguments),
    /// Be this build's Master, as a command in another build's arena
    Seat(seat::Arguments),
    /// The nodes a second of each of the Master's searches, with Hex's
    Speed(speed::Arguments),
}

fn main() -> std::io::Result<()> {
    match Arguments::parse().kind {
        Kind::Crowd(arguments) => levels::crowd(&arguments),
        Kind::Levels(arguments) => levels::levels(&arguments),
        Kind::Places(arguments) => places::run(&arguments),
        Kind::Presets(arguments) => presets::run(&arguments),
        Kind::Openings(arguments) => openings::run(&arguments),
        Kind::Draws(arguments) => draws::run(&arguments),
        Kind::Seat(arguments) => seat::run(&arguments)?,
        Kind::Speed(arguments) => speed::run(&arguments)?,
    }
    Ok(())
}
