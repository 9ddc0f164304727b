//! `filotto puzzles list`.

use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::chosen;
use crate::cli::terminal::print;
use crate::play::history::record::to_json;
use crate::puzzle::set::{Collection, Entry};
use crate::puzzle::{Goal, MOVES_IN_FULL, Puzzle, Setting};

#[derive(Args)]
pub(in crate::cli) struct List {
    /// Only these [default: all]
    collections: Vec<Collection>,
    /// Print an array, with each puzzle's stones
    #[arg(long)]
    json: bool,
}

/// `docs/reference/puzzles.md` describes its fields.
#[derive(Serialize)]
struct Item {
    game: &'static str,
    collection: &'static str,
    kind: &'static str,
    n: u64,
    #[serde(flatten)]
    rows: Option<RowsPart>,
    stones: Vec<[u64; 3]>,
    to_move: u64,
    moves: u8,
    first_moves: Vec<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    threat: Option<u8>,
    by_threats: bool,
    forces_foul: bool,
    rating: u16,
    code: String,
}

#[derive(Serialize)]
struct RowsPart {
    k: u64,
    h: u64,
    rule: &'static str,
}

impl Item {
    fn new(puzzle: &Puzzle, entry: Entry) -> Self {
        let goal = puzzle.goal;
        let rows = match puzzle.setting {
            Setting::Hex(_) => None,
            Setting::Rows(rules) => Some(RowsPart {
                k: rules.shape.players(),
                h: rules.shape.win_length(),
                rule: rules.row_rule.name(),
            }),
        };
        let stones = puzzle.stones().iter();
        Self {
            game: if rows.is_some() { "filotto" } else { "hex" },
            collection: Collection::of(puzzle.setting).name(),
            kind: if goal.threat().is_some() {
                "defend"
            } else {
                "win"
            },
            n: puzzle.setting.size(),
            rows,
            stones: stones
                .map(|(player, cell)| [player.number(), cell.x, cell.y])
                .collect(),
            to_move: puzzle.solver.number(),
            moves: goal.moves(),
            first_moves: entry
                .first_moves
                .iter()
                .map(|cell| [cell.x, cell.y])
                .collect(),
            threat: goal.threat(),
            by_threats: goal.moves() > MOVES_IN_FULL,
            forces_foul: matches!(goal, Goal::ForceFoul(_)),
            rating: entry.rating,
            code: entry.code,
        }
    }
}

fn line_of(puzzle: &Puzzle, entry: &Entry) -> String {
    let names = entry
        .first_moves
        .iter()
        .map(|&cell| puzzle.setting.name_of(cell));
    let first_moves = Vec::from_iter(names).join(",");
    format!("{:>4}  {first_moves:7}  {}\n", entry.rating, entry.code)
}

impl List {
    pub fn run(self) -> Result<ExitCode, String> {
        let entries = chosen(&self.collections)
            .flat_map(|collection| Entry::read_all(collection.shipped()))
            .flatten();
        let puzzles = entries.filter_map(|entry| Some((entry.puzzle()?, entry)));
        let text = if self.json {
            let items = puzzles.map(|(puzzle, entry)| to_json(&Item::new(&puzzle, entry)));
            format!("[\n{}\n]\n", Vec::from_iter(items).join(",\n"))
        } else {
            puzzles
                .map(|(puzzle, entry)| line_of(&puzzle, &entry))
                .collect()
        };
        print(text)?;
        Ok(ExitCode::SUCCESS)
    }
}
