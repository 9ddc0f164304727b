//! What a table is made with, and the rules that this stands for. It is stored, so no name may change.

use serde::{Deserialize, Serialize};

use crate::filotto::Variant;
use crate::hex::{self, Hex};
use crate::play::TimeControl;

/// A seat's number, from 1. It is also its player's.
pub type SeatNumber = u64;

pub const MAX_SEATS: u64 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    #[default]
    Filotto,
    Hex,
}

/// Whether the players sit through the game, or come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// A bot may stand in for someone who leaves.
    Now,
    Days,
}

impl Pace {
    /// In seconds. Nobody is expected to sit through more.
    const LONGEST_SITTING: u32 = 3 * 3600;

    /// For a table that does not say. Only a short clock shows that everyone means to stay.
    pub fn implied_by(clock: Option<TimeControl>) -> Self {
        match clock {
            Some(clock) if clock.seconds.max(clock.increment) <= Self::LONGEST_SITTING => Self::Now,
            _ => Self::Days,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub game: GameKind,
    pub n: u64,
    /// Hex has neither `k` nor `h`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub k: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub h: Option<u64>,
    /// Hex's swap rule.
    #[serde(default)]
    pub swap: bool,
    #[serde(default)]
    pub for_places: bool,
    pub clock: Option<TimeControl>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
    /// Whether the pages may show marks and hints during the game.
    #[serde(default)]
    pub assist: bool,
    /// Whether a full table waits for its host to start it.
    #[serde(default)]
    pub wait_for_host: bool,
    /// Who moves first, if not seat 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starter: Option<SeatNumber>,
}

impl Setup {
    pub fn pace(&self) -> Pace {
        self.pace.unwrap_or(Pace::implied_by(self.clock))
    }
}

/// An error is its cause, in the server's words.
impl TryFrom<Setup> for Variant {
    type Error = String;

    fn try_from(setup: Setup) -> Result<Self, String> {
        let (GameKind::Filotto, Some(k), Some(h)) = (setup.game, setup.k, setup.h) else {
            return Err("a game of Filotto needs n, k and h".into());
        };
        if setup.swap {
            return Err("only Hex has a swap rule".into());
        }
        if k > MAX_SEATS {
            return Err(format!("k is {k}; a table has at most {MAX_SEATS} seats"));
        }
        let shape = crate::Rules::new(setup.n, k, h).map_err(|error| error.to_string())?;
        let starter = shape.player(setup.starter.unwrap_or(1));
        starter.map_err(|error| error.to_string())?;
        Ok(shape.into())
    }
}

impl TryFrom<Setup> for Hex {
    type Error = String;

    fn try_from(setup: Setup) -> Result<Self, String> {
        let has_two_sides = setup.k.is_none_or(|k| k == 2);
        let starts_as_usual = setup.starter.is_none_or(|starter| starter == 1);
        if setup.game != GameKind::Hex || setup.h.is_some() || !has_two_sides || !starts_as_usual {
            return Err("Hex has two seats, no h, and seat 1 starts".into());
        }
        let too_large = || format!("n is {}; expected 1 to {}", setup.n, hex::MAX_SIZE);
        Self::new(setup.n, setup.swap).ok_or_else(too_large)
    }
}
