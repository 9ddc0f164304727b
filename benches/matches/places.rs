//! Games for places, between one bot that knows it and others that seek only the next win.

use clap::Args;
use filotto::Cell;
use filotto::arena::{Contender, Fault, Standing};
use filotto::filotto::Game;
use filotto::filotto::bot::{Bot, Level};
use filotto::play::Terms;
use filotto::search::budget::Budget;

use crate::common::{series, shape};

const BOT_MEMORY_BYTES: usize = 8 << 20;

#[derive(Args)]
pub struct Arguments {
    #[arg(long, default_value_t = 400)]
    games: usize,
    /// Nodes for each move
    #[arg(long, default_value_t = 5_000)]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Master {
    knows_of_places: bool,
    nodes: u64,
    seed: u64,
}

impl Contender for Master {
    fn choose(&mut self, game: &mut Game) -> Result<Cell, Fault> {
        let (rules, situation) = (game.rules(), game.situation());
        let excerpt = rules.excerpt(game.position_mut(), &situation);
        let mut excerpt = excerpt.expect("a small board is read at once");
        excerpt.participants.is_for_places = self.knows_of_places;
        let bot = Bot::new(
            Level::Master,
            self.seed,
            Budget::of_nodes(self.nodes),
            BOT_MEMORY_BYTES,
        );
        Ok(bot.choose(&excerpt).expect("the board is not full"))
    }
}

pub fn run(arguments: &Arguments) {
    let results = series(
        arguments.games,
        arguments.seed,
        |_, _| Game::new(shape([17, 4, 4]).into(), Terms::new(true, None)),
        |player, seed| {
            Box::new(Master {
                knows_of_places: player == 0,
                nodes: arguments.nodes,
                seed,
            })
        },
    );
    println!(
        "It beat this share of the others: {}",
        Standing::of(0, &results).score
    );
}
