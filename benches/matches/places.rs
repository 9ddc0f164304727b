//! Games for places, between one bot that knows it and others that seek only the next win.

use clap::Args;
use filotto::filotto::bot::excerpt::{NearWinTracker, Participants};
use filotto::filotto::bot::{Bot, Level};
use filotto::search::budget::Budget;
use filotto::search::parallel::{every_core, in_parallel};
use filotto::{Board, Player, Rules};

use crate::summary::summary;

const BOT_MEMORY_BYTES: usize = 8 << 20;

#[derive(Args)]
pub struct Arguments {
    #[arg(long, default_value_t = 400)]
    games: u64,
    /// Nodes for each move
    #[arg(long, default_value_t = 5_000)]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) {
    let rules = Rules::new(17, 4, 4).expect("a preset");
    let shares = in_parallel(arguments.games, every_core(), |game| {
        let aware = Player::new(game % rules.players() + 1).expect("it is not 0");
        share_beaten(arguments, rules, aware, arguments.seed << 32 | game)
    });
    println!("It beat this share of the others: {}", summary(&shares));
}

/// Plays until the aware bot's place is known. A tie counts as half.
fn share_beaten(arguments: &Arguments, rules: Rules, aware: Player, seed: u64) -> f64 {
    let bot = Bot::new(
        Level::Master,
        seed,
        Budget {
            nodes: arguments.nodes,
            clock: None,
        },
        BOT_MEMORY_BYTES,
    );
    let others = rules.players() as usize - 1;
    let mut board = Board::new(rules);
    let mut tracker = NearWinTracker::default();
    let mut retired = Vec::new();
    let mut mover = Player::FIRST;
    while retired.len() < others && !board.has_won(aware) {
        let participants = Participants {
            retired: retired.clone(),
            is_for_places: mover == aware,
        };
        let Some(cell) = bot.choose(&tracker.excerpt(&board, mover, participants)) else {
            return (others - retired.len()) as f64 / 2.0 / others as f64;
        };
        board.place(mover, cell).expect("a cell of the board");
        tracker.note(&board, cell);
        if board.has_won(mover) && mover != aware {
            retired.push(mover);
        }
        mover = rules.after(mover);
        while retired.contains(&mover) {
            mover = rules.after(mover);
        }
    }
    (others - retired.len()) as f64 / others as f64
}
