//! What changes only how the game is looked at.

use super::work::{Aim, SMALL_BOARD};
use super::{CONSOLE, INSPECTOR, Request, State};
use crate::web::filotto::action::LookAction;
use crate::web::filotto::text;
use crate::{Block, Cell, Player};

impl State {
    pub fn apply_to_look(&mut self, action: LookAction) {
        let settings = &mut self.page.settings;
        match action {
            LookAction::GoTo(cell) => {
                self.popup = None;
                self.go_to(cell);
            }
            LookAction::Visit { cell, line } => {
                line.into_iter()
                    .for_each(|line| self.grant(Request::Line(line)));
                if line.is_none() && !self.page.console.prompted {
                    self.remark(text::final_board());
                }
                self.page.aim = Some(Aim::Cell(cell));
            }
            LookAction::Block(stone) => _ = self.select_block(stone),
            LookAction::ListBlocks(listing) => self.page.listing_blocks = listing,
            LookAction::FitBoard => self.view.fit(self.game().rules().area()),
            LookAction::Jump { forward } => self.page.aim = Some(Aim::Block { forward }),
            LookAction::Mode(mode) => {
                settings.mode = mode;
                self.panel.take_if(|panel| *panel == INSPECTOR);
                self.leave_debugger();
            }
            LookAction::Brush(player) => settings.brush = player.map(Player::number),
            LookAction::Toggle(highlight) if settings.shows(highlight) => {
                settings.hidden.push(highlight)
            }
            LookAction::Toggle(highlight) => settings.hidden.retain(|&hidden| hidden != highlight),
            LookAction::Watch(player) => settings.watched = player.map(Player::number),
            LookAction::Dock(open) => {
                (settings.dock_open, self.panel) = (open, open.then_some(CONSOLE))
            }
            LookAction::DockHeight(height) => settings.dock_height = height,
        }
    }

    pub fn fit_stones(&mut self) {
        self.page.aim = Some(Aim::Stones);
    }

    pub(super) fn go_to(&mut self, cell: Cell) {
        if let Err(error) = self.game().rules().cell(cell.x, cell.y) {
            return self.remark(text::rule_error(&error));
        }
        self.view.go_to(cell);
        self.put_cursor(cell);
    }

    pub(super) fn select_block(&mut self, stone: Cell) -> Option<Block> {
        let block = self.block_at(stone)?;
        if self.game().rules().size() > SMALL_BOARD || !self.view.camera().shows(block.bounds) {
            self.view.fit(block.bounds);
        }
        (self.page.selected, self.cursor) = (Some(block.first), None);
        Some(block)
    }

    /// Whose stone is on a cell, or whether it is good or bad for the watched player.
    pub fn describe_cell(&self, cell: Cell) -> String {
        let (board, player) = (self.game().position(), self.watched());
        if let Some(owner) = board.owner(cell) {
            return self.name_of(owner);
        }
        let (good, bad) = (
            board.good_cells_in(player, cell.into()).next(),
            board.bad_cells_in(player, cell.into()).next(),
        );
        match (good, bad) {
            (None, None) => text::free().into(),
            (Some(_), None) => text::good_for(self.name_of(player)),
            (None, Some(_)) => text::bad_for(self.name_of(player)),
            (Some(_), Some(_)) => text::good_and_bad_for(self.name_of(player)),
        }
    }
}
