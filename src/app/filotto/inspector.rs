//! What the engine says of the cell that someone points at, and of each block in the list.

use std::ops::Range;

use super::Model;
use crate::app::work::{Unfinished, Work, finished_if};
use crate::board::BlockList;
use crate::filotto::TILES_AT_ONCE;
use crate::script::ScriptTarget;
use crate::{Block, Cell, Player, Reason, Row};

/// Blocks smaller than this are quicker to measure again than to remember.
const WORTH_REMEMBERING: u64 = 256;

pub enum Findings {
    Free {
        cell: Cell,
        /// Each names its blocks by their first stones.
        reasons: Vec<Reason>,
        /// The first stones of the blocks that it touches.
        blocks_beside: Vec<Cell>,
    },
    Stone {
        cell: Cell,
        owner: Player,
        rows: Vec<Row>,
        block: Block,
        /// How many blocks would be left of it without this stone.
        parts: usize,
    },
}

impl Findings {
    fn cell(&self) -> Cell {
        match self {
            Self::Free { cell, .. } | Self::Stone { cell, .. } => *cell,
        }
    }
}

#[derive(Default)]
pub struct Inspector {
    findings: Option<Findings>,
    list: BlockList,
    is_list_complete: bool,
    /// The rows of the list that are in view, and the blocks of the first of them.
    rows: Range<usize>,
    row_blocks: Vec<Block>,
    large_blocks: Vec<Block>,
}

impl Inspector {
    pub(super) fn forget_board(&mut self) {
        *self = Self {
            rows: self.rows.clone(),
            ..Self::default()
        };
    }

    pub(super) fn show_rows(&mut self, rows: Range<usize>) {
        self.rows = rows;
        self.row_blocks.clear();
    }
}

impl Model {
    fn inspected_cell(&self) -> Option<Cell> {
        self.hover.or(self.cursor).or(self.page.selected)
    }

    pub fn findings(&self) -> Option<&Findings> {
        let findings = self.page.inspector.findings.as_ref()?;
        (Some(findings.cell()) == self.inspected_cell()).then_some(findings)
    }

    /// The rows that the inspected cell is in, or would make.
    pub fn inspected_rows(&self) -> Vec<Row> {
        match self.findings() {
            Some(Findings::Free { reasons, .. }) => {
                reasons.iter().map(|reason| reason.row).collect()
            }
            Some(Findings::Stone { rows, .. }) => rows.clone(),
            None => Vec::new(),
        }
    }

    /// A stone of each block that those rows draw on.
    pub fn inspected_blocks(&self) -> Vec<Cell> {
        match self.findings() {
            Some(Findings::Free { reasons, .. }) => reasons
                .iter()
                .flat_map(|reason| reason.blocks.clone())
                .collect(),
            Some(Findings::Stone { cell, .. }) => vec![*cell],
            None => Vec::new(),
        }
    }

    /// The first stone of each block, once they have been counted.
    pub fn block_list(&self) -> Option<&[Cell]> {
        let inspector = &self.page.inspector;
        inspector.is_list_complete.then(|| inspector.list.firsts())
    }

    /// The block in a row of the list that is in view, once it has been measured.
    pub fn listed_block(&self, row: usize) -> Option<&Block> {
        let inspector = &self.page.inspector;
        inspector
            .row_blocks
            .get(row.checked_sub(inspector.rows.start)?)
    }

    /// Does a little of the counting.
    pub(super) fn count_blocks(&mut self) -> Work {
        let inspector = &mut self.page.inspector;
        if !inspector.is_list_complete {
            let board = self.open.document.board_mut();
            inspector.is_list_complete = board.list_blocks(&mut inspector.list, TILES_AT_ONCE);
        }
        finished_if(inspector.is_list_complete)
    }

    /// Counts the blocks, and then measures those in view.
    pub(super) fn advance_block_list(&mut self) -> Work {
        if !self.page.lists_blocks {
            return Ok(());
        }
        self.count_blocks()?;
        let inspector = &self.page.inspector;
        let next_row = inspector.rows.clone().nth(inspector.row_blocks.len());
        let first_stone = next_row.and_then(|row| inspector.list.firsts().get(row).copied());
        let Some(block) = first_stone.and_then(|stone| self.block_at(stone)) else {
            return Ok(());
        };
        self.page.inspector.row_blocks.push(block);
        Err(Unfinished)
    }

    pub(super) fn block_at(&mut self, cell: Cell) -> Option<Block> {
        let large_blocks = &mut self.page.inspector.large_blocks;
        let board = self.open.document.board_mut();
        let holds_cell =
            |block: &&Block| block.bounds.contains(cell) && board.connected(block.first, cell);
        if let Some(known) = large_blocks.iter().find(holds_cell) {
            return Some(known.clone());
        }
        let block = board.block(cell)?;
        if block.size >= WORTH_REMEMBERING {
            large_blocks.push(block.clone());
        }
        Some(block)
    }

    /// Does a little toward the findings.
    pub(super) fn inspect(&mut self) -> Work {
        let Some(cell) = self.inspected_cell().filter(|_| self.findings().is_none()) else {
            return Ok(());
        };
        let board = self.open.document.board_mut();
        finished_if(board.prepare_beside(cell, TILES_AT_ONCE))?;
        let findings = self
            .examine_stone(cell)
            .unwrap_or_else(|| self.examine_free_cell(cell));
        self.page.inspector.findings = Some(findings);
        Ok(())
    }

    fn examine_stone(&mut self, cell: Cell) -> Option<Findings> {
        let owner = self.document().board().owner(cell)?;
        let block = self.block_at(cell)?;
        // `parts_without` lifts the stone for a moment, which a count under way would not survive.
        if !self.page.inspector.is_list_complete {
            self.page.inspector.list = BlockList::default();
        }
        let board = self.open.document.board_mut();
        Some(Findings::Stone {
            cell,
            owner,
            rows: board.rows_through(owner, cell),
            block,
            parts: board.parts_without(cell)?,
        })
    }

    fn examine_free_cell(&mut self, cell: Cell) -> Findings {
        let board = self.open.document.board_mut();
        let mut reasons = board.reasons(cell);
        let mut blocks_beside = board.blocks_beside(cell);
        let blocks_drawn_on = reasons.iter_mut().flat_map(|reason| &mut reason.blocks);
        for stone in blocks_drawn_on.chain(&mut blocks_beside) {
            if let Some(block) = self.block_at(*stone) {
                *stone = block.first;
            }
        }
        Findings::Free {
            cell,
            reasons,
            blocks_beside,
        }
    }
}
