//! What a search says of a position in Filotto or in Hex: the best moves, and everyone's chances.

mod saved;

pub use saved::{SavedAnalyses, Subject};

use serde::{Deserialize, Serialize};

use super::Move;
use crate::{Cell, Player};

/// No estimate is nearer than this to a certainty.
const LEAST_DOUBT: f32 = 0.01;
/// Chances are kept to three places, which keeps a record short.
const THOUSANDTHS: f32 = 1000.0;
/// The most moves in a candidate's line.
pub const LONGEST_LINE: usize = 16;

/// Each player's chance to be the next to win, from 0 to 1. A draw is shared among them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    /// By the player's number. Whoever is not listed has none, or is not modelled.
    chances: Vec<(u64, f32)>,
    /// Whether one player wins, whatever the others do.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    proven: bool,
}

impl Evaluation {
    pub fn proven_win(winner: Player) -> Self {
        Self {
            chances: vec![(winner.number(), 1.0)],
            proven: true,
        }
    }

    pub fn estimate(chances: impl IntoIterator<Item = (Player, f32)>) -> Self {
        let entry = |(player, chance): (Player, f32)| {
            let chance = chance.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT);
            (
                player.number(),
                (chance * THOUSANDTHS).round() / THOUSANDTHS,
            )
        };
        Self {
            chances: chances.into_iter().map(entry).collect(),
            proven: false,
        }
    }

    /// From the chance of `player`.
    pub fn of_duel(player: Player, opponent: Player, chance: f32) -> Self {
        Self::estimate([(player, chance), (opponent, 1.0 - chance)])
    }

    /// `None` if the search has not modelled the player, and the others leave some chance.
    pub fn chance_of(&self, player: Player) -> Option<f32> {
        let listed = self
            .chances
            .iter()
            .find(|&&(number, _)| number == player.number());
        listed
            .map(|&(_, chance)| chance.clamp(0.0, 1.0))
            .or(self.proven.then_some(0.0))
            .or_else(|| self.is_all_but_decided().then_some(LEAST_DOUBT))
    }

    fn is_all_but_decided(&self) -> bool {
        let mut chances = self.chances.iter();
        chances.any(|&(_, chance)| chance >= 1.0 - LEAST_DOUBT)
    }

    pub fn is_proven(&self) -> bool {
        self.proven
    }

    pub fn is_proven_win_for(&self, player: Player) -> bool {
        self.proven && self.chance_of(player) == Some(1.0)
    }

    /// The same as an estimate, in which a loser still has some hope.
    pub fn as_estimate_for(&self, player: Player) -> Self {
        if !self.proven {
            return self.clone();
        }
        let winners = self
            .chances
            .iter()
            .filter_map(|&(number, chance)| Some((Player::new(number)?, chance)));
        Self::estimate(winners.chain([(player, 0.0)]))
    }

    /// For two players who change places.
    pub fn exchanged(&self, one: Player, other: Player) -> Self {
        let opposite = |number| {
            if number == one.number() {
                other.number()
            } else {
                one.number()
            }
        };
        let chances = self
            .chances
            .iter()
            .map(|&(number, chance)| (opposite(number), chance));
        Self {
            chances: chances.collect(),
            proven: self.proven,
        }
    }
}

/// A move, and what comes of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    /// The move itself, and then how the game may go on.
    pub line: Vec<Move>,
    /// Stored records have it under another name.
    #[serde(rename = "outlook")]
    pub evaluation: Evaluation,
}

impl Candidate {
    pub fn new(cells: impl IntoIterator<Item = Cell>, evaluation: Evaluation) -> Self {
        let line = cells
            .into_iter()
            .take(LONGEST_LINE)
            .map(Move::from)
            .collect();
        Self { line, evaluation }
    }

    pub fn first_move(&self) -> Option<Move> {
        self.line.first().copied()
    }
}

/// What an exact search has found wrong with a move, in a game of three players or more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub slip: Slip,
    /// The move to make instead, and for a win how that goes on.
    pub better: Vec<Move>,
}

/// A rival is given by their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slip {
    MissedWin,
    /// Too few players were left to stop the rival in that round, without this one.
    MissedBlock {
        rival: u64,
    },
    /// The rival had a forced win after the move, and not after the better one.
    Gift {
        rival: u64,
    },
}

impl Slip {
    pub fn rival(self) -> Option<Player> {
        match self {
            Self::MissedWin => None,
            Self::MissedBlock { rival } | Self::Gift { rival } => Player::new(rival),
        }
    }
}

/// What a search is to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The move that was made, which needs no search: the next position shows what came of it.
    pub played: Option<Move>,
    /// How many other moves are wanted.
    pub count: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    /// The best first. The move that was played is among them only if it has a forced result.
    pub candidates: Vec<Candidate>,
    /// Whether it is proven that every move loses, but perhaps for the one that was played.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub others_lose: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub finding: Option<Finding>,
    /// The name of the network that guided the search. An older review has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub network: Option<String>,
}

impl Analysis {
    pub fn of(candidates: Vec<Candidate>) -> Self {
        Self {
            candidates,
            ..Self::default()
        }
    }

    pub fn made_by(mut self, network: &str) -> Self {
        self.network = Some(network.into());
        self
    }

    pub fn sort_for(&mut self, mover: Player) {
        let chance = |candidate: &Candidate| candidate.evaluation.chance_of(mover).unwrap_or(0.0);
        self.candidates
            .sort_by(|one, other| chance(other).total_cmp(&chance(one)));
    }
}
