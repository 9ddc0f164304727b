//! The game in words: its turn, its steps, its cells, the inspector's findings and a verdict.

use super::{Filotto, Findings, Model, Suspect};
use crate::app::Page;

use crate::filotto::{Edit, Outcome, StepKind};
use crate::judge::CellReason;
use crate::play::history::StepId;
use crate::script::Verb;
use crate::text::{self, grouped};
use crate::{Block, Cell, Player, Reason, Row};

const WINNERS_NAMED: usize = 3;

impl Model {
    pub fn name_of(&self, player: Player) -> String {
        match self.document().seats.name(player).trim() {
            "" => text::player(player),
            name => name.into(),
        }
    }

    /// Whose turn it is, or how the game has ended.
    pub fn describe_turn(&self) -> String {
        match self.document().outcome() {
            None => text::to_move(self.name_of(self.document().turn())),
            Some(Outcome::Drawn) => text::board_is_full().into(),
            Some(Outcome::Won(winners)) => self.describe_winners(&winners),
        }
    }

    /// Why a win has no row to show for it.
    pub fn describe_forfeit(&self) -> Option<String> {
        let step = self.document().history().shown_step();
        let (player, exit) = step
            .exit()
            .filter(|_| step.standings.winners().is_empty())?;
        Some(text::exit(&self.name_of(player), exit))
    }

    fn describe_winners(&self, winners: &[Player]) -> String {
        let named = winners.iter().take(WINNERS_NAMED);
        let names = text::listed(named.map(|&winner| self.name_of(winner)));
        match winners.len() {
            1 => text::wins(names),
            ..=WINNERS_NAMED => text::winners(names),
            count => text::winners_and_others(names, grouped((count - WINNERS_NAMED) as u64)),
        }
    }

    pub fn describe_step(&self, id: StepId) -> String {
        let step = self.document().history().step(id);
        if let Some((player, exit)) = step.exit() {
            return text::exit(&self.name_of(player), exit);
        }
        let edit_count = grouped(step.edits.len() as u64);
        match self.document().only_edit_of(id) {
            Some(Edit::Create(_)) => text::new_game().into(),
            Some(Edit::Place(player, cell)) => format!(
                "{} {}",
                self.name_of(player),
                Filotto::name_of_cell(self, cell)
            ),
            Some(Edit::Erase(_, cell)) => text::erased_cell(cell),
            None if step.kind == StepKind::Script => text::script_step(edit_count),
            None => text::stroke_step(edit_count),
        }
    }

    /// Whose stone is on a cell, or whether it is good or bad for the watched player.
    pub(super) fn describe_cell(&self, cell: Cell) -> String {
        let board = self.document().board();
        if let Some(owner) = board.owner(cell) {
            return self.name_of(owner);
        }
        if !self.may_assist() {
            return text::free_cell().into();
        }
        let player = self.watched();
        let is_good = board.good_cells_in(player, cell.into()).next().is_some();
        let is_bad = board.bad_cells_in(player, cell.into()).next().is_some();
        match (is_good, is_bad) {
            (false, false) => text::free_cell().into(),
            (true, false) => text::good_for(self.name_of(player)),
            (false, true) => text::bad_for(self.name_of(player)),
            (true, true) => text::good_and_bad_for(self.name_of(player)),
        }
    }

    /// The inspector's paragraphs.
    pub fn describe_findings(&self) -> Vec<String> {
        match self.findings() {
            None => vec![text::inspector_hint().into()],
            Some(Findings::Free {
                cell,
                reasons,
                blocks_beside,
            }) => self.describe_free_cell(*cell, reasons, blocks_beside),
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

    fn describe_free_cell(&self, cell: Cell, reasons: &[Reason], beside: &[Cell]) -> Vec<String> {
        let explain = |reason: &Reason| {
            let name = self.name_of(reason.row.player);
            let why = text::good_because(
                cell,
                name,
                text::reasons::row(reason.row),
                text::reasons::named_blocks(&reason.blocks),
            );
            if reason.wins {
                format!("{why} {}", text::wins_at_once())
            } else {
                why
            }
        };
        let mut sentences: Vec<String> = reasons.iter().map(explain).collect();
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
        let name = self.name_of(owner);
        if rows.is_empty() {
            return vec![text::stone_in_no_row(cell, name)];
        }
        let describe = |&row: &Row| {
            let sentence = text::stone_in_row(cell, &name, text::reasons::row(row));
            let wins = row.length() >= self.document().rules().win_length();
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
            |row: Row| text::would_make(self.name_of(row.player), text::reasons::row(row));
        let why = match suspect.why {
            CellReason::OffBoard => text::is_off_board().into(),
            CellReason::Free => text::cell_is_free().into(),
            CellReason::Stone(owner) => text::holds_stone(self.name_of(owner)),
            CellReason::Row(row) => would_make(row),
            CellReason::NoRow(player) => text::makes_no_row(self.name_of(player)),
            CellReason::NoRowOfOthers(player) => text::others_make_no_row(self.name_of(player)),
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
        self.page.debugger.as_ref()?.fault_on_show()?;
        let command = self
            .debugged_command()
            .filter(|command| command.verb == Verb::Won)?;
        let board = self.document().board();
        let player = command.player(board)?;
        let name = self.name_of(player);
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
