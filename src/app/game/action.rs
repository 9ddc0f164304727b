//! What can happen on a page that has a game.

use super::{Intent, NewGame};
use crate::Player;
use crate::app::TextFile;
use crate::app::review::ReviewAction;
use crate::play::{Colour, Game, Move, Rules, SeatNumber};

/// `Own` is the type of the actions that only one game's page has.
pub enum GameAction<R: Rules, Own> {
    /// Opens a new game, and lets it begin.
    New(Box<NewGame<R>>),
    /// The same for a position that was brought, which is stored only once.
    StartFrom(Box<Game<R>>),
    Play(PlayAction),
    Review(ReviewAction),
    /// Asks for a hint, or puts it away.
    ToggleHint,
    /// Opens another program's record, or another page's.
    OpenRecord(TextFile),
    ExportSgf,
    Own(Own),
}

/// These change the game, so they must wait for a running script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayAction {
    /// By a person.
    Move(Move),
    Resume,
    Rematch,
    /// A rematch in which the teams have other members.
    Reshuffle,
    PlayOn,
    Resign,
    GiveTurn(Player),
    Rename(SeatNumber, String),
    Recolour(Player, Colour),
    /// Gives a seat to a bot of some level, or else to a person.
    Seat(SeatNumber, Option<u8>),
}

impl PlayAction {
    pub(super) fn intent(&self) -> Intent {
        match self {
            Self::Move(_) | Self::Resign => Intent::Harmless,
            _ => Intent::Alter,
        }
    }
}
