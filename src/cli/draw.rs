//! `filotto draw`: the position that a script ends in, as an SVG figure.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::terminal::{Input, decoded, numbers, print, write_file};
use crate::figure::{Figure, Highlights, MAX_SIDE, TooLarge, Whose, sides};
use crate::play::Seats;
use crate::script::final_board;
use crate::{Board, Cell, Rect, RuleError};

#[derive(Args)]
#[command(after_help = "\
The figure is cropped to the stones, and holds at most 64 cells a side.

Example:
  $ filotto draw game.in --blocks --good 1 --bad 1 -o game.svg")]
pub(super) struct Arguments {
    /// The script; standard input if it is left out or is "-"
    script: Option<PathBuf>,
    /// Write the figure here [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Outline the blocks
    #[arg(long)]
    blocks: bool,
    /// Mark the cells that are good for this player
    #[arg(long, value_name = "PLAYER")]
    good: Option<u64>,
    /// Mark the cells that are bad for this player
    #[arg(long, value_name = "PLAYER")]
    bad: Option<u64>,
    /// Shade this stone's block, and mark the cells that t lists for it
    #[arg(long, value_name = "X,Y", value_parser = numbers::<2>)]
    block: Option<[u64; 2]>,
    /// Mark the cells where someone would win at once
    #[arg(long)]
    threats: bool,
    /// Draw the cells between these two corners
    #[arg(long, value_name = "X1,Y1,X2,Y2", value_parser = numbers::<4>)]
    region: Option<[u64; 4]>,
}

pub(super) fn run(arguments: Arguments) -> Result<ExitCode, String> {
    let Input { name, bytes } = Input::open(arguments.script.as_deref())?;
    let mut board =
        final_board(decoded(bytes)).map_err(|why| format!("cannot draw {name}: {why}"))?;
    let highlights = arguments.highlights(&board)?;
    let figure = match arguments.region {
        Some(corners) => {
            let area = region(corners, &board)?;
            Figure::of_area(&mut board, area, highlights)
        }
        None => Figure::of_stones(&mut board, highlights),
    };
    let svg = figure
        .map_err(|TooLarge(area)| arguments.refusal(area))?
        .to_svg(&Seats::default());
    match &arguments.output {
        Some(path) => write_file(path, &svg)?,
        None => print(svg)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn region([x1, y1, x2, y2]: [u64; 4], board: &Board) -> Result<Rect, String> {
    let last = board.rules().size() - 1;
    let area = Rect::spanning(Cell::new(x1, y1), Cell::new(x2, y2));
    area.within(board.rules().area()).ok_or(format!(
        "--region is off the board; expected x and y from 0 to {last}"
    ))
}

impl Arguments {
    fn highlights(&self, board: &Board) -> Result<Highlights, String> {
        let player = |option: &str, number: Option<u64>| {
            let player = number
                .map(|number| board.rules().player(number))
                .transpose();
            player.map_err(|error: RuleError| format!("{option}: {error}"))
        };
        let block = self.block.map(|[x, y]| Cell::new(x, y));
        if let Some(cell) = block.filter(|&cell| board.owner(cell).is_none()) {
            return Err(format!("--block: there is no stone on {cell}"));
        }
        Ok(Highlights {
            blocks: self.blocks,
            good: player("--good", self.good)?.map(Whose::Of),
            bad: player("--bad", self.bad)?,
            block,
            threats: self.threats,
            ..Highlights::default()
        })
    }

    fn refusal(&self, area: Rect) -> String {
        let (columns, rows) = sides(area);
        let limit =
            format!("{columns} × {rows} cells, and a figure holds at most {MAX_SIDE} a side");
        if self.region.is_some() {
            return format!("the region has {limit}");
        }
        let (min, max) = (area.min(), area.max());
        format!(
            "the stones need the cells from {min} to {max}. That is {limit}; choose a part with --region X1,Y1,X2,Y2"
        )
    }
}
