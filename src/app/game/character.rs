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
    Novice,
    Learner,
    Keen,
    Sharp,
    Expert,
    Veteran,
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
            Self::Novice => "Tito",
            Self::Learner => "Lia",
            Self::Keen => "Dino",
            Self::Sharp => "Sara",
            Self::Expert => "Ugo",
            Self::Veteran => "Irma",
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
            Self::Novice => text::novice_bot(),
            Self::Learner => text::learner_bot(),
            Self::Keen => text::keen_bot(),
            Self::Sharp => text::sharp_bot(),
            Self::Expert => text::expert_bot(),
            Self::Veteran => text::veteran_bot(),
        }
    }
}
