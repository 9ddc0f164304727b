//! Measures the bots' strength, in games.

mod engine;
mod gomocup;
mod one_ply;
mod table;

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
    Crowd(table::Arguments),
    /// Each level against the one below, at gomoku
    Levels(table::Arguments),
}

fn main() -> std::io::Result<()> {
    match Arguments::parse().kind {
        Kind::Gomocup(arguments) => return gomocup::run(&arguments),
        Kind::Crowd(arguments) => table::crowd(&arguments),
        Kind::Levels(arguments) => table::levels(&arguments),
    }
    Ok(())
}
