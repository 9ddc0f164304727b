//! Everything that can happen to the page's state.

use super::state::{Arrival, Errand, Highlight, Mode, Notice, Panel, Popup, Request, Script, Stamp};
use crate::game::Colour;
use crate::game::record::Record;
use crate::{Cell, Player, Rules};

#[derive(Clone)]
pub enum Action {
    /// Changes the board or its history, so it must wait for a running script.
    Game(GameAction),
    Console(ConsoleAction),
    Look(LookAction),
    Library(Errand),
    /// Ends a script or the opening of a game.
    Stop,
    Notify(Option<Notice>),
}

#[derive(Clone)]
pub enum GameAction {
    /// A click, a tap or Enter. An `unsure` one only previews the cell, unless that is already previewed.
    Activate {
        cell: Cell,
        unsure: bool,
    },
    Stroke {
        cells: Vec<Cell>,
        first: bool,
    },
    Erase(Cell),
    New {
        rules: Rules,
        starter: Player,
    },
    Rematch,
    PlayOn,
    Undo,
    Redo,
    Show(usize),
    Turn(Player),
    Name(Player, String),
    Recolour(Player, Colour),
    /// Opens a record. One from storage has a stamp.
    Open {
        record: Box<Record>,
        stamp: Option<Stamp>,
        arrival: Arrival,
    },
}

#[derive(Clone)]
pub enum ConsoleAction {
    Load(Script),
    /// Like `Load`, from the editor itself.
    Type(Script),
    Run,
    /// Runs the script first, unless it is in the debugger already.
    Debug(Request),
    StopDebugging,
    Prompt(String),
    Clear,
    GoToLine(u64),
}

#[derive(Clone)]
pub enum LookAction {
    Hover(Option<Cell>),
    /// Moves the keyboard's cursor by some cells, and makes it appear.
    Cursor(i64, i64),
    GoTo(Cell),
    /// Goes to a cell that an output names, and in the debugger to the line that has printed it.
    Visit {
        cell: Cell,
        line: Option<usize>,
    },
    /// Selects the block of a stone, and brings it into view.
    Block(Cell),
    ListBlocks(bool),
    Deselect,
    FitStones,
    FitBoard,
    /// To the next block, or else the previous.
    Jump {
        forward: bool,
    },
    Mode(Mode),
    /// Whose stones Edit mode places, or `None` to erase.
    Brush(Option<Player>),
    Toggle(Highlight),
    /// Whose good and bad cells are shown, or `None` for the player to move.
    Watch(Option<Player>),
    /// Opens a panel of the sheet on a phone, or closes it if it is open.
    Panel(Panel),
    Dock(bool),
    DockHeight(u32),
    Popup(Option<Popup>),
    SwitchLanguage,
}

impl From<GameAction> for Action {
    fn from(action: GameAction) -> Self {
        Self::Game(action)
    }
}

impl From<ConsoleAction> for Action {
    fn from(action: ConsoleAction) -> Self {
        Self::Console(action)
    }
}

impl From<LookAction> for Action {
    fn from(action: LookAction) -> Self {
        Self::Look(action)
    }
}

impl From<Errand> for Action {
    fn from(errand: Errand) -> Self {
        Self::Library(errand)
    }
}

impl From<Notice> for Action {
    fn from(notice: Notice) -> Self {
        Self::Notify(Some(notice))
    }
}
