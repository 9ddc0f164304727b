//! The page's state, and its one reducer.

mod console;
mod debugger;
mod inspector;
mod library;
mod look;
mod play;
mod script;
mod settings;
mod work;

pub use console::Console;
pub use debugger::{Debugger, Request, Suspect, Verdict};
pub use inspector::Findings;
pub use library::{Arrival, Document, Errand, Library, Listed, Stamp, Summary};
pub use script::{MAX_FILE_BYTES, Script};
pub use settings::{Highlight, Mode, Settings};

use super::action::Action;
use super::text;
use crate::game::{Game, Preset};
use crate::web::viewport::View;
use crate::{Cell, Player};
use inspector::Inspector;
use work::{Aim, Job};

/// A panel that a phone shows in its bottom sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Players,
    Highlights,
    Inspector,
    Moves,
    Console,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Popup {
    NewGame,
    Games,
    /// With the game's link, if it fits one.
    Share(Option<String>),
    GoTo,
    Compare,
    Help,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Goes with the next move.
    Remark(String),
    /// Stays until it is dismissed.
    Problem(String),
}

pub struct State {
    pub document: Document,
    pub library: Library,
    pub console: Console,
    pub debugger: Option<Debugger>,
    pub settings: Settings,
    pub view: View,
    pub hover: Option<Cell>,
    /// The keyboard's cell, or the one that a finger has previewed.
    pub cursor: Option<Cell>,
    pub selected: Option<Cell>,
    pub panel: Option<Panel>,
    /// Whether the blocks are listed in place of the moves.
    pub listing_blocks: bool,
    pub popup: Option<Popup>,
    pub notice: Option<Notice>,
    /// What a screen reader last heard.
    pub announcement: String,
    job: Option<Job>,
    /// Where the view goes once the engine is ready to say.
    aim: Option<Aim>,
    inspector: Inspector,
}

impl State {
    pub fn new() -> Self {
        let rules = Preset::Gomoku.rules();
        let state = Self {
            document: Document::new(Game::new(rules)),
            library: Library::default(),
            console: Console::default(),
            settings: Settings::default(),
            view: View::new(rules.size()),
            hover: None,
            cursor: None,
            selected: None,
            panel: None,
            popup: None,
            notice: None,
            announcement: String::new(),
            job: None,
            aim: None,
            inspector: Inspector::default(),
            debugger: None,
            listing_blocks: false,
        };
        state.view.fit(rules.area());
        state
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Game(action) => self.apply_to_game(action),
            Action::Console(action) => self.apply_to_console(action),
            Action::Look(action) => self.apply_to_look(action),
            Action::Library(errand) => self.send_errand(errand),
            Action::Stop => self.stop(),
            Action::Notify(notice) => self.notice = notice,
        }
    }

    pub fn game(&self) -> &Game {
        &self.document.game
    }

    /// The player whose good and bad cells are highlighted.
    pub fn watched(&self) -> Player {
        let chosen = self.settings.watched.and_then(|number| self.game().rules().player(number).ok());
        chosen.or_else(|| self.debugger.as_ref()?.command?.player(self.game().position())).unwrap_or(self.game().turn())
    }

    /// What a tap on the board does. The debugger's board cannot be changed, and neither can one under a phone's inspector.
    pub fn mode(&self) -> Mode {
        if self.debugger.is_some() || self.panel == Some(Panel::Inspector) { Mode::Inspect } else { self.settings.mode }
    }

    /// Whose stones Edit mode places, or `None` if it erases.
    pub fn brush(&self) -> Option<Player> {
        self.settings.brush.map(|number| self.game().rules().player(number).unwrap_or(Player::FIRST))
    }

    pub fn name_of(&self, player: Player) -> String {
        match self.game().seats.name(player).trim() {
            "" => text::player(player),
            name => name.into(),
        }
    }

    fn remark(&mut self, remark: impl Into<String>) {
        self.notice = Some(Notice::Remark(remark.into()));
    }

    pub fn report(&mut self, problem: impl Into<String>) {
        self.notice = Some(Notice::Problem(problem.into()));
    }

    fn forget_remark(&mut self) {
        self.notice.take_if(|notice| matches!(notice, Notice::Remark(_)));
    }

    /// Drops what no longer fits the board, and returns whether the board has another size now.
    fn board_changed(&mut self) -> bool {
        let board = self.document.game.position();
        self.inspector = Inspector::default();
        self.selected.take_if(|&mut cell| board.owner(cell).is_none());
        for cell in [&mut self.hover, &mut self.cursor] {
            cell.take_if(|&mut cell| !board.rules().area().contains(cell));
        }
        self.view.set_side(board.rules().size())
    }
}
