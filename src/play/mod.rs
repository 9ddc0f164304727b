//! What makes a game a contest: places, a clock, and a match's score. It knows no game's rules.

pub mod analysis;
mod clock;
pub mod history;
pub mod pace;
mod score;
mod standings;

pub use clock::{Clock, TimeControl, TimedTurn};
pub use score::Score;
pub use standings::{Exit, Placing, Standings};

use serde::{Deserialize, Serialize};

use crate::Player;
use crate::play::history::{Selection, StepId};

/// A game with more players than this has no places, clock, score or resigning.
pub const MAX_CONTESTANTS: u64 = 64;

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

/// A game that can be played under [`Terms`]. All of it is about the shown step.
pub trait Contest {
    fn terms(&self) -> &Terms;
    fn terms_mut(&mut self) -> &mut Terms;
    fn standings(&self) -> Standings;
    fn is_over(&self) -> bool;
    /// Each move that has led here, with who made it, the last first.
    fn moves_back(&self) -> impl Iterator<Item = (StepId, Player)>;
    /// Adds a step in which a player goes out, and returns whether they could.
    fn put_out(&mut self, player: Player, exit: Exit) -> bool;

    /// Everyone's place, the best first, once the game is over.
    fn places(&self) -> Option<Vec<Placing>> {
        let standings = self.standings();
        (self.is_over() && standings.is_contest()).then(|| standings.places())
    }

    /// The match's score, with this game once it is over.
    fn score(&self) -> Score {
        let earlier = &self.terms().score;
        match self.places() {
            Some(places) => earlier.with_game(&places),
            None => earlier.clone(),
        }
    }

    /// The terms of the match's next game.
    fn terms_of_rematch(&self) -> Terms {
        Terms {
            score: self.score(),
            ..Terms::new(self.terms().for_places, self.terms().time_control())
        }
    }

    /// The milliseconds that a player has, before whatever they are thinking about now.
    fn time_left(&self, player: Player) -> Option<u64> {
        let standings = self.standings();
        let clock = self.terms().clock.as_ref();
        let clock = clock.filter(|_| standings.is_contest())?;
        if standings.exit_of(player) == Some(Exit::OutOfTime) {
            return Some(0);
        }
        let own_moves = self.moves_back().filter(|&(_, mover)| mover == player);
        Some(clock.left_after(own_moves.map(|(step, _)| step)))
    }

    /// Charges the move that has just been made.
    fn charge_last_move(&mut self, milliseconds: u64) {
        let last_move = self.moves_back().next();
        if let Some((step, _)) = last_move
            && let Some(clock) = &mut self.terms_mut().clock
        {
            clock.charge(step, milliseconds);
        }
    }
}
