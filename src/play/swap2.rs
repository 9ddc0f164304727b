//! The swap2 opening. One player places three stones, and the other then chooses a colour, or else
//! adds two and leaves the choice to the first.
//!
//! Black and White always move in turn. The seats exchange colours along the way, so that whoever
//! is to act has the colour that is to move.

use serde::{Deserialize, Serialize};

use super::Deed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Swap2 {
    /// With the number of stones that the same seat has still to place.
    Opening(u8),
    /// White may move, take Black, or add two stones.
    FirstChoice,
    Adding(u8),
    /// White may move, or take Black.
    LastChoice,
}

impl Swap2 {
    pub const START: Self = Self::Opening(3);

    pub fn is_choice(self) -> bool {
        matches!(self, Self::FirstChoice | Self::LastChoice)
    }

    /// The stage after a deed, or `None` once the colours are settled, and whether the seats
    /// exchange colours with it.
    pub(super) fn after(self, deed: Deed) -> (Option<Self>, bool) {
        match (self, deed) {
            (Self::Opening(1), Deed::Move) => (Some(Self::FirstChoice), false),
            (Self::Opening(left), Deed::Move) => (Some(Self::Opening(left - 1)), true),
            (Self::Adding(1), Deed::Move) => (Some(Self::LastChoice), false),
            (Self::Adding(left), Deed::Move) => (Some(Self::Adding(left - 1)), true),
            (Self::FirstChoice, Deed::AddTwo) => (Some(Self::Adding(2)), false),
            (_, Deed::SwapSides) => (None, true),
            _ => (None, false),
        }
    }
}
