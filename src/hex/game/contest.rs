//! Hex as a contest. The first side is player 1, and the second is player 2.

use super::{Change, Game, Position};
use crate::Player;
use crate::hex::Side;
use crate::play::history::StepId;
use crate::play::{Contest, Exit, Standings, Terms};

impl Side {
    pub fn player(self) -> Player {
        Player::new(self as u64 + 1).expect("it is not 0")
    }

    pub fn of_player(player: Player) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.player() == player)
    }
}

impl Position {
    pub fn standings(&self) -> Standings {
        let mut standings = Standings::new(Side::BOTH.len() as u64, false);
        match (self.winner, self.exit) {
            (Some(winner), Some(exit)) => standings.put_out(winner.other().player(), exit),
            (Some(winner), None) => standings.set_winners(&[winner.player()]),
            (None, _) => {}
        }
        standings
    }
}

impl Contest for Game {
    fn terms(&self) -> &Terms {
        &self.terms
    }

    fn terms_mut(&mut self) -> &mut Terms {
        &mut self.terms
    }

    fn standings(&self) -> Standings {
        self.position().standings()
    }

    fn is_over(&self) -> bool {
        self.position().winner.is_some()
    }

    fn moves_back(&self) -> impl Iterator<Item = (StepId, Player)> {
        let steps_back = self.history.back_from(self.history.shown());
        let moves = steps_back.filter(|&id| self.history.step(id).change.is_move());
        moves.map(|id| (id, self.history.step(id).mover.player()))
    }

    fn put_out(&mut self, player: Player, why: Exit) -> bool {
        Side::of_player(player).is_some_and(|side| self.make(Change::Out { side, why }).is_ok())
    }
}
