//! Makes `src/hex/openings.tsv`, from a search after each first move on the boards that are too
//! large to solve.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use fastrand::Rng;

use crate::hex::bot::network::Network;
use crate::hex::bot::self_play::search;
use crate::hex::swap::LARGEST_SOLVED;
use crate::hex::{Board, MAX_SIZE, Side, Spot};
use crate::search::budget::{Budget, Meter};
use crate::search::parallel::{every_core, in_parallel};

#[derive(Args)]
pub struct Arguments {
    /// Nodes for each size, which its first moves share
    #[arg(long, default_value_t = 10_000_000)]
    nodes: u64,
    /// How many moves are searched at once
    #[arg(long, default_value_t = every_core())]
    threads: usize,
}

pub fn print_table(arguments: &Arguments) -> Result<()> {
    writeln!(io::stdout(), "size\tchances")?;
    for size in LARGEST_SOLVED + 1..=MAX_SIZE {
        let moves = (size * size).div_ceil(2) as u64;
        let percents = in_parallel(moves, arguments.threads.max(1), |spot| {
            let chance = chance_after(size, spot as Spot, arguments.nodes / moves);
            format!("{:.0}", 100.0 * chance)
        });
        writeln!(io::stdout(), "{size}\t{}", percents.join(" "))?;
    }
    Ok(())
}

fn chance_after(size: usize, first_move: Spot, nodes: u64) -> f32 {
    let mut board = Board::new(size).expect("a size");
    board.set(first_move, Some(Side::First));
    let mut meter = Meter::new(Budget::of_nodes(nodes));
    let mut rng = Rng::with_seed(0);
    let network = Network::built_in();
    let reply = search(
        &mut board,
        Side::Second,
        network,
        false,
        &mut meter,
        &mut rng,
    );
    1.0 - reply.value
}
