//! The games on offer without typing n, k and h.

use crate::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    TicTacToe,
    Gomoku,
    Endless,
    ThreePlayers,
    FourPlayers,
}

impl Preset {
    pub const ALL: [Self; 5] = [
        Self::TicTacToe,
        Self::Gomoku,
        Self::Endless,
        Self::ThreePlayers,
        Self::FourPlayers,
    ];

    pub const fn rules(self) -> Rules {
        const fn valid(n: u64, k: u64, h: u64) -> Rules {
            let Ok(rules) = Rules::new(n, k, h) else {
                panic!("a preset breaks the rules")
            };
            rules
        }
        match self {
            Self::TicTacToe => const { valid(3, 2, 3) },
            Self::Gomoku => const { valid(15, 2, 5) },
            // Small enough for its scripts to fit a C `int`.
            Self::Endless => const { valid(2_000_000_000, 2, 5) },
            // With three or more careful players, five in a row is nearly always a draw.
            Self::ThreePlayers => const { valid(15, 3, 4) },
            Self::FourPlayers => const { valid(9, 4, 3) },
        }
    }

    pub fn of(rules: Rules) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.rules() == rules)
    }
}
