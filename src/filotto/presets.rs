//! The games on offer without typing n, k and h.

use crate::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    TicTacToe,
    Gomoku,
    Endless,
    ThreePlayers,
    FourPlayers,
    FivePlayers,
    SixPlayers,
}

impl Preset {
    pub const ALL: [Self; 7] = [
        Self::TicTacToe,
        Self::Gomoku,
        Self::Endless,
        Self::ThreePlayers,
        Self::FourPlayers,
        Self::FivePlayers,
        Self::SixPlayers,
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
            // These four were chosen by games between bots: see `docs/internals/bots.md`.
            Self::ThreePlayers => const { valid(15, 3, 4) },
            Self::FourPlayers => const { valid(17, 4, 4) },
            Self::FivePlayers => const { valid(21, 5, 4) },
            Self::SixPlayers => const { valid(31, 6, 4) },
        }
    }

    /// The one for this many players, if they are more than two.
    pub fn for_a_group_of(players: u64) -> Option<Self> {
        let suits = |preset: &Self| players > 2 && preset.rules().players() == players;
        Self::ALL.into_iter().find(suits)
    }

    pub fn of(rules: Rules) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.rules() == rules)
    }
}
