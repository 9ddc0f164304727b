//! What the engine says of the cell that someone points at, and of each block in the list.

use std::ops::Range;

use crate::app::work::{Unfinished, Work, finished_if};
use crate::board::BlockList;
use crate::filotto::TILES_AT_ONCE;
use crate::{Block, Board, Cell, Player, Reason, Row};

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

    /// The rows that the cell is in, or would make.
    pub fn rows(&self) -> Vec<Row> {
        match self {
            Self::Free { reasons, .. } => reasons.iter().map(|reason| reason.row).collect(),
            Self::Stone { rows, .. } => rows.clone(),
        }
    }

    /// A stone of each block that those rows draw on.
    pub fn blocks(&self) -> Vec<Cell> {
        match self {
            Self::Free { reasons, .. } => reasons
                .iter()
                .flat_map(|reason| reason.blocks.clone())
                .collect(),
            Self::Stone { cell, .. } => vec![*cell],
        }
    }
}

/// It is handed the board to change, since the engine keeps what it works out there. No stone changes.
#[derive(Default)]
pub struct Inspector {
    /// A stone whose block is highlighted.
    selected: Option<Cell>,
    /// Whether the blocks are listed in place of the moves.
    lists_blocks: bool,
    findings: Option<Findings>,
    list: BlockList,
    is_list_complete: bool,
    /// The rows of the list that are in view, and the blocks of the first of them.
    rows: Range<usize>,
    row_blocks: Vec<Block>,
    large_blocks: Vec<Block>,
}

impl Inspector {
    /// The board has changed.
    pub(super) fn follow(&mut self, board: &Board) {
        *self = Self {
            selected: self.selected.filter(|&cell| board.owner(cell).is_some()),
            lists_blocks: self.lists_blocks,
            rows: self.rows.clone(),
            ..Self::default()
        };
    }

    pub(super) fn select(&mut self, stone: Option<Cell>) {
        self.selected = stone;
    }

    pub(super) fn list_blocks(&mut self, lists_blocks: bool) {
        self.lists_blocks = lists_blocks;
    }

    pub(super) fn show_rows(&mut self, rows: Range<usize>) {
        self.rows = rows;
        self.row_blocks.clear();
    }

    pub fn selected(&self) -> Option<Cell> {
        self.selected
    }

    pub fn lists_blocks(&self) -> bool {
        self.lists_blocks
    }

    /// For the cell that someone points at, or else the selected one.
    pub fn findings(&self, pointed_at: Option<Cell>) -> Option<&Findings> {
        self.findings
            .as_ref()
            .filter(|findings| Some(findings.cell()) == pointed_at.or(self.selected))
    }

    /// The first stone of each block, once they have been counted.
    pub fn block_list(&self) -> Option<&[Cell]> {
        self.is_list_complete.then(|| self.list.firsts())
    }

    /// The block in a row of the list that is in view, once it has been measured.
    pub fn listed_block(&self, row: usize) -> Option<&Block> {
        self.row_blocks.get(row.checked_sub(self.rows.start)?)
    }

    /// Does a little toward the list, the findings, and all that the painter asks of the engine,
    /// since the painter only reads.
    pub(super) fn work(
        &mut self,
        board: &mut Board,
        pointed_at: Option<Cell>,
        debugged: Option<Cell>,
    ) -> Work {
        self.advance_block_list(board)?;
        if let Some(cell) = pointed_at
            .or(self.selected)
            .filter(|_| self.findings(pointed_at).is_none())
        {
            finished_if(board.prepare_beside(cell, TILES_AT_ONCE))?;
            let of_stone = self.examine_stone(board, cell);
            self.findings = Some(of_stone.unwrap_or_else(|| self.examine_free_cell(board, cell)));
        }
        let inspected = self
            .findings(pointed_at)
            .map(Findings::blocks)
            .unwrap_or_default();
        for stone in inspected.into_iter().chain(self.selected).chain(debugged) {
            finished_if(board.prepare_block(stone, TILES_AT_ONCE))?;
        }
        finished_if(board.prepare_clusters(TILES_AT_ONCE))
    }

    /// Does a little of the counting.
    pub(super) fn count_blocks(&mut self, board: &mut Board) -> Work {
        if !self.is_list_complete {
            self.is_list_complete = board.list_blocks(&mut self.list, TILES_AT_ONCE);
        }
        finished_if(self.is_list_complete)
    }

    /// Counts the blocks, and then measures those in view.
    fn advance_block_list(&mut self, board: &mut Board) -> Work {
        if !self.lists_blocks {
            return Ok(());
        }
        self.count_blocks(board)?;
        let next_row = self.rows.clone().nth(self.row_blocks.len());
        let first_stone = next_row.and_then(|row| self.list.firsts().get(row).copied());
        let Some(block) = first_stone.and_then(|stone| self.block_at(board, stone)) else {
            return Ok(());
        };
        self.row_blocks.push(block);
        Err(Unfinished)
    }

    pub(super) fn block_at(&mut self, board: &mut Board, cell: Cell) -> Option<Block> {
        let holds_cell =
            |block: &&Block| block.bounds.contains(cell) && board.connected(block.first, cell);
        if let Some(known) = self.large_blocks.iter().find(holds_cell) {
            return Some(known.clone());
        }
        let block = board.block(cell)?;
        if block.size >= WORTH_REMEMBERING {
            self.large_blocks.push(block.clone());
        }
        Some(block)
    }

    fn examine_stone(&mut self, board: &mut Board, cell: Cell) -> Option<Findings> {
        let owner = board.owner(cell)?;
        let block = self.block_at(board, cell)?;
        // `parts_without` lifts the stone for a moment, which a count under way would not survive.
        if !self.is_list_complete {
            self.list = BlockList::default();
        }
        Some(Findings::Stone {
            cell,
            owner,
            rows: board.rows_through(owner, cell),
            block,
            parts: board.parts_without(cell)?,
        })
    }

    fn examine_free_cell(&mut self, board: &mut Board, cell: Cell) -> Findings {
        let mut reasons = board.reasons(cell);
        let mut blocks_beside = board.blocks_beside(cell);
        let blocks_drawn_on = reasons.iter_mut().flat_map(|reason| &mut reason.blocks);
        for stone in blocks_drawn_on.chain(&mut blocks_beside) {
            if let Some(block) = self.block_at(board, *stone) {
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
