//! What can happen to this page's own parts.

use std::ops::Range;

use super::settings::SettingsAction;
use super::{ConsoleAction, Layout};
use crate::Cell;
use crate::app::game::{Intent, Mode};

pub enum FilottoAction {
    Console(ConsoleAction),
    Look(LookAction),
    Set(SettingsAction),
    /// Starts a game against the bot on the rung above this one.
    ClimbFrom(u8),
    /// Downloads the position as a script.
    ExportScript,
    /// Downloads it as an SVG figure.
    ExportFigure,
}

impl FilottoAction {
    pub(super) fn intent(&self) -> Intent {
        match self {
            Self::Set(SettingsAction::ToggleAssist) => Intent::Assist,
            Self::Console(_)
            | Self::Look(LookAction::FocusPrompt | LookAction::FocusEditor)
            | Self::Set(
                SettingsAction::SetLayout(Layout::Study)
                | SettingsAction::SetMode(Mode::Edit | Mode::Inspect)
                | SettingsAction::ShowConsole(_),
            ) => Intent::Study,
            _ => Intent::Harmless,
        }
    }
}

/// These change only how the game is looked at.
pub enum LookAction {
    GoTo(Cell),
    /// Goes to a cell, and in the debugger to this line of the script.
    Visit {
        cell: Cell,
        line: usize,
    },
    /// Goes to the cell on a line of the output, and in the debugger to where it was printed.
    VisitPrinted {
        cell: Cell,
        output_line: usize,
    },
    /// Selects the block of a stone, and brings it into view.
    SelectBlock(Cell),
    PreviousBlock,
    NextBlock,
    /// Lists the blocks in place of the moves, or the moves again.
    ListBlocks(bool),
    /// These rows of the list of blocks are in view.
    ScrollBlocks(Range<usize>),
    FitBoard,
    FocusPrompt,
    /// Opens the console, ready for a script to be typed.
    FocusEditor,
}
