//! How often games of each shape are drawn, which is what `filotto::is_mostly_drawn` goes by.

use clap::Args;
use filotto::arena::Summary;
use filotto::filotto::bot::Level;
use filotto::filotto::is_mostly_drawn;

use crate::common::{bot, game_from, series, shape};

#[derive(Args)]
pub struct Arguments {
    /// Games of each shape
    #[arg(long, default_value_t = 20)]
    games: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, value_delimiter = ',', default_value = "2,3,4,5,6,8")]
    players: Vec<u64>,
    #[arg(long, value_delimiter = ',', default_value = "3,4,5,6,7,9,11,13,15,19")]
    sizes: Vec<u64>,
    #[arg(long, value_delimiter = ',', default_value = "3,4,5,6")]
    lengths: Vec<u64>,
}

/// Prints the percentages between Casual bots, with a star where New game warns.
pub fn run(arguments: &Arguments) {
    let sizes = arguments.sizes.iter().map(|n| format!("{n:>5}"));
    println!(" k  h{}", String::from_iter(sizes));
    for &k in &arguments.players {
        for &h in &arguments.lengths {
            print!("{k:>2} {h:>2} ");
            for &n in &arguments.sizes {
                let shape = shape([n, k, h]);
                let new_game = |_, _| game_from(shape.into(), &[]);
                let results = series(arguments.games, arguments.seed, new_game, |_, seed| {
                    bot(Level::Casual, seed)
                });
                let drawn = Summary::of(&results, k as usize, k as usize).undecided();
                let star = if is_mostly_drawn(shape) { "*" } else { " " };
                print!("{:>4}{star}", 100 * drawn / results.len());
            }
            println!();
        }
    }
}
