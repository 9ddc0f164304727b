//! A puzzle's rating, from its length and the weakest search that solves it.

use super::games::choose;
use crate::filotto::bot::Level;
use crate::puzzle::{Puzzle, Setting};
use crate::worker::protocol::Searchable;
use crate::{Cell, hex};

const LOWEST_RATING: f64 = 400.0;
/// For each move after the first.
const RATING_PER_MOVE: f64 = 140.0;
/// For each player after the second, whose replies must be thought of too.
const RATING_PER_PLAYER: f64 = 80.0;
/// For a puzzle that no level solves.
const RATING_FOR_DEPTH: f64 = 1000.0;
/// A level solves a puzzle if it finds a first move with each of these seeds.
const SEEDS: [u64; 3] = [1, 2, 3];
/// For the Master.
const NODES: u64 = 20_000;

pub fn rating(puzzle: &Puzzle, first_moves: &[Cell]) -> u16 {
    let depth = match puzzle.setting {
        Setting::Rows(rules) => depth(
            puzzle,
            rules,
            &Level::LADDER.map(Level::number),
            first_moves,
        ),
        Setting::Hex(rules) => depth(
            puzzle,
            rules,
            &hex::Level::ALL.map(hex::Level::number),
            first_moves,
        ),
    };
    let for_length = RATING_PER_MOVE * f64::from(puzzle.goal.length() - 1);
    let for_players = RATING_PER_PLAYER * (puzzle.setting.players() - 2) as f64;
    // A bot that overlooks a direction, or wins in another way, makes no short puzzle a hard one.
    let most_for_depth = RATING_FOR_DEPTH * (f64::from(puzzle.goal.length()) / 4.0).min(1.0);
    (LOWEST_RATING + for_length + for_players + depth * most_for_depth).round() as u16
}

/// The share of the levels, from the weakest on, that come before the first that solves it.
fn depth<R: Searchable>(puzzle: &Puzzle, rules: R, levels: &[u8], first_moves: &[Cell]) -> f64 {
    let mut game = puzzle.game(rules, &[]);
    let mut solves = |level: u8| {
        let finds = |seed| {
            choose(&mut game, level, seed, NODES).is_some_and(|cell| first_moves.contains(&cell))
        };
        SEEDS.into_iter().all(finds)
    };
    let failures = levels.iter().take_while(|&&level| !solves(level)).count();
    failures as f64 / levels.len() as f64
}
