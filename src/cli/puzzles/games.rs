//! The games that puzzles are taken from. The same seed gives the same game on any machine.

use fastrand::Rng;

use crate::filotto::bot::Level;
use crate::filotto::{Preset, Variant};
use crate::hex::{self, Hex};
use crate::play::{Game, Terms};
use crate::puzzle::Setting;
use crate::puzzle::set::Collection;
use crate::search::budget::Budget;
use crate::worker::Searcher;
use crate::worker::protocol::{Searchable, Snapshot};
use crate::{Cell, Player};

/// No level that plays here searches more.
const NODES: u64 = 2_000;
/// A fuller board is tiring to read.
const MOST_STONES: usize = 70;
/// So many first stones are random, within two lines of the middle.
const RANDOM_STONES: usize = 3;
const HEX_SIZES: std::ops::RangeInclusive<u64> = 5..=9;

const GOMOKU_LEVELS: [Level; 3] = [Level::Casual, Level::Sharp, Level::Strong];
/// Careful players leave a group's game nothing to find.
const GROUP_LEVELS: [Level; 4] = [
    Level::Beginner,
    Level::Novice,
    Level::Learner,
    Level::Casual,
];
const HEX_LEVELS: [hex::Level; 2] = [hex::Level::Casual, hex::Level::Middle];

/// Its setting, and its stones in the order of play.
pub fn play(collection: Collection, rng: &mut Rng) -> (Setting, Vec<(Player, Cell)>) {
    let (preset, levels) = match collection {
        Collection::Gomoku => (Preset::Gomoku, &GOMOKU_LEVELS[..]),
        Collection::Exact => (Preset::Standard, &GOMOKU_LEVELS[..]),
        Collection::Renju => (Preset::Renju, &GOMOKU_LEVELS[..]),
        Collection::Groups if rng.bool() => (Preset::ThreePlayers, &GROUP_LEVELS[..]),
        Collection::Groups => (Preset::FourPlayers, &GROUP_LEVELS[..]),
        Collection::Hex => {
            let rules = Hex::new(rng.u64(HEX_SIZES), false).expect("the size is within the limit");
            return (
                Setting::Hex(rules),
                play_out(rules, &HEX_LEVELS.map(hex::Level::number), rng),
            );
        }
    };
    let rules = Variant {
        has_swap2: false,
        stone_limit: None,
        ..preset.rules()
    };
    let levels = Vec::from_iter(levels.iter().map(|level| level.number()));
    (Setting::Rows(rules), play_out(rules, &levels, rng))
}

/// Each player has one of the levels.
fn play_out<R: Searchable>(rules: R, levels: &[u8], rng: &mut Rng) -> Vec<(Player, Cell)> {
    let levels = Vec::from_iter((0..rules.players()).map(|_| levels[rng.usize(..levels.len())]));
    let near_middle = rules.size() / 2 - 2..=rules.size() / 2 + 2;
    let mut game = Game::new(rules, Terms::default());
    let mut stones = Vec::new();
    while !game.is_over() && stones.len() < MOST_STONES {
        let mover = game.turn();
        let chosen = if stones.len() < RANDOM_STONES {
            Some(Cell::new(
                rng.u64(near_middle.clone()),
                rng.u64(near_middle.clone()),
            ))
        } else {
            choose(
                &mut game,
                levels[mover.number() as usize - 1],
                rng.u64(..),
                NODES,
            )
        };
        let Some(cell) = chosen else { break };
        if game.play(cell.into()).is_ok() {
            stones.push((mover, cell));
        }
    }
    stones
}

/// The stone of a bot of some level.
pub fn choose<R: Searchable>(game: &mut Game<R>, level: u8, seed: u64, nodes: u64) -> Option<Cell> {
    let snapshot = Snapshot::take_at_once(game, game.turn());
    let advice =
        Searcher::default().advise(&snapshot, Some(level), seed, Budget::of_nodes(nodes))?;
    advice.moves.first()?.cell()
}
