//! How well a bot plays.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    /// Plays near the stones, and overlooks a third of the threats to win.
    Beginner,
    /// Takes a win, blocks one, and otherwise plays what looks good.
    Casual,
    /// Searches a little.
    Strong,
    /// Searches for as long as it may.
    Master,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Beginner, Self::Casual, Self::Strong, Self::Master];

    /// The number by which people choose it, from 1.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    pub fn numbered(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.number() == number)
    }
}
