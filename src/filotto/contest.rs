//! How a game ends: by a win, for places, or because players go out.

use super::{Edit, Game, Step, StepKind};
use crate::Player;
use crate::play::history::StepId;
use crate::play::{Contest, Exit, Standings, Terms};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// In a game for places, it names only the first.
    Won(Vec<Player>),
    Drawn,
}

impl Step {
    /// How the game has ended here, if these players have winning rows.
    pub fn outcome(&self, winners: Vec<Player>) -> Option<Outcome> {
        if self.standings.is_settled() || self.standings.winners_retire() {
            self.outcome_by_places()
        } else {
            self.outcome_by_first_win(winners)
        }
    }

    fn outcome_by_places(&self) -> Option<Outcome> {
        if !self.standings.is_settled() && !self.is_full() {
            return None;
        }
        Some(match self.standings.leader() {
            Some(leader) => Outcome::Won(vec![leader]),
            None => Outcome::Drawn,
        })
    }

    fn outcome_by_first_win(&self, winners: Vec<Player>) -> Option<Outcome> {
        if winners.is_empty() {
            return self.is_full().then_some(Outcome::Drawn);
        }
        let goes_on = self.played_on && !self.is_full();
        (!goes_on).then_some(Outcome::Won(winners))
    }

    fn is_full(&self) -> bool {
        u128::from(self.stone_count) == u128::from(self.rules.size()).pow(2)
    }
}

impl Game {
    /// How the game has ended, unless it is open or the players are playing on.
    pub fn outcome(&self) -> Option<Outcome> {
        let step = self.history.shown_step();
        let mut winners = self.board.winners();
        winners.retain(|&winner| step.standings.exit_of(winner).is_none());
        step.outcome(winners)
    }

    pub fn play_on(&mut self) {
        self.history.shown_step_mut().played_on = true;
    }

    /// Notes who has a winning row after the step that is being made, and passes the turn over
    /// those who have retired.
    pub(super) fn update_standings(&mut self) {
        let step = self.history.shown_step_mut();
        if step.standings.is_contest() || step.standings.players() == 1 {
            step.set_winners(&self.board.winners());
            step.turn = step.usual_turn();
        }
    }

    /// Adds the step even if it repeats another, as a record may ask.
    pub fn push_exit(&mut self, player: Player, exit: Exit) -> bool {
        let shown = self.history.shown_step();
        let may_go_out = shown.standings.may_go_out(player);
        if may_go_out {
            let step = shown.child_for_exit(player, exit, self.log.len());
            self.history.push(step);
        }
        may_go_out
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
        Standings::clone(&self.history.shown_step().standings)
    }

    fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    fn moves_back(&self) -> impl Iterator<Item = (StepId, Player)> {
        let steps_back = self.history.back_from(self.history.shown());
        let moves = steps_back.filter(|&id| self.history.step(id).kind == StepKind::Move);
        moves.filter_map(|id| match self.only_edit_of(id)? {
            Edit::Place(player, _) => Some((id, player)),
            Edit::Create(_) | Edit::Erase(..) => None,
        })
    }

    fn put_out(&mut self, player: Player, exit: Exit) -> bool {
        if self.is_over() || !self.push_exit(player, exit) {
            return false;
        }
        if let Some(twin) = self.history.twin_of_shown() {
            self.history.pop();
            self.history.show(twin);
        }
        self.begin(StepKind::Edit);
        true
    }
}
