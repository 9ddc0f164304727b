//! What changes only how the game is looked at, and where the view goes.

use super::last_run::LastRun;
use super::{DebugRequest, Layout, LookAction, Mode, Model};
use crate::app::viewport::View;
use crate::app::work::{Work, finished_if};
use crate::app::{Effect, FocusTarget, Panel};
use crate::filotto::{Edit, StepKind, TILES_AT_ONCE};
use crate::script::ScriptTarget;
use crate::text::{self, grouped};
use crate::{Block, Cell, Player, Rect};

/// A board up to this size is shown whole.
const SMALL_BOARD: u64 = 32;
/// In pixels.
const NARROW_VIEW: f64 = 500.0;
const CELLS_AROUND_A_WIN: u64 = 2;

#[derive(Clone, Copy)]
pub(super) enum ViewTarget {
    Stones,
    /// What the shown step did.
    ShownStep,
    NextBlock,
    PreviousBlock,
    Saved(View),
    /// The cell that the debugger's line is about, if any.
    DebuggedLine(Option<Cell>),
    Cell(Cell),
}

impl Model {
    /// Whether all of the board is worth showing at once.
    pub fn has_small_board(&self) -> bool {
        self.document().rules().size() <= SMALL_BOARD
    }

    pub(super) fn update_look(&mut self, action: LookAction) {
        let settings = &mut self.page.settings;
        match action {
            LookAction::GoTo(cell) => {
                self.dialog = None;
                self.go_to(cell);
                self.emit(Effect::Focus(FocusTarget::Board));
            }
            LookAction::Visit { cell, line } => self.visit_at_line(cell, line),
            LookAction::VisitPrinted { cell, output_line } => self.visit_printed(cell, output_line),
            LookAction::SelectBlock(stone) => {
                self.select_block(stone);
            }
            LookAction::PreviousBlock => self.page.view_target = Some(ViewTarget::PreviousBlock),
            LookAction::NextBlock => self.page.view_target = Some(ViewTarget::NextBlock),
            LookAction::ListBlocks(lists_blocks) => self.page.lists_blocks = lists_blocks,
            LookAction::ScrollBlocks(rows) => self.page.inspector.show_rows(rows),
            LookAction::FitBoard => self.view.fit(self.document().rules().area()),
            LookAction::SetLayout(layout) => self.set_layout(layout),
            LookAction::ToggleAssist => settings.assist = !settings.assist,
            LookAction::SetMode(mode) => {
                settings.mode = mode;
                if mode != Mode::Play {
                    settings.layout = Layout::Study;
                }
                self.panel.take_if(|panel| *panel == Panel::Inspector);
                self.leave_debugger();
            }
            LookAction::SetBrush(player) => settings.brush = player.map(Player::number),
            LookAction::Toggle(highlight) => settings.toggle(highlight),
            LookAction::Watch(player) => settings.watched = player.map(Player::number),
            LookAction::ToggleWatchingEveryone => {
                settings.watches_everyone = !settings.watches_everyone
            }
            LookAction::ShowConsole(is_open) => {
                settings.is_console_open = is_open;
                settings.layout = Layout::Study;
                self.panel = is_open.then_some(Panel::Console);
            }
            LookAction::ResizeConsole(height) => settings.console_height = height,
            LookAction::FocusPrompt => {
                self.update_look(LookAction::ShowConsole(true));
                self.emit(Effect::Focus(FocusTarget::Prompt));
            }
            LookAction::FocusEditor => {
                self.dialog = None;
                self.update_look(LookAction::ShowConsole(true));
                self.emit(Effect::Focus(FocusTarget::Editor));
            }
        }
    }

    /// Play keeps nothing of Study that it has no control for.
    pub(super) fn set_layout(&mut self, layout: Layout) {
        self.page.settings.layout = layout;
        self.panel = None;
        if layout == Layout::Play {
            self.page.settings.mode = Mode::Play;
            self.page.lists_blocks = false;
            self.leave_debugger();
        }
    }

    /// On a narrow screen, shows only the part of a small board where the stones are.
    pub(super) fn close_in_if_narrow(&mut self) {
        if self.view.camera().size.x < NARROW_VIEW && self.has_small_board() {
            let board = self.open.document.board_mut();
            let around = board
                .bounds()
                .map(|stones| stones.widened(CELLS_AROUND_A_WIN));
            if let Some(area) = around.and_then(|around| around.within(board.rules().area())) {
                self.view.fit(area);
            }
        }
    }

    /// Brings the row that has just won into view, with a little around it.
    pub(super) fn reveal_winning_row(&mut self) {
        let game = self.document();
        let Some(cell) = game.last_move() else {
            return;
        };
        let rows = game.board().winning_rows_in(cell.into());
        let ends = rows.iter().map(|row| Rect::spanning(row.first, row.last));
        if let Some(area) = ends.reduce(Rect::union)
            && !self.view.camera().shows(area)
        {
            let board = game.rules().area();
            if self.has_small_board() {
                self.view.fit(board);
            } else if let Some(around) = area.widened(CELLS_AROUND_A_WIN).within(board) {
                self.view.fit(around);
            }
        }
    }

