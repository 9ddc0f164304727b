//! `filotto review`: reads a record, and prints its review.

mod notes;
mod open;
mod report;

use crate::search::parallel::every_core;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, value_parser};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::terminal::{Input, complain, print, print_json, styled};
use crate::Player;
use crate::filotto::{RowRule, Variant};
use crate::notation::{Kind, Reading};
use crate::play::{Game, Rules};
use crate::review::{MAX_MOVES, Review, TooLong, USUAL_TIME, review_whole};
use crate::search::budget::{Budget, stopwatch};
use crate::text;
use crate::worker::analyse;
use crate::worker::protocol::Searchable;
use open::{Opened, decode, open};
use report::Report;

const SEED: u64 = 1;
const MAX_RECORD_BYTES: usize = 50_000_000;
/// An hour.
const LONGEST_TIME: i64 = 3_600_000;

#[derive(Args)]
#[command(after_help = "\
It reads Filotto's own files and links, SGF, .psq, RIF, move lists such as h8i9g7, and links to \
Gomocalc and HexWorld.

Example:
  $ echo h8 i9 g7 i7 | filotto review --json -")]
pub(super) struct Arguments {
    /// The record; standard input if it is "-"
    file: PathBuf,
    /// The milliseconds for each position; 0 only reads the record
    #[arg(long, value_name = "MS", default_value_t = USUAL_TIME)]
    #[arg(value_parser = value_parser!(u32).range(..=LONGEST_TIME))]
    time: u32,
    /// Print the review as JSON
    #[arg(long)]
    json: bool,
    /// The game of a bare move list [default: gomoku, or Hex if it has a swap]
    #[arg(long)]
    game: Option<Kind>,
    /// The board's size, for a record that gives none [default: 15, or 11 for Hex, unless a move needs more]
    #[arg(long, value_name = "N")]
    size: Option<u64>,
    /// The rule of a record of gomoku that gives none: freestyle, exact or renju [default: freestyle]
    #[arg(long)]
    rule: Option<RowRule>,
    /// Which of a file's games, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    number: NonZeroUsize,
}

pub(super) fn run(arguments: Arguments) -> Result<ExitCode, String> {
    let (name, bytes) = Input::read_whole(Some(&arguments.file), MAX_RECORD_BYTES)?;
    let reading = Reading {
        kind: arguments.game,
        size: arguments.size,
        row_rule: arguments.rule,
        game: arguments.number.get() - 1,
    };
    let text = decode(&bytes);
    let (opened, remarks) =
        open(&text, reading).map_err(|why| format!("cannot open {name}: {why}"))?;
    remarks
        .iter()
        .for_each(|remark| complain(super::terminal::printable(remark)));
    match opened {
        Opened::Filotto(game) => {
            let Variant {
                shape,
                row_rule,
                has_swap2,
                ..
            } = game.history().step(game.history().main_end()).rules;
            let rules = json!({ "game": "filotto", "size": shape.size(), "player_count": shape.players(), "win_length": shape.win_length(), "rule": row_rule, "swap2": has_swap2 });
            review(*game, rules, text::player, &arguments, &remarks)
        }
        Opened::Hex(game) => {
            let rules = json!({ "game": "hex", "size": game.rules().size(), "swap_rule": game.rules().has_swap_rule });
            review(*game, rules, text::hex::player, &arguments, &remarks)
        }
    }?;
    Ok(ExitCode::SUCCESS)
}

fn review<R: Searchable>(
    mut game: Game<R>,
    rules: Value,
    default_name: fn(Player) -> String,
    arguments: &Arguments,
    remarks: &[String],
) -> Result<(), String> {
    // A review that was saved with the game may have had another time.
    game.analyses = Default::default();
    let time = Duration::from_millis(arguments.time.into());
    let progress = styled(ProgressBar::new_spinner(), "{spinner} {msg}");
    let review = if time.is_zero() {
        Review::of_main_line(&game)
    } else {
        review_whole(&mut game, every_core(), |snapshot, question, left| {
            progress.set_message(text::positions_left(left));
            analyse(snapshot, question, SEED, Budget::timed(&stopwatch(time)))
        })
    };
    drop(progress);
    let review = review.map_err(|TooLong| text::too_long_to_review(MAX_MOVES))?;
    let report = Report {
        game: &game,
        review: &review,
        is_evaluated: !time.is_zero(),
        default_name,
    };
    if arguments.json {
        let mut json = report.to_json(rules, remarks);
        notes::add_to_json(&game, &mut json);
        print_json(&json)
    } else {
        print(report.to_text() + &notes::to_text(&game))
    }
}
