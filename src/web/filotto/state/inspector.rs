//! What the engine says of the cell that someone points at, and of each block in the list.

use super::State;
use super::work::TILES_AT_ONCE;
use crate::board::BlockList;
use crate::script::ScriptTarget;
use crate::{Block, Cell, Player, Reason, Row};

/// Blocks smaller than this are quicker to measure again than to remember.
const WORTH_REMEMBERING: u64 = 256;

pub enum Findings {
    Free {
        /// Each names its blocks by their first stones.
        reasons: Vec<Reason>,
        /// The first stones of the blocks that it touches.
        beside: Vec<Cell>,
    },
    Stone {
        owner: Player,
        rows: Vec<Row>,
        block: Block,
        /// How many blocks would be left of it.
        parts: usize,
    },
}

/// It is all dropped when the board changes.
#[derive(Default)]
pub struct Inspector {
    findings: Option<(Cell, Findings)>,
    list: BlockList,
    counted: bool,
    large_blocks: Vec<Block>,
}

impl State {
    fn inspected(&self) -> Option<Cell> {
        self.hover.or(self.cursor).or(self.page.selected)
    }

    pub fn findings(&self) -> Option<&(Cell, Findings)> {
        self.page
            .inspector
            .findings
            .as_ref()
            .filter(|(cell, _)| Some(*cell) == self.inspected())
    }

    /// The first stone of each block, once they have been counted.
    pub fn block_list(&self) -> Option<&[Cell]> {
        self.page
            .inspector
            .counted
            .then(|| self.page.inspector.list.firsts())
    }

    /// Does a little of the counting, and returns whether it is done.
    pub(super) fn count_blocks(&mut self) -> bool {
        let Inspector { list, counted, .. } = &mut self.page.inspector;
        *counted = *counted || self.document.game.board().list_blocks(list, TILES_AT_ONCE);
        *counted
    }

    pub fn block_at(&mut self, cell: Cell) -> Option<Block> {
        let (known, board) = (
            &mut self.page.inspector.large_blocks,
            self.document.game.board(),
        );
        if let Some(block) = known
            .iter()
            .find(|block| block.bounds.contains(cell) && board.connected(block.first, cell))
        {
            return Some(block.clone());
        }
        board
            .block(cell)
            .inspect(|block| known.extend((block.size >= WORTH_REMEMBERING).then(|| block.clone())))
    }

    /// Does a little toward the findings, and returns whether they are up to date.
    pub(super) fn inspect(&mut self) -> bool {
        let Some(cell) = self.inspected().filter(|_| self.findings().is_none()) else {
            return true;
        };
        let ready = self
            .document
            .game
            .board()
            .prepare_beside(cell, TILES_AT_ONCE);
        if ready {
            let findings = self
                .examine_stone(cell)
                .unwrap_or_else(|| self.examine_free(cell));
            self.page.inspector.findings = Some((cell, findings));
        }
        ready
    }

    fn examine_stone(&mut self, cell: Cell) -> Option<Findings> {
        let (owner, block) = (self.game().position().owner(cell)?, self.block_at(cell)?);
        if !self.page.inspector.counted {
            self.page.inspector.list = BlockList::default();
        }
        let board = self.document.game.board();
        Some(Findings::Stone {
            owner,
            rows: board.rows_through(owner, cell),
            block,
            parts: board.parts_without(cell)?,
        })
    }

    fn examine_free(&mut self, cell: Cell) -> Findings {
        let board = self.document.game.board();
        let (mut reasons, mut beside) = (board.reasons(cell), board.blocks_beside(cell));
        for stones in reasons
            .iter_mut()
            .map(|reason| &mut reason.blocks)
            .chain([&mut beside])
        {
            for stone in stones {
                *stone = self.block_at(*stone).map_or(*stone, |block| block.first);
            }
        }
        Findings::Free { reasons, beside }
    }
}
