//! Which boards make a good game for three players and more, judged by games between equal bots.

use clap::Args;
use filotto::filotto::bot::excerpt::{NearWinTracker, Participants};
use filotto::filotto::bot::{Bot, Level};
use filotto::search::budget::Budget;
use filotto::search::parallel::{every_core, in_parallel};
use filotto::{Board, Player, Rules};

const BOT_MEMORY_BYTES: usize = 8 << 20;

/// What a preset should give.
const LEAST_STONES_EACH: f64 = 8.0;
const MAX_DRAWS: f64 = 0.2;
const FAIR_SHARES: std::ops::RangeInclusive<f64> = 0.6..=1.5;

#[derive(Args)]
pub struct Arguments {
    /// Games on each board
    #[arg(long, default_value_t = 300)]
    games: u64,
    /// The bots' level, from 1 to 4
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=4))]
    level: u8,
    /// The most nodes for each move
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, value_delimiter = ',', default_value = "3,4,5,6")]
    players: Vec<u64>,
    #[arg(long, value_delimiter = ',', default_value = "9,11,13,15,19")]
    sizes: Vec<u64>,
    #[arg(long, value_delimiter = ',', default_value = "3,4,5")]
    lengths: Vec<u64>,
}

struct Ending {
    winner: Option<Player>,
    stones: u64,
}

/// Prints a row of a Markdown table for each candidate.
pub fn run(arguments: &Arguments) {
    println!("| (n, k, h) | Stones each | Draws | Each seat's wins, ÷ fair | Meets the aims |");
    println!("|---|--:|--:|---|---|");
    for &k in &arguments.players {
        for &h in &arguments.lengths {
            for &n in &arguments.sizes {
                let rules = Rules::new(n, k, h).expect("numbers that make a game");
                let play = |game| play(arguments, rules, arguments.seed << 32 | game);
                let endings = in_parallel(arguments.games, every_core(), play);
                println!("| ({n}, {k}, {h}) | {} |", describe(&endings, k));
            }
        }
    }
}

fn describe(endings: &[Ending], players: u64) -> String {
    let won: Vec<&Ending> = endings
        .iter()
        .filter(|ending| ending.winner.is_some())
        .collect();
    if won.is_empty() {
        return "| 100% | | no".into();
    }
    let draws = 1.0 - won.len() as f64 / endings.len() as f64;
    let fair_wins = won.len() as f64 / players as f64;
    let share_of = |number| {
        let is_theirs = |ending: &&&Ending| ending.winner == Player::new(number);
        won.iter().filter(is_theirs).count() as f64 / fair_wins
    };
    let shares: Vec<f64> = (1..=players).map(share_of).collect();
    let stones: u64 = won.iter().map(|ending| ending.stones).sum();
    let stones_each = stones as f64 / (won.len() as u64 * players) as f64;

    let is_fair = shares.iter().all(|share| FAIR_SHARES.contains(share));
    let meets_aims = is_fair && stones_each >= LEAST_STONES_EACH && draws < MAX_DRAWS;
    let shares: Vec<String> = shares.iter().map(|share| format!("{share:.2}")).collect();
    format!(
        "{stones_each:.1} | {:.0}% | {} | {}",
        100.0 * draws,
        shares.join(", "),
        if meets_aims { "yes" } else { "no" }
    )
}

/// Plays to the first win.
fn play(arguments: &Arguments, rules: Rules, seed: u64) -> Ending {
    let level = Level::numbered(arguments.level).expect("clap has checked it");
    let budget = Budget::of_nodes(arguments.nodes);
    let bot = Bot::new(level, seed, budget, BOT_MEMORY_BYTES);
    let mut board = Board::new(rules);
    let mut tracker = NearWinTracker::default();
    let mut mover = Player::FIRST;
    while let Some(cell) = bot.choose(&tracker.excerpt(&board, mover, Participants::default())) {
        board.place(mover, cell).expect("a cell of the board");
        tracker.note(&board, cell);
        if board.has_won(mover) {
            break;
        }
        mover = rules.after(mover);
    }
    Ending {
        winner: board.winners().first().copied(),
        stones: board.stone_count(),
    }
}
