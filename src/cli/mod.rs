//! The command line: its arguments, and how it ends.

mod arena;
mod draw;
mod generate;
mod gomocup;
mod grade;
mod hex;
mod judge;
mod labels;
mod lines;
mod program;
mod puzzles;
mod review;
mod run;
mod terminal;

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::text;
use program::{measure, sandbox};
use terminal::{complain, fresh_seed, read_text, unless_pipe_closed};

/// Runs Filotto scripts: k players, h in a row, on a board as large as a u64.
#[derive(Parser)]
#[command(name = "filotto", version, after_help = language_help())]
#[command(args_conflicts_with_subcommands = true)]
#[command(subcommand_value_name = "TOOL", subcommand_help_heading = "Tools")]
struct Arguments {
    /// The script to run; standard input if it is left out or is "-"
    file: Option<PathBuf>,
    #[command(subcommand)]
    tool: Option<Tool>,
}

#[derive(Subcommand)]
enum Tool {
    /// Write a valid random script that aims at what solutions get wrong
    Gen(generate::Arguments),
    /// Check another solution against the engine, and shrink a script that it fails on
    Judge(judge::Arguments),
    /// Judge many solutions, with a verdict for each command letter
    Grade(grade::Arguments),
    /// Play bots against each other, your own among them, and rank them
    Arena(arena::Arguments),
    /// Draw the position that a script ends in, as an SVG figure
    Draw(draw::Arguments),
    /// Review a game of Filotto, gomoku or Hex: the chances, the mistakes and the losing move
    Review(review::Arguments),
    /// List the puzzles that the page has, or make a set from the bots' games
    #[command(subcommand)]
    Puzzles(puzzles::Tool),
    /// Play gomoku by the Gomocup protocol, as the program also does when its name starts with
    /// "pbrain-"
    Gomocup(gomocup::Arguments),
    /// Hex, from IOI 1997: a player, and the contest
    #[command(subcommand)]
    Hex(hex::Tool),
    /// Labels for your own map or plot, and Map Labelling from IOI 1997
    #[command(subcommand)]
    Labels(labels::Tool),
    #[command(name = measure::SUBCOMMAND, hide = true)]
    Measure(measure::Arguments),
    #[command(name = sandbox::SUBCOMMAND, hide = true)]
    Confine(sandbox::Arguments),
}

/// The exit code of a program that could not do its job.
const FAILED: u8 = 2;

fn language_help() -> String {
    let mut help = String::from("Script commands, one a line:\n");
    for (form, summary) in text::script::command_summaries() {
        let _ = writeln!(help, "  {form:9}{summary}");
    }
    help + r"
A cell is good for m if m's stone there would make three in a row, and bad for
m if it is good for anyone else. A list repeats its command, then gives one
'x y' a line.

Example:
  $ printf 'c 9 2 4\ni 1 3 3\ni 1 4 4\ns 1\n' | filotto
  s 1
  2 2
  5 5

Exit status: 0, or 1 if a line was rejected, or 2 if the script could not be run."
}

/// Gomocup's managers find engines by such a name, and give them no arguments.
fn is_named_as_a_brain() -> bool {
    let path = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let name = path.file_name().unwrap_or_default().to_ascii_lowercase();
    name.as_encoded_bytes().starts_with(b"pbrain-")
}

fn parse_arguments() -> Arguments {
    if !is_named_as_a_brain() {
        return Arguments::parse();
    }
    Arguments {
        file: None,
        tool: Some(Tool::Gomocup(gomocup::Arguments::parse())),
    }
}

/// Runs the program.
pub fn main() -> ExitCode {
    let Arguments { file, tool } = parse_arguments();
    let result = match tool {
        None => run::run(file.as_deref()),
        Some(Tool::Gen(arguments)) => generate::run(arguments),
        Some(Tool::Judge(arguments)) => judge::run(arguments),
        Some(Tool::Grade(arguments)) => grade::run(arguments),
        Some(Tool::Arena(arguments)) => arena::run(arguments),
        Some(Tool::Review(arguments)) => review::run(arguments),
        Some(Tool::Puzzles(puzzles::Tool::List(list))) => list.run(),
        Some(Tool::Puzzles(puzzles::Tool::Make(make))) => make.run(),
        Some(Tool::Draw(arguments)) => draw::run(arguments),
        Some(Tool::Measure(arguments)) => measure::run(arguments),
        Some(Tool::Confine(arguments)) => sandbox::run(arguments),
        Some(Tool::Gomocup(arguments)) => gomocup::run(arguments),
        Some(Tool::Hex(hex::Tool::Gtp(gtp))) => gtp.run(),
        Some(Tool::Hex(hex::Tool::Contest(contest))) => contest.run(),
        Some(Tool::Labels(labels::Tool::Place(place))) => place.run(),
        Some(Tool::Labels(labels::Tool::Solve(solve))) => solve.run(),
        Some(Tool::Labels(labels::Tool::Check(check))) => check.run(),
    };
    result.unwrap_or_else(|message| {
        complain(message);
        ExitCode::from(FAILED)
    })
}
