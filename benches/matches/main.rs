//! Measures the bots' strength, in games.

mod engine;
mod gomocup;
mod in_process;
mod one_ply;
mod places;
mod presets;
mod rivals;
mod speed;
#[path = "../common/summary.rs"]
mod summary;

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
    /// Gomoku on 20 × 20 against another Gomocup engine, from each opening with both colours
    Gomocup(gomocup::Arguments),
    /// Three and four players, against copies of a one-ply player
    #[command(name = "crowd")]
    Multiplayer(in_process::Arguments),
    /// Each level against the one below, at gomoku
    Levels(in_process::Arguments),
    /// Equal bots on candidate boards for three players and more
    Presets(presets::Arguments),
    /// Four bots play for places, and only one of them knows it
    Places(places::Arguments),
    /// The Master against another build's, on the presets for three players and more
    Rivals(rivals::Arguments),
    /// Play the other seats of such a match
    Seat,
    /// The nodes a second of each of the Master's searches, with Hex's
    Speed(speed::Arguments),
}

fn main() -> std::io::Result<()> {
    match Arguments::parse().kind {
        Kind::Gomocup(arguments) => gomocup::run(&arguments)?,
        Kind::Multiplayer(arguments) => in_process::multiplayer(&arguments),
        Kind::Levels(arguments) => in_process::levels(&arguments),
        Kind::Presets(arguments) => presets::run(&arguments),
        Kind::Places(arguments) => places::run(&arguments),
        Kind::Rivals(arguments) => rivals::run(&arguments)?,
        Kind::Seat => rivals::take_seat()?,
        Kind::Speed(arguments) => speed::run(&arguments)?,
    }
    Ok(())
}
