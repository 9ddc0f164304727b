//! A difference in words and in a drawing, for the command line.

use super::drawing::{Mark, draw};

use crate::judge::{CellReason, Fault, Trial, visible};
use crate::script::{Command, Verb};
use crate::{Board, Cell, Row, text};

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
    if !matches!(fault, Fault::Cells { .. }) {
        let quoted = |line: &str| format!("\"{}\"", visible(line));
        reasons.push(text::reasons::fault_quoting(fault, quoted));
    }
    let Some((index, mut board)) =
        blamed.and_then(|index| Some((index, trial.board_after(index)?)))
    else {
        return vec![Section::new("Reason", reasons.join("\n"))];
    };
    let command = trial.command(index);
    match fault {
        Fault::Cells {
            missing,
            extra,
            off_board,
        } => {
            reasons.extend(wrong_cells(&mut board, command, "missing", missing));
            reasons.extend(wrong_cells(&mut board, command, "extra", extra));
            let off_board = off_board.iter().take(CELLS_EXPLAINED);
            reasons.extend(off_board.map(|cell| text::cell_is_extra(cell, text::is_off_board())));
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
    let name = |player| format!("player {player}");
    let would_make = |row: Row| text::would_make(name(row.player), describe(row));
    match why {
        CellReason::OffBoard => text::is_off_board().into(),
        CellReason::Free => text::cell_is_free().into(),
        CellReason::Stone(owner) => text::holds_stone(name(owner)),
        CellReason::Row(row) => would_make(row),
        CellReason::SameBlock(row) => format!("{}, with a stone of this block", would_make(row)),
        CellReason::OtherBlock(row) => text::other_block(would_make(row)),
        CellReason::NoRow(player) => text::makes_no_row(name(player)),
        CellReason::NoRowOfOthers(player) => text::others_make_no_row(name(player)),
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
    text::row_of(row.length(), row.first, row.last)
}
