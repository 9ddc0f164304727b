//! This page's own part of the state, and how actions change it.

mod bots;
mod console;
mod debugger;
mod inspector;
mod look;
mod play;
mod script;
mod settings;
mod work;

pub use console::Console;
pub use debugger::{Debugger, Request, Suspect, Verdict};
pub use inspector::Findings;
pub use script::Script;
pub use settings::{Desk, Highlight, Mode, Settings};

use super::text;
use crate::web::shell::{self, Arrival, bots::Bots};
use crate::{Cell, Player};
use inspector::Inspector;
use work::{Aim, Job};

pub type State = shell::State<Filotto>;

/// The panels whose being open on a phone matters to the state.
pub const INSPECTOR: &str = "inspector";
pub const CONSOLE: &str = "console";

#[derive(Default)]
pub struct Filotto {
    pub console: Console,
    pub debugger: Option<Debugger>,
    pub settings: Settings,
    pub bots: Bots,
    pub selected: Option<Cell>,
    /// Whether the blocks are listed in place of the moves.
    pub listing_blocks: bool,
    job: Option<Job>,
    /// Where the view goes once the engine is ready to say.
    aim: Option<Aim>,
    inspector: Inspector,
}

impl State {
    pub fn arrived(&mut self, arrival: Arrival) {
        self.page.bots.arrive(arrival);
        self.page.selected = None;
        self.page.aim = Some(if let Arrival::Instead(Some(outlook)) = arrival {
            Aim::Outlook(outlook)
        } else {
            Aim::Stones
        });
        self.board_changed();
    }

    /// The player whose good and bad cells are highlighted.
    pub fn watched(&self) -> Player {
        let chosen = self
            .page
            .settings
            .watched
            .and_then(|number| self.game().rules().player(number).ok());
        chosen
            .or_else(|| {
                self.page
                    .debugger
                    .as_ref()?
                    .command?
                    .player(self.game().position())
            })
            .unwrap_or(self.game().turn())
    }

    /// What a tap on the board does. The debugger's board cannot be changed, and neither can one under a phone's inspector.
    pub fn mode(&self) -> Mode {
        if self.page.debugger.is_some() || self.panel == Some(INSPECTOR) {
            Mode::Inspect
        } else {
            self.page.settings.mode
        }
    }

    /// Whose stones Edit mode places, or `None` if it erases.
    pub fn brush(&self) -> Option<Player> {
        self.page
            .settings
            .brush
            .map(|number| self.game().rules().player(number).unwrap_or(Player::FIRST))
    }

    pub fn name_of(&self, player: Player) -> String {
        match self.game().seats.name(player).trim() {
            "" => text::player(player),
            name => name.into(),
        }
    }

    /// Drops what no longer fits the board, and returns whether the board has another size now.
    fn board_changed(&mut self) -> bool {
        let board = self.document.game.position();
        self.page.inspector = Inspector::default();
        self.page
            .selected
            .take_if(|&mut cell| board.owner(cell).is_none());
        for cell in [&mut self.hover, &mut self.cursor] {
            cell.take_if(|&mut cell| !board.rules().area().contains(cell));
        }
        self.view.set_side(board.rules().size())
    }
}
