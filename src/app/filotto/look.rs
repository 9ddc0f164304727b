//! Where the view goes.

use super::scene::is_small;
use super::{ConsoleAction, DebugRequest, LookAction, SettingsAction, Shell, Study, ViewTarget};
use crate::app::game::CellNames;
use crate::app::work::{Work, finished_if};
use crate::app::{Effect, FocusTarget, ScreenAction};
use crate::filotto::TILES_AT_ONCE;
use crate::play::{Deed, Edit};
use crate::script::ScriptTarget;
use crate::text::{self, grouped};
use crate::{Block, Cell, Rect};

/// In pixels.
const NARROW_VIEW: f64 = 500.0;
const CELLS_AROUND_A_WIN: u64 = 2;

impl Study {
    pub(super) fn update_look(&mut self, shell: &mut Shell, action: LookAction) {
        match action {
            LookAction::GoTo(cell) => {
                shell.out.show(ScreenAction::CloseDialog);
                go_to(shell, cell);
                shell.out.emit(Effect::Focus(FocusTarget::Board));
            }
            LookAction::Visit { cell, line } => self.visit_at_line(shell, cell, line),
            LookAction::VisitPrinted { cell, output_line } => {
                self.visit_printed(shell, cell, output_line)
            }
            LookAction::SelectBlock(stone) => _ = self.select_block(shell, stone),
            LookAction::PreviousBlock => self.view_target = Some(ViewTarget::PreviousBlock),
            LookAction::NextBlock => self.view_target = Some(ViewTarget::NextBlock),
            LookAction::ListBlocks(lists_blocks) => self.inspector.list_blocks(lists_blocks),
            LookAction::ScrollBlocks(rows) => self.inspector.show_rows(rows),
            LookAction::FitBoard => shell.view.fit_board(),
            LookAction::FocusPrompt => {
                self.set(shell, SettingsAction::ShowConsole(true));
                shell.out.emit(Effect::Focus(FocusTarget::Prompt));
            }
            LookAction::FocusEditor => {
                shell.out.show(ScreenAction::CloseDialog);
                self.set(shell, SettingsAction::ShowConsole(true));
                shell.out.emit(Effect::Focus(FocusTarget::Editor));
            }
        }
    }

    fn visit_at_line(&mut self, shell: &mut Shell, cell: Cell, line: usize) {
        if self.console.debugger().is_some() {
            self.update_console(shell, ConsoleAction::Debug(DebugRequest::Line(line)));
        }
        self.view_target = Some(ViewTarget::Cell(cell));
    }

    fn visit_printed(&mut self, shell: &mut Shell, cell: Cell, output_line: usize) {
        if let Some(line) = self
            .console
            .debugger()
            .and_then(|debugger| debugger.source_of(output_line))
        {
            return self.visit_at_line(shell, cell, line);
        }
        if !self
            .console
            .has_printed_for(shell.document().history().shown_position(), output_line)
        {
            return shell.out.remark(text::other_position());
        }
        if !self.console.was_prompted() {
            shell.out.remark(text::final_board());
        }
        self.view_target = Some(ViewTarget::Cell(cell));
    }

    fn select_block(&mut self, shell: &mut Shell, stone: Cell) -> Option<Block> {
        let block = self
            .inspector
            .block_at(shell.library.document_mut().board_mut(), stone)?;
        if !is_small(shell.document().shape()) || !shell.view.camera().shows(block.bounds) {
            shell.view.fit(block.bounds);
        }
        self.inspector.select(Some(block.first));
        shell.pointer.hide_cursor();
        Some(block)
    }

    /// Does a little toward moving the view.
    pub(super) fn advance_view(&mut self, shell: &mut Shell, cells: CellNames) -> Work {
        match self.view_target {
            None => return Ok(()),
            Some(ViewTarget::Saved(view)) if shell.view.restore(view) => {}
            Some(ViewTarget::Stones | ViewTarget::Saved(_)) => fit_stones(shell)?,
            Some(ViewTarget::ShownStep) => {
                reveal_step(shell)?;
                shell.announce_step(cells);
            }
            Some(ViewTarget::NextBlock) => self.go_to_block(shell, true)?,
            Some(ViewTarget::PreviousBlock) => self.go_to_block(shell, false)?,
            Some(ViewTarget::DebuggedLine(subject)) => {
                let area = shell.document().shape().area();
                if let Some(cell) = subject.filter(|&cell| area.contains(cell)) {
                    shell.view.reveal(cell);
                }
            }
            Some(ViewTarget::Cell(cell)) => go_to(shell, cell),
        }
        self.view_target = None;
        shell.pointer.forget_hover();
        Ok(())
    }

