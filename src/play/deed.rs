//! What is done in one step of a game.

use super::Exit;
use crate::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// The empty board is laid out.
    New,
    /// The player to move places a stone.
    Move,
    /// The second player takes the first stone over.
    Swap,
    /// The players exchange colours, and the stones stay. In Hex, only records from elsewhere have it.
    SwapSides,
    /// In swap2, the choice to add two stones.
    AddTwo,
    Pass,
    Edit,
    Script,
    /// The turn is given to a player, under rules that make a step of that.
    Turn(Player),
    Exit(Player, Exit),
    /// The game is declared a draw.
    Draw,
}

impl Deed {
    pub fn is_move(self) -> bool {
        matches!(
            self,
            Self::Move | Self::Swap | Self::SwapSides | Self::AddTwo | Self::Pass
        )
    }

    /// Whether it is a part of playing the game, and not of setting a position up.
    pub fn is_play(self) -> bool {
        self.is_move() || matches!(self, Self::Exit(..) | Self::Draw)
    }
}
