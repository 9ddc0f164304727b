//! What can happen to this page's own part of the state.

use std::ops::Range;

use super::{Action, DebugRequest, Highlight, Layout, Mode, NewGame, Script};
use crate::app::TextFile;
use crate::app::bots::BotAction;
use crate::app::live::Intent;
use crate::app::review::ReviewAction;
use crate::filotto::Colour;
use crate::filotto::bot::Level;
use crate::{Cell, Player};

pub enum FilottoAction {
    Game(GameAction),
    Console(ConsoleAction),
    Look(LookAction),
    Bots(BotAction),
    Review(ReviewAction),
    /// Downloads the position as a script.
    ExportScript,
    /// Downloads it as an SVG figure.
    ExportFigure,
    ExportSgf,
}

impl FilottoAction {
    pub(super) fn intent(&self) -> Intent {
        match self {
            Self::Game(GameAction::New(_) | GameAction::Resign) => Intent::Harmless,
            Self::Review(action) => action.intent(),
            Self::Game(_) => Intent::Alter,
            Self::Bots(_) | Self::Look(LookAction::ToggleAssist) => Intent::Assist,
            Self::Console(_)
            | Self::Look(
                LookAction::SetLayout(Layout::Study)
                | LookAction::SetMode(Mode::Edit | Mode::Inspect)
                | LookAction::ShowConsole(_)
                | LookAction::FocusPrompt
                | LookAction::FocusEditor,
            ) => Intent::Study,
            Self::Look(_) | Self::ExportScript | Self::ExportFigure | Self::ExportSgf => {
                Intent::Harmless
            }
        }
    }
}

/// These change the game, so they must wait for a running script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameAction {
    New(NewGame),
    Rematch,
    PlayOn,
    Resign,
    GiveTurn(Player),
    Rename(Player, String),
    Recolour(Player, Colour),
    /// Gives a seat to a bot, or else to a person.
    Seat(Player, Option<Level>),
}

pub enum ConsoleAction {
    /// Puts another script in the editor. The one that was there can be brought back.
    Load(String),
    /// The editor holds this text now.
    Type(String),
    /// In a script too large for the editor, the line with this index holds this text now.
    ReplaceLine(usize, String),
    /// Loads one of the earlier scripts.
    BringBack(Script),
    Run,
    /// Runs the script first, unless it is in the debugger already.
    Debug(DebugRequest),
    /// Takes a file as another program's output for the script.
    Compare(TextFile),
    /// The Compare form holds this text now.
    TypeTheirOutput(String),
    /// Compares with what that form holds.
    CompareTyped,
    StopDebugging,
    /// Runs a line, or several that were pasted.
    Prompt(String),
    GoToLine(u64),
    ClearOutput,
    CopyOutput,
    DownloadOutput,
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
    SetLayout(Layout),
    ToggleAssist,
    SetMode(Mode),
    /// Whose stones Edit mode places, or `None` to erase.
    SetBrush(Option<Player>),
    Toggle(Highlight),
    /// Whose good and bad cells are shown, or `None` for the player to move.
    Watch(Option<Player>),
    ToggleWatchingEveryone,
    /// Unfolds the console, or folds it.
    ShowConsole(bool),
    ResizeConsole(u32),
    FocusPrompt,
    /// Opens the console, ready for a script to be typed.
    FocusEditor,
}

impl From<GameAction> for Action {
    fn from(action: GameAction) -> Self {
        Self::Page(FilottoAction::Game(action))
    }
}

impl From<ConsoleAction> for Action {
    fn from(action: ConsoleAction) -> Self {
        Self::Page(FilottoAction::Console(action))
    }
}

impl From<LookAction> for Action {
    fn from(action: LookAction) -> Self {
        Self::Page(FilottoAction::Look(action))
    }
}
