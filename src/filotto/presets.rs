//! The games on offer without typing n, k and h. `docs/internals/groups.md` says why a group gets these.

use super::{RowRule, Variant};
use crate::Rules;
use crate::play::{MAX_MEMBERS, Teams};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    TicTacToe,
    Gomoku,
    /// Exactly five, which gomoku players call standard, with the swap2 opening.
    Standard,
    Renju,
    Endless,
    /// Everyone plays for themselves, in these two.
    ThreePlayers,
    FourPlayers,
    TwoTeams,
    ThreeTeams,
}

impl Preset {
    const ALL: [Self; 9] = [
        Self::TicTacToe,
        Self::Gomoku,
        Self::Standard,
        Self::Renju,
        Self::Endless,
        Self::ThreePlayers,
        Self::FourPlayers,
        Self::TwoTeams,
        Self::ThreeTeams,
    ];

    /// The one that suits them best comes first.
    pub fn for_people(people: u64) -> &'static [Self] {
        match people {
            2 => &[
                Self::Gomoku,
                Self::Standard,
                Self::Renju,
                Self::TicTacToe,
                Self::Endless,
            ],
            3 => &[Self::ThreePlayers],
            4 => &[Self::FourPlayers, Self::TwoTeams],
            5..=MAX_MEMBERS => &[Self::TwoTeams, Self::ThreeTeams],
            _ => &[],
        }
    }

    pub const fn shape(self) -> Rules {
        const fn valid(n: u64, k: u64, h: u64) -> Rules {
            let Ok(rules) = Rules::new(n, k, h) else {
                panic!("a preset breaks the rules")
            };
            rules
        }
        match self {
            Self::TicTacToe => const { valid(3, 2, 3) },
            Self::Gomoku | Self::Standard | Self::Renju | Self::TwoTeams => {
                const { valid(15, 2, 5) }
            }
            // Small enough for its scripts to fit a C `int`.
            Self::Endless => const { valid(2_000_000_000, 2, 5) },
            Self::ThreePlayers | Self::ThreeTeams => const { valid(15, 3, 4) },
            Self::FourPlayers => const { valid(15, 4, 4) },
        }
    }

    pub fn rules(self) -> Variant {
        match self {
            Self::TicTacToe | Self::Gomoku | Self::Endless => self.shape().into(),
            Self::Standard => Variant {
                row_rule: RowRule::Exact,
                has_swap2: true,
                ..self.shape().into()
            },
            Self::Renju => Variant {
                row_rule: RowRule::Renju,
                ..self.shape().into()
            },
            _ => Variant::for_a_group(self.shape()),
        }
    }

    fn has_teams(self) -> bool {
        matches!(self, Self::TwoTeams | Self::ThreeTeams)
    }

    pub fn teams_of(self, people: u64) -> Option<Teams> {
        Teams::dealt(people, self.shape().players()).filter(|_| self.has_teams())
    }

    pub fn of(rules: Variant, has_teams: bool) -> Option<Self> {
        let is_it = |preset: &Self| preset.rules() == rules && preset.has_teams() == has_teams;
        Self::ALL.into_iter().find(is_it)
    }
}
