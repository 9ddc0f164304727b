//! What the players of a game have agreed on, besides its rules.

use serde::{Deserialize, Serialize};

use super::history::{Selection, StepId};
use super::{Clock, Score, Teams, TimeControl};

/// Who made a move of a live game, if it was not surely the person who took the seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proxy {
    /// A bot, while they were away.
    StandIn,
    /// Whoever got the new link that the host made to their seat.
    NewLink,
}

impl Proxy {
    /// For other programs' records.
    pub fn comment(self) -> &'static str {
        match self {
            Self::StandIn => "A bot made this move while the player was away.",
            Self::NewLink => "This move was made with a new link that the host gave the seat.",
        }
    }
}

/// What the players have agreed on, besides the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// Whether a winner retires, and the others play on.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub for_places: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub teams: Option<Teams>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    /// Of the match's games before this one.
    #[serde(skip_serializing_if = "Score::is_empty")]
    pub score: Score,
    /// The name of the rules, such as Renju, if it was played elsewhere under others than these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_rules: Option<String>,
    /// The moves that a bot made for someone who was away from a live game, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stand_in_moves: Vec<StepId>,
    /// The moves of a seat since a live game's host gave it a new link, which anyone may have held.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub new_link_moves: Vec<StepId>,
}

impl Terms {
    pub fn new(for_places: bool, time_control: Option<TimeControl>) -> Self {
        Self {
            for_places,
            clock: time_control.map(Clock::new),
            ..Self::default()
        }
    }

    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    /// Leaves them what they say of a copy's steps, by their numbers there.
    pub fn select(&mut self, selection: &Selection) {
        if let Some(clock) = &mut self.clock {
            clock.select(selection);
        }
        let in_copy = |&step: &StepId| selection.id_in_copy(step);
        self.stand_in_moves = self.stand_in_moves.iter().filter_map(in_copy).collect();
        self.new_link_moves = self.new_link_moves.iter().filter_map(in_copy).collect();
    }

    pub fn proxy_of(&self, step: StepId) -> Option<Proxy> {
        if self.stand_in_moves.contains(&step) {
            return Some(Proxy::StandIn);
        }
        self.new_link_moves
            .contains(&step)
            .then_some(Proxy::NewLink)
    }

    pub fn note_proxy(&mut self, step: StepId, proxy: Proxy) {
        match proxy {
            Proxy::StandIn => self.stand_in_moves.push(step),
            Proxy::NewLink => self.new_link_moves.push(step),
        }
    }

    pub fn time_control(&self) -> Option<TimeControl> {
        self.clock.as_ref().map(|clock| clock.control)
    }
}
