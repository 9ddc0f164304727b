//! How a game has ended. Whoever shows a result shows this, and works nothing out for itself.

use super::{Deed, Exit, Placing, Standings};
use crate::Player;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The best first. A game that is not ranked lists only its winner.
    pub places: Vec<Placing>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The winner's stones have won, by a row or a chain.
    Stones,
    /// The winner's last opponent has gone out.
    Exit(Player, Exit),
    /// The game has reached its last stone, and the points have decided.
    Points,
    FullBoard,
    /// A record has called it a draw, both players have passed, or a live game has reached its longest.
    Declared,
}

impl Outcome {
    /// Of a game that this deed has ended.
    pub(super) fn new(deed: Deed, standings: &Standings) -> Self {
        let first_winner = standings.winners().first();
        let ending = match (first_winner, deed) {
            (Some(_), _) => Ending::Stones,
            (None, _) if standings.is_counted() => Ending::Points,
            (None, Deed::Exit(player, exit)) => Ending::Exit(player, exit),
            (None, _) if let Some((player, Exit::Fouled)) = standings.last_out() => {
                Ending::Exit(player, Exit::Fouled)
            }
            (None, Deed::Draw | Deed::Pass) => Ending::Declared,
            (None, _) => Ending::FullBoard,
        };
        let places = if standings.is_ranked() {
            standings.places()
        } else {
            Vec::from_iter(first_winner.map(|&player| Placing { player, place: 1 }))
        };
        Self { places, ending }
    }

    /// Who has first place alone. `None` in a draw.
    pub fn winner(&self) -> Option<Player> {
        match self.places[..] {
            [first, second, ..] if first.place == second.place => None,
            [first, ..] => Some(first.player),
            [] => None,
        }
    }

    /// How many are placed below a player, which is what a match counts.
    pub fn beaten_by(&self, player: Player) -> u32 {
        let own = self.place_of(player).unwrap_or(u64::MAX);
        self.places.iter().filter(|other| other.place > own).count() as u32
    }

    pub fn place_of(&self, player: Player) -> Option<u64> {
        let own = self.places.iter().find(|placing| placing.player == player);
        own.map(|placing| placing.place)
    }
}
