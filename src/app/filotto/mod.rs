//! What only the Filotto page has: its console, its inspector, its highlights and its editor.
//! [`Study`] holds those parts, and its methods route between them.

mod action;
mod clusters;
mod console;
mod describe;
mod document;
mod export;
mod facts;
mod forms;
mod inspector;
mod look;
mod marks;
mod new_game;
mod page;
mod scene;
mod scripting;
mod settings;
mod threats;

pub use action::{FilottoAction, LookAction};
pub use clusters::cluster_scale;
pub use console::{
    CELLS_EXPLAINED, Console, ConsoleAction, DebugRequest, Debugger, Script, Suspect, TheirOutput,
    Verdict,
};
pub use forms::{typed_cell, typed_player};
pub use inspector::Findings;
pub use marks::CellMark;
pub use new_game::{Choice, NewGame};
pub use scene::{Scene, black_or_white};
pub use settings::{Highlight, Layout, Settings, SettingsAction};

use super::game::{GameAction, GamePage, GameShell};
use super::viewport::View;
use crate::Cell;
use inspector::Inspector;

pub type FilottoPage = GamePage<Study>;
pub type Model = super::Model<FilottoPage>;
pub type Action = super::ActionOf<FilottoPage>;
type Shell = GameShell<Study>;

#[derive(Default)]
pub struct Study {
    pub settings: Settings,
    pub console: Console,
    pub inspector: Inspector,

    /// Where the view goes once the engine is ready to say.
    view_target: Option<ViewTarget>,
}

#[derive(Clone, Copy)]
enum ViewTarget {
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

impl From<FilottoAction> for Action {
    fn from(action: FilottoAction) -> Self {
        Self::Page(GameAction::Own(action))
    }
}

impl From<ConsoleAction> for Action {
    fn from(action: ConsoleAction) -> Self {
        Self::Page(GameAction::Own(FilottoAction::Console(action)))
    }
}

impl From<LookAction> for Action {
    fn from(action: LookAction) -> Self {
        Self::Page(GameAction::Own(FilottoAction::Look(action)))
    }
}

impl From<SettingsAction> for Action {
    fn from(action: SettingsAction) -> Self {
        Self::Page(GameAction::Own(FilottoAction::Set(action)))
    }
}
