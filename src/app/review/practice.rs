//! Try again: a player stands before each of their mistakes, and looks for a better move.

use super::{Practice, Reviewer};
use crate::app::Outbox;
use crate::play::analysis::Evaluation;
use crate::play::history::StepId;
use crate::play::{Game, Move, Rules};
use crate::review::{Mistake, final_evaluation};
use crate::{Cell, Player, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PracticeAction {
    /// Puts a player before their first mistake.
    Begin(Player),
    Retry,
    ShowSolution,
    NextMistake,
    End,
}

pub enum ReviewEvent {
    /// A move is to be tried after this step.
    Retrying(StepId),
    PracticeEnded,
}

/// How a try stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attempt {
    Awaited,
    SolutionShown,
    Judging,
    /// It is the mistake itself.
    Same,
    Best,
    /// These two have the chance that it leaves.
    Good(f32),
    Bad(f32),
    /// The board shows some other position.
    Strayed,
}

impl<R: Rules> Reviewer<R> {
    pub(in crate::app) fn practise(
        &mut self,
        action: PracticeAction,
        out: &mut Outbox,
    ) -> Option<ReviewEvent> {
        let shows_solution = action == PracticeAction::ShowSolution;
        self.practice = match action {
            PracticeAction::Begin(player) => self.practice_after(player, 0, out),
            PracticeAction::NextMistake => {
                let Practice { player, number, .. } = self.practice?;
                self.practice_after(player, number, out)
            }
            PracticeAction::Retry | PracticeAction::ShowSolution => Some(Practice {
                shows_solution,
                ..self.practice?
            }),
            PracticeAction::End => None,
        };
        Some(match self.practised_mistake() {
            Some(mistake) => ReviewEvent::Retrying(mistake.entry.step),
            None => ReviewEvent::PracticeEnded,
        })
    }

    /// Of the player's first mistake after the move with this number.
    fn practice_after(&self, player: Player, after: usize, out: &mut Outbox) -> Option<Practice> {
        let mut numbers = self
            .mistakes_of(player)
            .map(|mistake| mistake.played.number);
        let Some(number) = numbers.find(|&number| number > after) else {
            out.remark(text::no_more_mistakes());
            return None;
        };
        Some(Practice {
            player,
            number,
            shows_solution: false,
        })
    }

    pub fn mistakes_of(&self, player: Player) -> impl Iterator<Item = Mistake<'_>> {
        self.review
            .mistakes()
            .filter(move |mistake| mistake.entry.mover == player)
    }

    /// If this step is a move of the main line, and a mistake.
    pub fn mistake_at(&self, step: StepId) -> Option<Mistake<'_>> {
        let (entry, _) = self
            .review
            .moves()
            .find(|(_, played)| played.step == step)?;
        entry.mistake()
    }

    /// The one that is being tried again.
    pub fn practised_mistake(&self) -> Option<Mistake<'_>> {
        let practice = self.practice?;
        self.mistakes_of(practice.player)
            .find(|mistake| mistake.played.number == practice.number)
    }

    /// The shown mistake, if the board marks its better move on this cell.
    pub fn mistake_bettered_at(&self, game: &Game<R>, cell: Cell) -> Option<Mistake<'_>> {
        let is_marked = self.attempt(game).is_none() && self.running_analysis(game).is_none();
        let mistake = self.mistake_at(game.history().shown());
        mistake.filter(|mistake| is_marked && mistake.better_move() == Some(cell.into()))
    }

    /// The shown move, if it was made in place of the mistake.
    pub(super) fn attempted_move(&self, game: &Game<R>) -> Option<Move> {
        let history = game.history();
        let is_in_its_place =
            history.parent(history.shown()) == Some(self.practised_mistake()?.entry.step);
        let (_, attempted) = game.shown().made().filter(|_| is_in_its_place)?;
        Some(attempted)
    }

    /// `None` unless a mistake is being tried again.
    pub fn attempt(&self, game: &Game<R>) -> Option<Attempt> {
        let mistake = self.practised_mistake()?;
        let is_before = game.history().shown() == mistake.entry.step;
        Some(match self.attempted_move(game) {
            None if !is_before => Attempt::Strayed,
            None if self.practice?.shows_solution => Attempt::SolutionShown,
            None => Attempt::Awaited,
            Some(action) if action == mistake.played.action => Attempt::Same,
            action if action == mistake.better_move() => Attempt::Best,
            Some(_) => self
                .judge_attempt(game, mistake)
                .unwrap_or(Attempt::Judging),
        })
    }

    fn judge_attempt(&self, game: &Game<R>, mistake: Mistake) -> Option<Attempt> {
        let player = mistake.entry.mover;
        let evaluation = if game.standings().winners().last() == Some(&player) {
            Evaluation::proven_win(player)
        } else if let Some(evaluation) = final_evaluation(game.shown()) {
            evaluation
        } else {
            let (analysis, _) = self
                .running_analysis(game)
                .filter(|&(_, is_final)| is_final)?;
            analysis.candidates.first()?.evaluation.clone()
        };
        let chance = evaluation.chance_of(player)?;
        let is_good = mistake.entry.chance_of(player)? - chance < mistake.entry.least_mistake()
            && !mistake.entry.is_lost(&evaluation, player);
        Some(if is_good {
            Attempt::Good(chance)
        } else {
            Attempt::Bad(chance)
        })
    }
}