    fn visit_at_line(&mut self, cell: Cell, line: usize) {
        self.carry_out(DebugRequest::Line(line));
        self.page.view_target = Some(ViewTarget::Cell(cell));
    }

    fn visit_printed(&mut self, cell: Cell, output_line: usize) {
        let debugger = self.page.debugger.as_ref();
        if let Some(line) = debugger.and_then(|debugger| debugger.source_of(output_line)) {
            return self.visit_at_line(cell, line);
        }
        let console = &self.page.console;
        let shown = self.document().history().shown_position();
        let is_of_shown = |run: LastRun| run.end == shown && output_line >= run.first_output_line;
        if !console.last_run.is_some_and(is_of_shown) {
            return self.remark(text::other_position());
        }
        if !console.was_prompted {
            self.remark(text::final_board());
        }
        self.page.view_target = Some(ViewTarget::Cell(cell));
    }

    fn go_to(&mut self, cell: Cell) {
        if let Err(error) = self.document().rules().cell(cell.x, cell.y) {
            return self.remark(text::script::rule_error(&error));
        }
        self.view.go_to(cell);
        self.put_cursor(cell);
    }

    fn select_block(&mut self, stone: Cell) -> Option<Block> {
        let block = self.block_at(stone)?;
        if !self.has_small_board() || !self.view.camera().shows(block.bounds) {
            self.view.fit(block.bounds);
        }
        self.page.selected = Some(block.first);
        self.cursor = None;
        Some(block)
    }

    /// Does a little toward moving the view.
    pub(super) fn advance_view(&mut self) -> Work {
        let Some(target) = self.page.view_target else {
            return Ok(());
        };
        self.move_view(target)?;
        self.page.view_target = None;
        // Another cell may be under the pointer now.
        self.hover = None;
        Ok(())
    }

    fn move_view(&mut self, target: ViewTarget) -> Work {
        match target {
            ViewTarget::Stones => self.fit_stones()?,
            ViewTarget::Saved(view) => {
                if !self.view.restore(view) {
                    self.fit_stones()?;
                }
            }
            ViewTarget::ShownStep => self.reveal_step()?,
            ViewTarget::NextBlock | ViewTarget::PreviousBlock => {
                self.count_blocks()?;
                self.go_to_block(matches!(target, ViewTarget::NextBlock));
            }
            ViewTarget::DebuggedLine(subject) => {
                let area = self.document().rules().area();
                if let Some(cell) = subject.filter(|&cell| area.contains(cell)) {
                    self.view.reveal(cell);
                }
            }
            ViewTarget::Cell(cell) => self.go_to(cell),
        }
        Ok(())
    }

    fn fit_stones(&mut self) -> Work {
        let board = self.open.document.board_mut();
        finished_if(board.prepare_clusters(TILES_AT_ONCE))?;
        let size = board.rules().size();
        let area = if size <= SMALL_BOARD {
            board.rules().area()
        } else {
            board
                .bounds()
                .unwrap_or(Rect::from(Cell::new(size / 2, size / 2)))
        };
        self.view.fit(area);
        Ok(())
    }

    fn reveal_step(&mut self) -> Work {
        let game = self.document();
        let step = game.history().shown_step();
        let is_in_one_place = step.edits.len() == 1 || step.kind != StepKind::Script;
        let last_edit = step.edits.clone().next_back();
        match last_edit.map(|index| game.log().get(index)) {
            None | Some(Edit::Create(_)) => {}
            Some(Edit::Place(_, cell) | Edit::Erase(_, cell)) if is_in_one_place => {
                self.view.reveal(cell)
            }
            _ => self.fit_stones()?,
        }
        self.announce_step();
        Ok(())
    }

    /// The blocks must have been counted. After the last comes the first.
    fn go_to_block(&mut self, is_forward: bool) {
        let selected = self.page.selected.and_then(|cell| self.block_at(cell));
        let firsts = self.block_list().unwrap_or_default();
        let count = firsts.len();
        if count == 0 {
            return self.remark(text::no_blocks());
        }
        let current = selected.and_then(|block| firsts.binary_search(&block.first).ok());
        let index = match current {
            Some(index) if is_forward => (index + 1) % count,
            Some(index) => (index + count - 1) % count,
            None if is_forward => 0,
            None => count - 1,
        };
        if let Some(block) = self.select_block(firsts[index]) {
            let number = grouped(index as u64 + 1);
            self.remark(text::block_of(
                number,
                grouped(count as u64),
                text::stones(block.size),
            ));
        }
    }
}
