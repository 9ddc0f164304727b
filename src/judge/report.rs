//! A difference in words and in a drawing, for the command line.

use super::drawing::draw;
use super::{Difference, Fault, Trial, Why, is_below_zero};
use crate::script::{Command, Verb};
use crate::{Board, Cell, Row};

const CELLS_EXPLAINED: usize = 8;

fn row(row: Row) -> String {
    format!(
        "a row of {} from {} to {}",
        row.length(),
        row.first,
        row.last
    )
}

fn because(why: Why) -> String {
    match why {
        Why::OffBoard => "it is off the board".into(),
        Why::Free => "it is free".into(),
        Why::Stone(owner) => format!("it holds a stone of player {owner}"),
        Why::Row(made) => format!("player {} would make {}", made.player, row(made)),
        Why::SameBlock(made) => format!(
            "player {} would make {}, with a stone of this block",
            made.player,
            row(made)
        ),
        Why::NoRow(player) => format!("player {player} would make no row of three there"),
        Why::NoRowOfOthers(player) => {
            format!("no player other than {player} would make a row of three there")
        }
        Why::OtherBlock(made) => {
            format!(
                "player {} would make {}, but with no stone of this block",
                made.player,
                row(made)
            )
        }
    }
}

fn wrong_cells(board: &mut Board, command: Command, label: &str, cells: &[Cell]) -> Vec<String> {
    let explain = |&cell: &Cell| {
        Some(format!(
            "{cell} is {label}: {}.",
            because(Why::of(board, command, cell)?)
        ))
    };
    let mut lines: Vec<String> = cells
        .iter()
        .take(CELLS_EXPLAINED)
        .filter_map(explain)
        .collect();
    lines.extend(
        (cells.len() > CELLS_EXPLAINED)
            .then(|| format!("{} more are {label}.", cells.len() - CELLS_EXPLAINED)),
    );
    lines
}

fn wrong_line(expected: Option<&str>, found: Option<&str>) -> String {
    let quote = |line: Option<&str>| match line {
        Some(line) => format!("{:?}", line.chars().take(60).collect::<String>()),
        None => "the end of the output".into(),
    };
    format!("Expected {}, but found {}.", quote(expected), quote(found))
}

fn win_or_not(board: &Board, command: Command) -> Option<String> {
    let (player, h) = (command.player(board)?, board.rules().win_length());
    Some(
        match board
            .winning_rows()
            .into_iter()
            .find(|row| row.player == player)
        {
            Some(winning) => format!("Player {player} has {}, and {h} or more win.", row(winning)),
            None => format!("Player {player} has no row of {h} or more."),
        },
    )
}

/// The board when the difference arose, and the reason for it, as titled sections.
pub fn explain(trial: &Trial, Difference { answer, fault }: &Difference) -> Vec<(String, String)> {
    let (mut marks, mut sections, source) = (Vec::new(), Vec::new(), trial.source_of(*answer));
    let mut reasons = match fault {
        Fault::Cells { .. } => Vec::new(),
        Fault::Repeated(cell) => vec![format!(
            "The cells are right, but {cell} is listed more than once."
        )],
        Fault::Order(first, second) => {
            vec![format!(
                "The cells are right, but {first} comes before {second}. Lists go by x, then y, as numbers."
            )]
        }
        Fault::Line {
            found: Some(line), ..
        } if is_below_zero(line) => {
            vec![format!(
                "{:?} is off the board: coordinates start at 0.",
                line.trim()
            )]
        }
        Fault::Line { expected, found } => vec![wrong_line(expected.as_deref(), found.as_deref())],
    };
    let mut title = "Reason".to_owned();
    if let Some((index, mut board)) = source {
        let command = trial.0[index].command;
        let number = trial.0[..=index]
            .iter()
            .map(|line| line.to_string().lines().count())
            .sum::<usize>();
        title = format!("Reason, at line {number} ({command})");
        let mut legend = "";
        match fault {
            Fault::Cells { missing, extra } => {
                marks.extend(
                    missing
                        .iter()
                        .map(|&cell| (cell, '?'))
                        .chain(extra.iter().map(|&cell| (cell, '!'))),
                );
                reasons.extend(wrong_cells(&mut board, command, "missing", missing));
                reasons.extend(wrong_cells(&mut board, command, "extra", extra));
                marks.retain(|&(cell, _)| board.rules().area().contains(cell));
                legend = match ['?', '!'].map(|sign| marks.iter().any(|&(_, mark)| mark == sign)) {
                    [true, true] => " (? missing, ! extra)",
                    [true, false] => " (? missing)",
                    [false, true] => " (! extra)",
                    [false, false] => "",
                };
            }
            Fault::Repeated(cell) => (marks, legend) = (vec![(*cell, '!')], " (! repeated)"),
            Fault::Order(first, second) => {
                (marks, legend) = (vec![(*first, '!'), (*second, '!')], " (! out of order)")
            }
            Fault::Line { .. } if command.verb == Verb::Won => {
                reasons.extend(win_or_not(&board, command))
            }
            Fault::Line { .. } => {}
        }
        sections.push((format!("Board{legend}"), draw(&board, &marks)));
    }
    sections.push((title, reasons.join("\n")));
    sections
}
