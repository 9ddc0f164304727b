//! What can happen to the console, and what it tells the page.

use super::{DebugRequest, Script};
use crate::app::TextFile;
use crate::{Cell, Rect, Rules};

pub enum ConsoleAction {
    /// Puts another script in the editor. The one that was there can be brought back.
    Load(String),
    /// The same for a file, which also opens the console.
    Open(TextFile),
    /// The editor holds this text now.
    Type(String),
    /// In a script too large for the editor, the line with this index holds this text now.
    ReplaceLine(usize, String),
    /// Loads one of the earlier scripts.
    BringBack(Script),
    Run,
    /// Runs the script first, unless it is in the debugger already.
    Debug(DebugRequest),
    /// Takes a file as another program's output for the script, or as a failure.
    Compare(TextFile),
    /// The Compare form holds this text now.
    TypeTheirOutput(String),
    /// Compares with what that form holds.
    CompareTyped,
    /// Ends the running script, and keeps what it has done.
    Stop,
    StopDebugging,
    /// Runs a line, or several that were pasted.
    Prompt(String),
    GoToLine(u64),
    CopyScript,
    DownloadScript,
    ClearOutput,
    CopyOutput,
    DownloadOutput,
}

pub enum ConsoleEvent {
    /// It has been given something to show.
    Opened,
    Comparing,
    /// What was typed is another program's record.
    RecordTyped(TextFile),
    /// The run that has just started must be given a new game, of this shape.
    NeedsGame(Rules),
    /// The run that has just started makes its own board.
    MakesBoard,
    Ran(Ran),
    /// The run has passed a limit, and the game that was made for it is of no use.
    GameAbandoned,
    /// The run has passed a limit, and its step has been taken back.
    StepAbandoned,
    /// The debugger is at a line, which may be about a cell.
    Stepped(Option<Cell>),
}

/// What a run has done.
pub struct Ran {
    /// Whether the game was made for it.
    pub has_own_game: bool,
    pub has_edited: bool,
    pub has_made_board: bool,
    /// Around the stones that it has placed.
    pub placed: Option<Rect>,
}
