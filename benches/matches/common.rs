//! What the matches share.

use filotto::arena::{Bout, Contender, GameResult, MAX_MOVES, rotation};
use filotto::filotto::bot::Level;
use filotto::filotto::{Game, Variant};
use filotto::play::Terms;
use filotto::play::history::Fingerprint;
use filotto::search::parallel::{every_core, in_parallel};
use filotto::worker::{LevelBot, Thinking};
use filotto::{Cell, Player, Rules};

/// Only a Master would use them all.
const NODES: u64 = 5000;

pub fn shape([n, k, h]: [u64; 3]) -> Rules {
    Rules::new(n, k, h).expect("numbers that make a game")
}

/// With a seed, it plays the same on every machine.
pub fn bot(level: Level, seed: u64) -> Box<dyn Contender> {
    let thinking = Thinking::Nodes(NODES);
    Box::new(LevelBot::new(level, thinking, seed))
}

pub fn game_from(rules: Variant, opening: &[Cell]) -> Game {
    Game::set_out(rules, Terms::default(), Player::FIRST, opening)
}

/// So many different cells, each at most `radius` from the middle.
pub fn scattered(shape: Rules, count: u64, radius: u64, random: &mut fastrand::Rng) -> Vec<Cell> {
    let lines = shape.size() / 2 - radius..=shape.size() / 2 + radius;
    let column = |x| lines.clone().map(move |y| Cell::new(x, y));
    let mut cells = Vec::from_iter(lines.clone().flat_map(column));
    random.shuffle(&mut cells);
    cells.truncate(count as usize);
    cells
}

pub fn listed(shares: &[f64]) -> String {
    Vec::from_iter(shares.iter().map(|share| format!("{share:.2}"))).join(", ")
}

/// There is a player for each seat, and they move on by a seat after each game. `new_game` takes a
/// game's number and a seed, and `contender` a player's number and a seed.
pub fn series(
    games: usize,
    seed: u64,
    new_game: impl Fn(u64, u64) -> Game + Sync,
    contender: impl Fn(usize, u64) -> Box<dyn Contender> + Sync,
) -> Vec<GameResult> {
    let tables = rotation(new_game(0, seed).seat_count() as usize, games);
    in_parallel(games as u64, every_core(), |index| {
        let seed = Fingerprint::default().with(seed).with(index);
        let table = &tables[index as usize];
        let seated = |&player: &usize| contender(player, seed.with(player as u64).short().into());
        let game = new_game(index, seed.short().into());
        let bout = Bout::play(game, table.iter().map(seated).collect(), MAX_MOVES);
        GameResult::of(index + 1, &bout, table)
    })
}
