//! `filotto gen`: writes a random script.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use super::terminal::{print, unless_pipe_closed};
use crate::judge::speed::{LARGEST_SIZE, Operation, SMALLEST_SIZE};
use crate::judge::{Recipe, generate};

#[derive(Args)]
pub(super) struct Arguments {
    /// How many commands to write, the first c and the last f among them
    #[arg(long, visible_alias = "length", default_value_t = 200)]
    #[arg(value_parser = value_parser!(u64).range(2..))]
    lines: u64,
    /// Write a script of `judge --speed` instead, aimed at the cost of one operation
    #[arg(long, value_name = "OPERATION", value_parser = operation_parser())]
    #[arg(conflicts_with_all = ["lines", "size", "players", "win_length", "strict", "large"])]
    speed: Option<&'static Operation>,
    /// About how many stones that script holds
    #[arg(long, default_value_t = 1024, requires = "speed")]
    #[arg(value_parser = value_parser!(u64).range(SMALLEST_SIZE..=16 * LARGEST_SIZE))]
    stones: u64,
    #[command(flatten)]
    options: ScriptOptions,
}

/// The options that `gen`, `judge` and `grade` share.
#[derive(Args)]
pub(super) struct ScriptOptions {
    /// The same seed and options give the same script everywhere
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub recipe: Recipe,
}

pub(super) fn operation_parser() -> impl TypedValueParser<Value = &'static Operation> {
    let describe = |operation: &Operation| PossibleValue::new(operation.name).help(operation.about);
    PossibleValuesParser::new(Operation::ALL.iter().map(describe))
        .try_map(|name| Operation::named(&name).ok_or("no such operation"))
}

pub(super) fn run(
    Arguments {
        lines,
        speed,
        stones,
        options,
    }: Arguments,
) -> Result<ExitCode, String> {
    if let Some(operation) = speed {
        print(operation.script(stones, options.seed))?;
        return Ok(ExitCode::SUCCESS);
    }
    let script =
        generate(options.recipe, options.seed, lines).map_err(|error| error.to_string())?;
    unless_pipe_closed(print_all(script))?;
    Ok(ExitCode::SUCCESS)
}

fn print_all(lines: impl Iterator<Item = impl Display>) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for line in lines {
        write!(output, "{line}")?;
    }
    output.flush()
}
