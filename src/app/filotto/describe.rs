//! The board in words: its cells, the inspector's findings, and a verdict on another program.

use super::inspector::Findings;
use super::{Scene, Suspect};
use crate::app::game::PageRules;
use crate::filotto::row_rule::BLACK;
use crate::judge::CellReason;
use crate::play::Swap2;
use crate::script::Verb;
use crate::{Block, Cell, Player, Reason, Row, text};

impl Scene<'_> {
    /// Whether it is good or bad for the watched player.
    pub(super) fn describe_free_cell(&self, cell: Cell) -> String {
        if let Some(foul) = PageRules::foul_at(self.game, BLACK, cell) {
            return text::forbidden_cell(foul);
        }
        let board = self.game.board();
        let player = self.watched();
        let is_good = self.may_assist && board.good_cells_in(player, cell.into()).next().is_some();
        let is_bad = self.may_assist && board.bad_cells_in(player, cell.into()).next().is_some();
        match (is_good, is_bad) {
            (false, false) => text::free_cell().into(),
            (true, false) => text::good_for(self.names.player(player)),
            (false, true) => text::bad_for(self.names.player(player)),
            (true, true) => text::good_and_bad_for(self.names.player(player)),
        }
    }

    /// `None` once the colours are settled. `is_to_move` says whether the reader is.
    pub fn describe_swap2(&self, is_to_move: bool) -> Option<String> {
        Some(match self.game.shown().swap2? {
            Swap2::Opening(left) => text::opening_stone(4 - left),
            Swap2::Adding(left) => text::added_stone(3 - left),
            _ if !is_to_move => text::choosing_colour(self.names.mover()),
            Swap2::FirstChoice => text::first_choice().into(),
            Swap2::LastChoice => text::last_choice().into(),
        })
    }

    /// The inspector's paragraphs.
    pub fn describe_findings(&self) -> Vec<String> {
        match self.findings {
            None => vec![text::inspector_hint().into()],
            Some(Findings::Free {
                cell,
                reasons,
                blocks_beside,
            }) => self.describe_reasons(*cell, reasons, blocks_beside),
            Some(Findings::Stone {
                cell,
                owner,
                rows,
                block,
                parts,
            }) => {
                let mut sentences = self.describe_rows_of_stone(*cell, *owner, rows);
                sentences.extend(describe_block_of_stone(block, *parts));
                sentences
            }
        }
    }

    fn describe_reasons(&self, cell: Cell, reasons: &[Reason], beside: &[Cell]) -> Vec<String> {
        let explain = |reason: &Reason| {
            let name = self.names.player(reason.row.player);
            let why = text::good_because(
                cell,
                name,
                text::reasons::row(reason.row),
                text::reasons::named_blocks(&reason.blocks),
            );
            if self.game.rules().is_winning(reason.row) {
                format!("{why} {}", text::wins_at_once())
            } else {
                why
            }
        };
        let forbidden =
            PageRules::foul_at(self.game, BLACK, cell).map(|foul| text::is_forbidden(cell, foul));
        let mut sentences =
            Vec::from_iter(forbidden.into_iter().chain(reasons.iter().map(explain)));
        if reasons.is_empty() {
            sentences.push(text::good_for_nobody(cell));
        }
        sentences.push(match beside.len() {
            0 => text::touches_nothing().into(),
            1 => text::would_extend(text::reasons::named_blocks(beside)),
            _ => text::would_join(text::reasons::named_blocks(beside)),
        });
        sentences
    }

    fn describe_rows_of_stone(&self, cell: Cell, owner: Player, rows: &[Row]) -> Vec<String> {
        let name = self.names.player(owner);
        if rows.is_empty() {
            return vec![text::stone_in_no_row(cell, name)];
        }
        let describe = |&row: &Row| {
            let sentence = text::stone_in_row(cell, &name, text::reasons::row(row));
            let wins = self.game.rules().is_winning(row);
            if wins {
                format!("{sentence} {}", text::row_wins())
            } else {
                sentence
            }
        };
        rows.iter().map(describe).collect()
    }

    /// Why a cell is wrong in another program's output.
    pub fn describe_suspect(&self, suspect: &Suspect) -> String {
        let would_make =
            |row: Row| text::would_make(self.names.player(row.player), text::reasons::row(row));
        let why = match suspect.why {
            CellReason::OffBoard => text::is_off_board().into(),
            CellReason::Free => text::cell_is_free().into(),
            CellReason::Stone(owner) => text::holds_stone(self.names.player(owner)),
            CellReason::Row(row) => would_make(row),
            CellReason::NoRow(player) => text::makes_no_row(self.names.player(player)),
            CellReason::NoRowOfOthers(player) => {
                text::others_make_no_row(self.names.player(player))
            }
            CellReason::SameBlock(row) => text::same_block(would_make(row)),
            CellReason::OtherBlock(row) => text::other_block(would_make(row)),
        };
        if suspect.is_missing {
            text::cell_is_missing(suspect.cell, why)
        } else {
            text::cell_is_extra(suspect.cell, why)
        }
    }

    /// The reason for the answer to a `v` that the other program has got wrong.
    pub fn describe_disputed_win(&self) -> Option<String> {
        self.study.console.debugger()?.fault_on_show()?;
        let command = self
            .study
            .console
            .debugged_command()
            .filter(|command| command.verb == Verb::Won)?;
        let board = self.game.board();
        let player = command.player(board)?;
        let name = self.names.player(player);
        Some(
            match board
                .winning_rows()
                .into_iter()
                .find(|row| row.player == player)
            {
                Some(row) => text::has_won(name, text::reasons::row(row)),
                None => text::has_not_won(name, board.rules().win_length()),
            },
        )
    }
}

fn describe_block_of_stone(block: &Block, parts: usize) -> [String; 2] {
    let erasing = if parts > 1 {
        text::would_split(parts)
    } else {
        text::would_not_split().into()
    };
    [
        text::its_block(block.first, text::reasons::size_and_players(block)),
        erasing,
    ]
}
