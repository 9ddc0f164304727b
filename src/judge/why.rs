//! Why a command's answer holds a cell, or does not.

use crate::script::{Command, Verb};
use crate::{Board, Cell, Player, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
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

impl Why {
    /// `board` is as it was when the command was given. `None` if that prints no list.
    pub fn of(board: &mut Board, command: Command, cell: Cell) -> Option<Self> {
        let player = command.player(board)?;
        if !board.rules().area().contains(cell) {
            return Some(Self::OffBoard);
        }
        if let Some(owner) = board.owner(cell) {
            return Some(Self::Stone(owner));
        }
        let reasons = board.reasons(cell);
        let mut own = reasons.iter().filter(|reason| reason.row.player == player);
        Some(match (command.verb, own.clone().next()) {
            (Verb::List, _) => Self::Free,
            (Verb::Bad, _) => match reasons.iter().find(|reason| reason.row.player != player) {
                Some(reason) => Self::Row(reason.row),
                None => Self::NoRowOfOthers(player),
            },
            (Verb::Good | Verb::BlockGood, None) => Self::NoRow(player),
            (Verb::Good, Some(reason)) => Self::Row(reason.row),
            (Verb::BlockGood, Some(first)) => {
                let stone = command.cell()?;
                let drawing = own.find(|reason| {
                    reason
                        .blocks
                        .iter()
                        .any(|&other| board.connected(stone, other))
                });
                drawing.map_or(Self::OtherBlock(first.row), |reason| {
                    Self::SameBlock(reason.row)
                })
            }
            _ => return None,
        })
    }
}
