//! Measures the Hex player and its solver. Each game or puzzle has one thread.

mod games;
mod gtp;
mod positions;

use std::io;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use filotto::search::parallel::every_core;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    kind: Kind,
    #[command(flatten)]
    limits: Limits,
    /// Cargo passes this
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(Args, Clone, Copy)]
struct Limits {
    /// Milliseconds for each move, or for each position that is solved
    #[arg(long, global = true, default_value_t = 1000)]
    time: u64,
    /// How many games or positions are worked on at once
    #[arg(long, global = true, default_value_t = every_core())]
    threads: usize,
}

#[derive(Subcommand)]
enum Kind {
    /// How often its move wins, in a table with the columns name, size, to_move, black, white and
    /// winning_moves
    Puzzles { table: PathBuf },
    /// Solves every first move, and compares with src/hex/first-moves.tsv
    FirstMoves {
        #[arg(long, default_value_t = 7)]
        largest: usize,
    },
    /// Against the greedy of 1997, on sizes 5 to 20, with both colours
    Greedy {
        #[arg(long, default_value_t = 100)]
        games: u64,
    },
    /// Each level against the one below, on 11 × 11
    Levels {
        #[arg(long, default_value_t = 100)]
        games: u64,
    },
    /// Against another GTP engine on 11 × 11, from first moves along the edge, with both colours
    Match {
        engine: PathBuf,
        /// Commands that set it up, such as its time for a move
        #[arg(long)]
        setup: Vec<String>,
        #[arg(long, default_value_t = 40)]
        games: u64,
    },
}

fn main() -> io::Result<()> {
    let Arguments { kind, limits, .. } = Arguments::parse();
    match kind {
        Kind::Puzzles { table } => positions::puzzles(&table, limits),
        Kind::FirstMoves { largest } => {
            positions::first_moves(largest, limits);
            Ok(())
        }
        Kind::Greedy { games } => games::against_greedy(games, limits),
        Kind::Levels { games } => games::levels(games, limits),
        Kind::Match {
            engine,
            setup,
            games,
        } => games::against_engine(&engine, &setup, games, limits),
    }
}
