//! Why a command's answer holds a cell, or does not. The reason comes from the board alone,
//! whatever a solution has printed.

use crate::script::{Command, Verb};
use crate::{Board, Cell, Player, Reason, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellReason {
    OffBoard,
    Free,
    Stone(Player),
    /// The cell belongs in the list, for the row that a stone there would make.
    Row(Row),
    /// This player would make no row there.
    NoRow(Player),
    /// Nobody but this player would, if even they.
    NoRowOfOthers(Player),
    /// The cell belongs in a block's list, for a row that takes a stone from that block.
    SameBlock(Row),
    /// The row takes no stone from the block in question.
    OtherBlock(Row),
}

impl CellReason {
    /// `board` is as it was when the command was given. The result is `None` if the command prints
    /// no list.
    pub fn of(board: &mut Board, command: Command, cell: Cell) -> Option<Self> {
        let player = command.player(board)?;
        if !board.rules().area().contains(cell) {
            return Some(Self::OffBoard);
        }
        if let Some(owner) = board.owner(cell) {
            return Some(Self::Stone(owner));
        }
        let (own, others): (Vec<Reason>, Vec<Reason>) = board
            .reasons(cell)
            .into_iter()
            .partition(|reason| reason.row.player == player);
        let why = match command.verb {
            Verb::List => Self::Free,
            Verb::Bad => match others.first() {
                Some(reason) => Self::Row(reason.row),
                None => Self::NoRowOfOthers(player),
            },
            Verb::Good | Verb::BlockGood if own.is_empty() => Self::NoRow(player),
            Verb::Good => Self::Row(own[0].row),
            Verb::BlockGood => {
                let stone = command.cell()?;
                match own.iter().find(|reason| uses_block(board, reason, stone)) {
                    Some(reason) => Self::SameBlock(reason.row),
                    None => Self::OtherBlock(own[0].row),
                }
            }
            _ => return None,
        };
        Some(why)
    }
}

/// Whether a reason's row takes a stone from the block that has `stone`.
fn uses_block(board: &mut Board, reason: &Reason, stone: Cell) -> bool {
    let mut blocks = reason.blocks.iter();
    blocks.any(|&other| board.connected(stone, other))
}
