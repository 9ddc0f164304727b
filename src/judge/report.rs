//! A difference in words and in a drawing, for the command line.

use super::drawing::{Mark, draw};

use super::{CellReason, Fault, Trial, visible};
use crate::script::{Command, Verb};
use crate::{Board, Cell, Row};

const CELLS_EXPLAINED: usize = 8;

const MISSING: char = '?';
const WRONG: char = '!';

/// A part of a report.
pub struct Section {
    pub title: String,
    pub text: String,
}

impl Section {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
        }
    }
}

/// The board at the line with the index `blamed`, and last the reason for its fault.
pub fn explain(trial: &Trial, blamed: Option<usize>, fault: &Fault) -> Vec<Section> {
    let mut reasons = Vec::new();
    if let Some(summary) = summary(fault) {
        reasons.push(summary);
    }
    let Some((index, mut board)) =
        blamed.and_then(|index| Some((index, trial.board_after(index)?)))
    else {
        return vec![Section::new("Reason", reasons.join("\n"))];
    };
    let command = trial.lines[index].command;
    match fault {
        Fault::Cells {
            missing,
            extra,
            off_board,
        } => {
            reasons.extend(wrong_cells(&mut board, command, "missing", missing));
            reasons.extend(wrong_cells(&mut board, command, "extra", extra));
            let why = because(CellReason::OffBoard);
            let off_board = off_board.iter().take(CELLS_EXPLAINED);
            reasons.extend(off_board.map(|cell| format!("{cell} is extra: {why}.")));
        }
        Fault::Line { .. } if command.verb == Verb::Won => {
            reasons.extend(win_or_not(&board, command));
        }
        _ => {}
    }
    let title = format!("Reason, at line {} ({command})", trial.line_number(index));
    vec![
        board_section(&board, fault),
        Section::new(title, reasons.join("\n")),
    ]
}

/// What can be said of a fault without the board.
fn summary(fault: &Fault) -> Option<String> {
    let sentence = match fault {
        Fault::Cells { .. } => return None,
        Fault::Repeated(cell) => {
            format!("The cells are right, but {cell} is listed more than once.")
        }
        Fault::Order(first, second) => format!(
            "The cells are right, but {first} comes before {second}. \
             Lists go by x, then y, as numbers."
        ),
        Fault::Stray(line) if line.trim().is_empty() => "A blank line does not belong here.".into(),
        Fault::Stray(line) => format!("The line \"{}\" does not belong here.", visible(line)),
        Fault::EchoOfFreeCell => {
            "The cell is free, so t prints nothing, not even its own line.".into()
        }
        Fault::Line {
            expected,
            found: Some(found),
        } => {
            format!(
                "Expected \"{}\", but found \"{}\".",
                visible(expected),
                visible(found)
            )
        }
        Fault::Line {
            expected,
            found: None,
        } => {
            format!(
                "Expected \"{}\", but found the end of the output.",
                visible(expected)
            )
        }
    };
    Some(sentence)
}

/// The drawing, under a title that explains the marks on it.
fn board_section(board: &Board, fault: &Fault) -> Section {
    let mut marks = Vec::new();
    let mut legend = Vec::new();
    let mut mark = |cells: &[Cell], symbol: char, meaning: &str| {
        let count_before = marks.len();
        for &cell in cells {
            if board.rules().area().contains(cell) {
                marks.push(Mark { cell, symbol });
            }
        }
        if marks.len() > count_before {
            legend.push(format!("{symbol} {meaning}"));
        }
    };
    match fault {
        Fault::Cells { missing, extra, .. } => {
            mark(missing, MISSING, "missing");
            mark(extra, WRONG, "extra");
        }
        Fault::Repeated(cell) => mark(&[*cell], WRONG, "repeated"),
        Fault::Order(first, second) => mark(&[*first, *second], WRONG, "out of order"),
        Fault::Stray(_) | Fault::EchoOfFreeCell | Fault::Line { .. } => {}
    }
    let title = if legend.is_empty() {
        "Board".into()
    } else {
        format!("Board ({})", legend.join(", "))
    };
    Section::new(title, draw(board, &marks))
}

/// A sentence for each of the first few cells, which are all "missing" or all "extra".
fn wrong_cells(board: &mut Board, command: Command, kind: &str, cells: &[Cell]) -> Vec<String> {
    let mut sentences = Vec::new();
    for &cell in cells.iter().take(CELLS_EXPLAINED) {
        if let Some(why) = CellReason::of(board, command, cell) {
            sentences.push(format!("{cell} is {kind}: {}.", because(why)));
        }
    }
    if cells.len() > CELLS_EXPLAINED {
        let more = cells.len() - CELLS_EXPLAINED;
        sentences.push(format!("{more} more are {kind}."));
    }
    sentences
}

fn because(why: CellReason) -> String {
    let would_make = |row: Row| format!("player {} would make {}", row.player, describe(row));
    match why {
        CellReason::OffBoard => "it is off the board".into(),
        CellReason::Free => "it is free".into(),
        CellReason::Stone(owner) => format!("it holds a stone of player {owner}"),
        CellReason::Row(row) => would_make(row),
        CellReason::SameBlock(row) => format!("{}, with a stone of this block", would_make(row)),
        CellReason::OtherBlock(row) => {
            format!("{}, but with no stone of this block", would_make(row))
        }
        CellReason::NoRow(player) => format!("player {player} would make no row of three there"),
        CellReason::NoRowOfOthers(player) => {
            format!("no player other than {player} would make a row of three there")
        }
    }
}

fn win_or_not(board: &Board, command: Command) -> Option<String> {
    let player = command.player(board)?;
    let h = board.rules().win_length();
    let mut rows = board.winning_rows().into_iter();
    let sentence = match rows.find(|row| row.player == player) {
        Some(row) => format!(
            "Player {player} has {}, and {h} or more win.",
            describe(row)
        ),
        None => format!("Player {player} has no row of {h} or more."),
    };
    Some(sentence)
}

fn describe(row: Row) -> String {
    let length = row.length();
    format!("a row of {length} from {} to {}", row.first, row.last)
}
