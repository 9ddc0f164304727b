//! What can happen to this page's own part of the state.

use super::state::{Highlight, Mode, Request, Script};
use crate::bot::Level;
use crate::game::Colour;
use crate::game::record::Record;
use crate::web::shell::{self, bots::BotAction};
use crate::{Cell, Player, Rules};

pub type Action = shell::Action<OwnAction>;

#[derive(Clone)]
pub enum OwnAction {
    /// Changes the game, so it must wait for a running script.
    Game(GameAction),
    Console(ConsoleAction),
    Look(LookAction),
    Bots(BotAction),
    /// Opens a record that was made from another format.
    Open(Box<Record>),
}

#[derive(Clone)]
pub enum GameAction {
    /// Player 1 is a person, and the others are people too or bots of one level.
    New {
        rules: Rules,
        starter: Player,
        opponents: Option<Level>,
    },
    Rematch,
    PlayOn,
    Turn(Player),
    Name(Player, String),
    Recolour(Player, Colour),
    Seat(Player, Option<Level>),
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
    GoTo(Cell),
    /// Goes to a cell that an output names, and in the debugger to the line that has printed it.
    Visit {
        cell: Cell,
        line: Option<usize>,
    },
    /// Selects the block of a stone, and brings it into view.
    Block(Cell),
    ListBlocks(bool),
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
    Dock(bool),
    DockHeight(u32),
}

impl From<GameAction> for Action {
    fn from(action: GameAction) -> Self {
        Self::Own(OwnAction::Game(action))
    }
}

impl From<ConsoleAction> for Action {
    fn from(action: ConsoleAction) -> Self {
        Self::Own(OwnAction::Console(action))
    }
}

impl From<LookAction> for Action {
    fn from(action: LookAction) -> Self {
        Self::Own(OwnAction::Look(action))
    }
}
