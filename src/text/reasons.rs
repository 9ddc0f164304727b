//! What the inspector, the debugger and a comparison say.

use crate::judge::{Fault, visible};
use crate::play::history::record::Unreadable;
use crate::text::{self, grouped};
use crate::{Block, Cell, Row};

const PLAYERS_NAMED: usize = 5;

pub fn row(row: Row) -> String {
    text::row_of(grouped(row.length()), row.first, row.last)
}

pub fn debugger_status(line: usize, text: &str) -> String {
    if line == 0 {
        text::first_line().into()
    } else {
        text::after_line(line, text)
    }
}

/// Names blocks by their first stones.
pub fn named_blocks(firsts: &[Cell]) -> String {
    match firsts {
        [] => String::new(),
        [only] => text::block_at(only),
        [others @ .., last] => text::blocks_at(text::listed(others), last),
    }
}

pub fn size_and_players(block: &Block) -> String {
    let mut players = text::listed(block.players.iter().take(PLAYERS_NAMED));
    if block.players.len() > PLAYERS_NAMED {
        let unnamed = block.players.len() - PLAYERS_NAMED;
        players += &format!(" +{}", grouped(unnamed as u64));
    }
    if block.players.len() == 1 {
        text::of_player(text::stones(block.size), players)
    } else {
        text::of_players(text::stones(block.size), players)
    }
}

pub fn unreadable_failure(error: &Unreadable) -> String {
    text::cannot_open(match error {
        Unreadable::Newer(_) => text::newer_failure().into(),
        _ => text::unreadable_record(error),
    })
}

/// What is wrong with another program's answer.
pub fn fault(fault: &Fault) -> String {
    fault_quoting(fault, |line| format!("“{}”", visible(line)))
}

pub fn fault_quoting(fault: &Fault, quoted: fn(&str) -> String) -> String {
    match fault {
        Fault::Cells {
            missing,
            extra,
            off_board,
        } => {
            let extra = extra.len() + off_board.len();
            text::wrong_cells(grouped(missing.len() as u64), grouped(extra as u64))
        }
        Fault::Repeated(cell) => text::cell_is_repeated(cell),
        Fault::Order(first, second) => text::wrong_order(first, second),
        Fault::Stray(line) if line.trim().is_empty() => text::blank_line().into(),
        Fault::Stray(line) => text::stray_line(quoted(line)),
        Fault::EchoOfFreeCell => text::echo_of_free_cell().into(),
        Fault::Line { expected, found } => text::wrong_line(
            quoted(expected),
            found
                .as_deref()
                .map_or(text::end_of_output().into(), quoted),
        ),
    }
}
