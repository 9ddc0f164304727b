//! Whose a stone is.

use std::fmt;
use std::num::NonZeroU64;

/// A player's number, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(NonZeroU64);

impl Player {
    /// Player 1, who exists in every game.
    pub const FIRST: Self = Self(NonZeroU64::MIN);

    /// The player with this number, or `None` for 0.
    pub fn new(number: u64) -> Option<Self> {
        NonZeroU64::new(number).map(Self)
    }

    /// The player's number.
    pub const fn number(self) -> u64 {
        self.0.get()
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
