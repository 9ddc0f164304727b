//! How well a bot plays.

/// How well a bot plays. Each has the number by which records name it. Those after the first four
/// fill the gaps between them, and flags and servers do not know them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Plays near the stones, and overlooks a third of the threats to win.
    Beginner = 1,
    /// Takes a win, blocks one, and otherwise plays what looks good.
    Casual = 2,
    /// Searches a little.
    Strong = 3,
    /// Searches for as long as it may.
    Master = 4,

    /// Goes by the rows that it notices.
    Novice = 5,
    /// The same, and notices more.
    Learner = 6,
    /// Plays some moves as Strong, and the rest as Casual.
    Keen = 7,
    /// The same, with more moves as Strong.
    Sharp = 8,
    /// Searches more than Strong.
    Expert = 9,
    /// Searches more than Expert.
    Veteran = 10,
}

#[doc(hidden)]
impl Level {
    pub const ALL: [Self; 4] = [Self::Beginner, Self::Casual, Self::Strong, Self::Master];

    /// From the bottom. In gomoku, each takes 65 to 80% of the points from the one before. None
    /// depends on the clock, unless that is very short.
    pub const LADDER: [Self; 8] = [
        Self::Novice,
        Self::Learner,
        Self::Casual,
        Self::Keen,
        Self::Sharp,
        Self::Strong,
        Self::Expert,
        Self::Veteran,
    ];

    pub const fn number(self) -> u8 {
        self as u8
    }

    /// One of the first four.
    pub fn numbered(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.number() == number)
    }

    /// The same, or one that only the ladder has.
    pub fn of_seat(number: u8) -> Option<Self> {
        let mut levels = Self::ALL.into_iter().chain(Self::LADDER);
        levels.find(|level| level.number() == number)
    }

    /// The lowest rung is 1.
    pub fn on_rung(rung: usize) -> Option<Self> {
        Self::LADDER.get(rung.checked_sub(1)?).copied()
    }
}
