//! This build's Master, as a command that the arena of any build can seat.

use std::io;
use std::time::Duration;

use clap::Args;
use filotto::arena::Contender;
use filotto::filotto::bot::Level;
use filotto::worker::{LevelBot, Thinking};
use filotto::{Cell, Player};

use crate::common::{game_from, shape};

#[derive(Args)]
pub struct Arguments {
    /// Milliseconds for each move
    #[arg(long, default_value_t = 200)]
    time: u64,
}

pub fn run(arguments: &Arguments) -> io::Result<()> {
    let mut bot = LevelBot::new(
        Level::Master,
        Thinking::Time(Duration::from_millis(arguments.time)),
        std::process::id().into(),
    );
    let player = |number| Player::new(number).expect("the arena numbers players from 1");
    let mut game = None;
    for line in io::stdin().lines() {
        let line = line?;
        let numbers = Vec::from_iter(line.split(' ').filter_map(|word| word.parse().ok()));
        match (line.chars().next(), &numbers[..], &mut game) {
            (Some('c'), &[n, k, h], _) => game = Some(game_from(shape([n, k, h]).into(), &[])),
            (Some('i'), &[owner, x, y], Some(game)) => {
                game.place(player(owner), Cell::new(x, y));
                game.end_step();
            }
            (Some('m'), &[mover], Some(game)) => {
                game.give_turn(player(mover));
                let cell = bot.choose(game).map_err(io::Error::other)?;
                println!("{} {}", cell.x, cell.y);
            }
            _ => break,
        }
    }
    Ok(())
}
