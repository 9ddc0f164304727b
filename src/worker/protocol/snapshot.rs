//! A game's position, as its bot is shown it.

use serde::{Deserialize, Serialize};

use super::excerpt::ExcerptMessage;
use crate::Player;
use crate::filotto::{self, Variant};
use crate::hex::{self, Hex, Side};
use crate::play::{EDITS_AT_ONCE, Game, Rules, Situation};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Snapshot {
    Filotto(Box<ExcerptMessage>),
    Hex(HexSnapshot),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HexSnapshot {
    /// As rows of x, o and dots.
    pub board: String,
    pub side: Side,
    pub swap_rule: hex::SwapRule,
}

/// Rules that have a bot.
pub trait Searchable: Rules {
    /// `None` if reading the position needs more time.
    fn snapshot(self, position: &mut Self::Position, situation: &Situation) -> Option<Snapshot>;
}

impl Searchable for Variant {
    fn snapshot(self, position: &mut filotto::Position, situation: &Situation) -> Option<Snapshot> {
        let excerpt = self.excerpt(position, situation)?;
        Some(Snapshot::Filotto(Box::new((&excerpt).into())))
    }
}

impl Searchable for Hex {
    fn snapshot(self, board: &mut hex::Board, situation: &Situation) -> Option<Snapshot> {
        Some(Snapshot::Hex(HexSnapshot {
            board: board.to_string(),
            side: Side::of(situation.mover),
            swap_rule: self.swap_rule(situation),
        }))
    }
}

impl Snapshot {
    /// Of the shown step, with this player to move. It works for about a millisecond, and returns
    /// `None` if that was not enough.
    pub fn take<R: Searchable>(game: &mut Game<R>, mover: Player) -> Option<Self> {
        if !game.settle(EDITS_AT_ONCE) {
            return None;
        }
        let situation = Situation {
            mover,
            ..game.situation()
        };
        game.rules().snapshot(game.position_mut(), &situation)
    }

    /// The same, however long it takes.
    pub fn take_at_once<R: Searchable>(game: &mut Game<R>, mover: Player) -> Self {
        loop {
            if let Some(snapshot) = Self::take(game, mover) {
                return snapshot;
            }
        }
    }
}
