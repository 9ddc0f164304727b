//! `filotto puzzles make`: it plays games, and takes each collection's share of each kind from them.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use fastrand::Rng;

use super::mining::{Find, mine};
use super::{chosen, difficulty, games};
use crate::play::history::Fingerprint;
use crate::puzzle::set::{Collection, Entry};
use crate::puzzle::{Goal, Puzzle};
use crate::search::parallel::{every_core, in_parallel};

/// What is still wanted is worked out again after so many games.
const GAMES_AT_ONCE: u64 = 40;

/// A group's games are quick to search, and seldom have a puzzle.
const GROUP_GAMES_FOR_EACH: u64 = 10;

/// How many puzzles are wanted of each length, from one move on.
const WINS: [usize; 10] = [40, 90, 140, 120, 100, 80, 50, 30, 15, 10];
const DEFENCES: [usize; 3] = [25, 40, 70];
const FOULS: [usize; 8] = [0, 30, 30, 25, 15, 10, 5, 5];
/// For three players, and as many again for four.
const WINS_IN_A_GROUP: [usize; 3] = [30, 110, 110];

#[derive(Args)]
pub(in crate::cli) struct Make {
    /// Only these [default: all]
    collections: Vec<Collection>,
    /// The folder for the files, which replace any of the same names
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The games that are played for each collection. Groups play ten times as many
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The same seed gives the same puzzles on any machine
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn quota(players: u64, goal: Goal) -> usize {
    let by_length: &[usize] = match goal {
        Goal::Win(_) if players > 2 => &WINS_IN_A_GROUP,
        _ if players > 2 => &[],
        Goal::Win(_) => &WINS,
        Goal::OnlyDefence(_) => &DEFENCES,
        Goal::ForceFoul(_) => &FOULS,
        _ => &[],
    };
    by_length
        .get(usize::from(goal.length()) - 1)
        .copied()
        .unwrap_or(0)
}

/// The puzzles that one collection has so far.
#[derive(Default)]
struct Harvest {
    finds: Vec<Find>,
}

impl Harvest {
    fn lacks(&self, players: u64, goal: Goal) -> usize {
        let is_alike =
            |puzzle: &&Puzzle| puzzle.goal == goal && puzzle.setting.players() == players;
        let count = self
            .finds
            .iter()
            .map(|find| &find.puzzle)
            .filter(is_alike)
            .count();
        quota(players, goal).saturating_sub(count)
    }

    /// Takes at most one attack and one defence from a game, since its puzzles would give each other
    /// away. A foul comes first, and then the longest that is wanted.
    fn take_from_game(&mut self, mut finds: Vec<Find>, shapes: &mut HashSet<Fingerprint>) {
        finds.retain(|find| {
            self.lacks(find.puzzle.setting.players(), find.puzzle.goal) > 0
                && !shapes.contains(&find.puzzle.shape())
        });
        let (defences, attacks): (Vec<Find>, Vec<Find>) = finds
            .into_iter()
            .partition(|find| find.puzzle.goal.threat().is_some());
        let rarity = |find: &Find| {
            (
                matches!(find.puzzle.goal, Goal::ForceFoul(_)),
                find.puzzle.goal.length(),
            )
        };
        for rarest in [attacks, defences]
            .into_iter()
            .filter_map(|finds| finds.into_iter().max_by_key(rarity))
        {
            shapes.insert(rarest.puzzle.shape());
            self.finds.push(rarest);
        }
    }
}

impl Make {
    pub fn run(self) -> Result<ExitCode, String> {
        let failed = |path: &PathBuf, error: std::io::Error| {
            format!("cannot write {}: {error}", path.display())
        };
        std::fs::create_dir_all(&self.output).map_err(|error| failed(&self.output, error))?;
        let mut shapes = HashSet::new();
        for collection in chosen(&self.collections) {
            let entries = rated(&self.harvest(collection, &mut shapes).finds);
            let path = self.output.join(collection.name()).with_extension("txt");
            let lines: String = entries.iter().map(|entry| format!("{entry}\n")).collect();
            std::fs::write(&path, lines).map_err(|error| failed(&path, error))?;
            eprintln!("{}: {} puzzles", path.display(), entries.len());
        }
        Ok(ExitCode::SUCCESS)
    }

    fn harvest(&self, collection: Collection, shapes: &mut HashSet<Fingerprint>) -> Harvest {
        let mut harvest = Harvest::default();
        let seed = Fingerprint::default()
            .with(self.seed)
            .with(collection as u64);
        let games = match collection {
            Collection::Groups => self.games.saturating_mul(GROUP_GAMES_FOR_EACH),
            _ => self.games,
        };
        for first in (0..games).step_by(GAMES_AT_ONCE as usize) {
            let mine_game = |index: u64| {
                let mut rng = Rng::with_seed(seed.with(first + index).number());
                let (setting, stones) = games::play(collection, &mut rng);
                let can_have =
                    |goal| collection == Collection::Renju || !matches!(goal, Goal::ForceFoul(_));
                mine(setting, &stones, |goal| {
                    can_have(goal) && harvest.lacks(setting.players(), goal) > 0
                })
            };
            for finds in in_parallel(GAMES_AT_ONCE.min(games - first), every_core(), mine_game) {
                harvest.take_from_game(finds, shapes);
            }
        }
        harvest
    }
}

/// The easiest first.
fn rated(finds: &[Find]) -> Vec<Entry> {
    let entry = |index: u64| {
        let Find { puzzle, first_move } = &finds[index as usize];
        Entry {
            code: puzzle.to_string(),
            rating: difficulty::rating(puzzle, &[*first_move]),
            first_moves: vec![*first_move],
        }
    };
    let mut entries = in_parallel(finds.len() as u64, every_core(), entry);
    entries.sort_by_key(|entry| entry.rating);
    entries
}
