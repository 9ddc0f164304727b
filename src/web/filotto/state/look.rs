//! What changes only how the game is looked at.

use super::work::{Aim, SMALL_BOARD};
use super::{Errand, Panel, Popup, Request, State};
use crate::web::filotto::action::LookAction;
use crate::web::filotto::text;
use crate::web::language::Language;
use crate::{Block, Cell, Player};

impl State {
    pub(super) fn apply_to_look(&mut self, action: LookAction) {
        let settings = &mut self.settings;
        match action {
            LookAction::Hover(cell) => self.hover = cell,
            LookAction::Cursor(dx, dy) => {
                let (camera, last) = (self.view.camera(), self.game().rules().size() - 1);
                let start = self
                    .game()
                    .last_move()
                    .filter(|&cell| camera.shows(cell.into()))
                    .unwrap_or(camera.nearest_cell(camera.middle()));
                let moved = |at: u64, by: i64| at.saturating_add_signed(by).min(last);
                let cell = self.cursor.map_or(start, |cell| Cell::new(moved(cell.x, dx), moved(cell.y, dy)));
                if (dx, dy) != (0, 0) {
                    self.view.reveal(cell);
                }
                self.put_cursor(cell);
            }
            LookAction::GoTo(cell) => {
                self.popup = None;
                self.go_to(cell);
            }
            LookAction::Visit { cell, line } => {
                line.into_iter().for_each(|line| self.grant(Request::Line(line)));
                self.aim = Some(Aim::Cell(cell));
            }
            LookAction::Block(stone) => _ = self.select_block(stone),
            LookAction::ListBlocks(listing) => self.listing_blocks = listing,
            LookAction::Deselect => {
                (self.selected, self.cursor) = (None, None);
                self.forget_remark();
            }
            LookAction::FitStones => self.aim = Some(Aim::Stones),
            LookAction::FitBoard => self.view.fit(self.game().rules().area()),
            LookAction::Jump { forward } => self.aim = Some(Aim::Block { forward }),
            LookAction::Mode(mode) => {
                settings.mode = mode;
                self.panel.take_if(|panel| *panel == Panel::Inspector);
                self.leave_debugger();
            }
            LookAction::Brush(player) => settings.brush = player.map(Player::number),
            LookAction::Toggle(highlight) if settings.shows(highlight) => settings.hidden.push(highlight),
            LookAction::Toggle(highlight) => settings.hidden.retain(|&hidden| hidden != highlight),
            LookAction::Watch(player) => settings.watched = player.map(Player::number),
            LookAction::Panel(panel) => self.panel = Some(panel).filter(|&panel| self.panel != Some(panel)),
            LookAction::Dock(open) => (settings.dock_open, self.panel) = (open, open.then_some(Panel::Console)),
            LookAction::DockHeight(height) => settings.dock_height = height,
            LookAction::Popup(popup) => {
                if popup == Some(Popup::Games) {
                    self.send_errand(Errand::List);
                }
                self.popup = popup;
            }
            LookAction::SwitchLanguage => {
                settings.language.insert(Language::current().other()).speak();
                self.forget_remark();
            }
        }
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
        (self.selected, self.cursor) = (Some(block.first), None);
        Some(block)
    }

    pub(super) fn put_cursor(&mut self, cell: Cell) {
        (self.cursor, self.hover) = (Some(cell), None);
        self.announcement = format!("{cell}: {}", self.describe_cell(cell));
    }

    /// Whose stone is on a cell, or whether it is good or bad for the watched player.
    pub fn describe_cell(&self, cell: Cell) -> String {
        let (board, player) = (self.game().position(), self.watched());
        if let Some(owner) = board.owner(cell) {
            return self.name_of(owner);
        }
        let (good, bad) =
            (board.good_cells_in(player, cell.into()).next(), board.bad_cells_in(player, cell.into()).next());
        match (good, bad) {
            (None, None) => text::free().into(),
            (Some(_), None) => text::good_for(self.name_of(player)),
            (None, Some(_)) => text::bad_for(self.name_of(player)),
            (Some(_), Some(_)) => text::good_and_bad_for(self.name_of(player)),
        }
    }
}
