//! Games played within this process: against the one-ply player, and between levels.

use std::time::Duration;

use clap::Args;
use fastrand::Rng;
use filotto::filotto::bot::excerpt::{NearWinTracker, Participants};
use filotto::filotto::bot::{Bot, Level};
use filotto::search::budget::{Budget, stopwatch};
use filotto::search::parallel::{every_core, in_parallel};
use filotto::{Board, Cell, Player, Rules};

use crate::one_ply;
use crate::summary::summary;

const BOT_MEMORY_BYTES: usize = 8 << 20;
/// A game between levels starts from this many random stones.
const OPENING_STONES: u64 = 2;
/// A random stone falls at most this far from the middle.
const OPENING_RADIUS: u64 = 3;

#[derive(Args)]
pub struct Arguments {
    /// Games in each match
    #[arg(long, default_value_t = 200)]
    games: u64,
    /// Milliseconds for each move
    #[arg(long, default_value_t = 200)]
    time: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// In a crowd, the others are bots of this level, from 1 to 4, instead of one-ply players
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=4))]
    others: Option<u8>,
}

#[derive(Clone, Copy)]
enum Contestant {
    Bot(Level),
    OnePly,
}

/// How a game went for the Master.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Win,
    Draw,
    Loss,
}

/// The Master against copies of another player, with the seats rotated.
pub fn multiplayer(arguments: &Arguments) {
    let others_level = arguments.others.and_then(Level::numbered);
    let others = others_level.map_or(Contestant::OnePly, Contestant::Bot);
    for (n, k, h) in [(15, 3, 4), (9, 4, 3)] {
        let rules = Rules::new(n, k, h).expect("numbers that make a game");
        let outcomes = in_parallel(arguments.games, every_core(), |game| {
            let masters_seat = (game % k) as usize;
            let mut seats = vec![others; k as usize];
            seats[masters_seat] = Contestant::Bot(Level::Master);
            match play(arguments, rules, &seats, 0, game) {
                Some(winner) if winner == masters_seat => Outcome::Win,
                Some(_) => Outcome::Loss,
                None => Outcome::Draw,
            }
        });
        println!("({n}, {k}, {h}): {}", describe(&outcomes, k - 1));
    }
}

fn describe(outcomes: &[Outcome], opponents: u64) -> String {
    let count = |wanted| {
        outcomes
            .iter()
            .filter(|&&outcome| outcome == wanted)
            .count()
    };
    let wins = count(Outcome::Win);
    let draws = count(Outcome::Draw);
    let wins_of_each_other = count(Outcome::Loss) as f64 / opponents as f64;
    let ratio = wins as f64 / wins_of_each_other;
    let scores: Vec<f64> = outcomes
        .iter()
        .map(|&outcome| f64::from(outcome == Outcome::Win))
        .collect();
    format!(
        "won {wins}, {}; each other won {wins_of_each_other:.1}; drawn {draws}; ratio {ratio:.1}",
        summary(&scores)
    )
}

/// Each level against the one below, and then the one-ply player against the lowest.
pub fn levels(arguments: &Arguments) {
    for &[lower, higher] in Level::ALL.array_windows() {
        let points = duel(arguments, Contestant::Bot(higher), Contestant::Bot(lower));
        println!("{higher:?} against {lower:?}: {}", summary(&points));
    }
    let points = duel(
        arguments,
        Contestant::OnePly,
        Contestant::Bot(Level::Beginner),
    );
    println!("One-ply against Beginner: {}", summary(&points));
}

/// The mean points of `measured` at gomoku, in each pair of games from one opening.
fn duel(arguments: &Arguments, measured: Contestant, opponent: Contestant) -> Vec<f64> {
    let rules = Rules::new(15, 2, 5).expect("gomoku");
    in_parallel(arguments.games / 2, every_core(), |pair| {
        let points_in_seat = |seat: usize| {
            let mut seats = [opponent; 2];
            seats[seat] = measured;
            let winner = play(arguments, rules, &seats, OPENING_STONES, pair);
            winner.map_or(0.5, |winner| f64::from(winner == seat))
        };
        (points_in_seat(0) + points_in_seat(1)) / 2.0
    })
}

/// Plays a game whose first `random_stones` fall near the middle, and returns the winner's seat.
fn play(
    arguments: &Arguments,
    rules: Rules,
    seats: &[Contestant],
    random_stones: u64,
    seed: u64,
) -> Option<usize> {
    let time = Duration::from_millis(arguments.time);
    let mut board = Board::new(rules);
    let mut rng = Rng::with_seed(arguments.seed << 32 | seed);
    let mut player = Player::FIRST;
    loop {
        let seat = player.number() as usize - 1;
        let cell = if board.stone_count() < random_stones {
            near_the_middle(rules, &mut rng)
        } else {
            seats[seat].choose(&board, player, time, &mut rng)?
        };
        let was_free = board.place(player, cell).expect("a cell of the board");
        if !was_free {
            continue;
        }
        if board.has_won(player) {
            return Some(seat);
        }
        player = rules.after(player);
    }
}

fn near_the_middle(rules: Rules, rng: &mut Rng) -> Cell {
    let lowest = rules.size() / 2 - OPENING_RADIUS;
    let x = lowest + rng.u64(..=2 * OPENING_RADIUS);
    let y = lowest + rng.u64(..=2 * OPENING_RADIUS);
    Cell::new(x, y)
}

impl Contestant {
    /// `None` only on a full board.
    fn choose(self, board: &Board, player: Player, time: Duration, rng: &mut Rng) -> Option<Cell> {
        let Self::Bot(level) = self else {
            return one_ply::choose(board, player, rng);
        };
        let clock = stopwatch(time);
        let bot = Bot::new(level, rng.u64(..), Budget::timed(&clock), BOT_MEMORY_BYTES);
        bot.choose(&NearWinTracker::default().excerpt(board, player, Participants::default()))
    }
}