    /// After the last comes the first.
    fn go_to_block(&mut self, shell: &mut Shell, is_forward: bool) -> Work {
        let board = shell.library.document_mut().board_mut();
        self.inspector.count_blocks(board)?;
        let selected = self
            .inspector
            .selected()
            .and_then(|cell| self.inspector.block_at(board, cell));
        let firsts = self.inspector.block_list().unwrap_or_default();
        let count = firsts.len();
        if count == 0 {
            shell.out.remark(text::no_blocks());
            return Ok(());
        }
        let index = match selected.and_then(|block| firsts.binary_search(&block.first).ok()) {
            Some(index) if is_forward => (index + 1) % count,
            Some(index) => (index + count - 1) % count,
            None if is_forward => 0,
            None => count - 1,
        };
        if let Some(block) = self.select_block(shell, firsts[index]) {
            let number = grouped(index as u64 + 1);
            shell.out.remark(text::block_of(
                number,
                grouped(count as u64),
                text::stones(block.size),
            ));
        }
        Ok(())
    }
}

fn go_to(shell: &mut Shell, cell: Cell) {
    if let Err(error) = shell.document().shape().cell(cell.x, cell.y) {
        return shell.out.remark(text::script::rule_error(&error));
    }
    shell.view.go_to(cell);
    shell.pointer.read_out(cell);
}

/// On a narrow screen, shows only the part of a small board where the stones are.
pub(super) fn close_in_if_narrow(shell: &mut Shell) {
    if shell.view.camera().size.x < NARROW_VIEW && is_small(shell.document().shape()) {
        let board = shell.library.document_mut().board_mut();
        let around = board
            .bounds()
            .map(|stones| stones.widened(CELLS_AROUND_A_WIN));
        if let Some(area) = around.and_then(|around| around.within(board.rules().area())) {
            shell.view.fit(area);
        }
    }
}

/// Brings the row that has just won into view, with a little around it. If the viewport
/// `will_shrink`, to make room for the podium, a row that is in view now may not stay so by itself.
pub(super) fn reveal_winning_row(shell: &mut Shell, will_shrink: bool) {
    let game = shell.document();
    let Some(cell) = game.last_move() else {
        return;
    };
    let rows = game.rules().winning_rows_in(game.board(), cell.into());
    let ends = rows.iter().map(|row| Rect::spanning(row.first, row.last));
    if let Some(area) = ends.reduce(Rect::union)
        && (will_shrink || !shell.view.camera().shows(area))
    {
        if is_small(game.shape()) {
            shell.view.fit_board();
        } else if let Some(around) = area.widened(CELLS_AROUND_A_WIN).within(game.shape().area()) {
            shell.view.fit(around);
        }
    }
}

fn fit_stones(shell: &mut Shell) -> Work {
    let board = shell.library.document_mut().board_mut();
    finished_if(board.prepare_clusters(TILES_AT_ONCE))?;
    let middle = board.rules().size() / 2;
    let area = if is_small(board.rules()) {
        board.rules().area()
    } else {
        board.bounds().unwrap_or(Cell::new(middle, middle).into())
    };
    shell.view.fit(area);
    Ok(())
}

fn reveal_step(shell: &mut Shell) -> Work {
    let game = shell.document();
    let is_in_one_place = game.shown().edits.len() == 1 || game.shown().deed != Deed::Script;
    let last_edit = game.edits_of(game.history().shown()).next_back();
    match last_edit {
        None | Some(Edit::Create(_)) => {}
        Some(Edit::Place(_, cell) | Edit::Erase(_, cell)) if is_in_one_place => {
            shell.view.reveal(cell)
        }
        _ => fit_stones(shell)?,
    }
    Ok(())
}
