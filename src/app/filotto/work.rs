//! Everything that can take long, done about a millisecond at a time and the most urgent first.

use super::Model;
use super::look::ViewTarget;
use crate::Cell;
use crate::app::work::{Unfinished, Work, finished_if};
use crate::filotto::{EDITS_AT_ONCE, TILES_AT_ONCE};
use crate::script::{Command, ScriptTarget};

impl Model {
    pub(super) fn work_on_page(&mut self) -> Work {
        self.settle_board()?;
        self.advance_run()?;
        self.advance_view()?;
        self.advance_debugger()?;
        self.prepare_search()?;
        self.advance_review()?;
        self.advance_block_list()?;
        self.inspect()?;
        self.prepare_painting()
    }

    /// Brings the board toward the shown step.
    fn settle_board(&mut self) -> Work {
        if self.document().is_settled() {
            return Ok(());
        }
        self.open.document.settle(EDITS_AT_ONCE);
        let rules = self.document().rules();
        let has_new_size = rules.size() != self.view.camera().side;
        self.on_board_changed();
        if has_new_size {
            self.view.fit(rules.area());
            if let None | Some(ViewTarget::ShownStep | ViewTarget::DebuggedLine(None)) =
                self.page.view_target
            {
                self.page.view_target = Some(ViewTarget::Stones);
            }
        }
        Err(Unfinished)
    }

    /// Does the engine's upkeep for what the painter asks of it, since the painter only reads.
    fn prepare_painting(&mut self) -> Work {
        let mut outlined: Vec<Cell> = self.inspected_blocks();
        outlined.extend(self.page.selected);
        outlined.extend(self.debugged_command().and_then(Command::cell));
        let board = self.open.document.board_mut();
        for stone in outlined {
            finished_if(board.prepare_block(stone, TILES_AT_ONCE))?;
        }
        finished_if(board.prepare_clusters(TILES_AT_ONCE))
    }
}
