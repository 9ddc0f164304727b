//! Each level of bot is a character, with a name and a face.

use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Character {
    Greedy,
    Beginner,
    Casual,
    Middle,
    Strong,
    Master,
}

impl Character {
    /// It is the same in every language.
    pub fn name(self) -> &'static str {
        match self {
            Self::Greedy => "Gino",
            Self::Beginner => "Pip",
            Self::Casual => "Nina",
            Self::Middle => "Remo",
            Self::Strong => "Otto",
            Self::Master => "Vera",
        }
    }

    pub fn level_name(self) -> &'static str {
        match self {
            Self::Greedy => text::greedy_bot(),
            Self::Beginner => text::beginner_bot(),
            Self::Casual => text::casual_bot(),
            Self::Middle => text::middle_bot(),
            Self::Strong => text::strong_bot(),
            Self::Master => text::master_bot(),
        }
    }
}
