//! Try again: a player stands before each of their mistakes, and looks for a better move.

use crate::app::work::{Unfinished, Work};
use crate::app::{Document, GamePage, Model};
use crate::play::analysis::{Evaluation, Move};
use crate::review::{Mistake, Reviewable};
use crate::text;
use crate::worker::protocol::Advice;
use crate::{Cell, Player};

#[derive(Clone, Copy)]
pub(super) struct Practice {
    player: Player,
    /// That of the mistaken move.
    number: usize,
    shows_solution: bool,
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

impl<P: GamePage> Model<P> {
    pub fn mistakes_of(&self, player: Player) -> impl Iterator<Item = Mistake<'_>> {
        let all = self.reviewer().review.mistakes();
        all.filter(move |mistake| mistake.entry.mover == player)
    }

    /// The one that is being tried again.
    pub fn practised_mistake(&self) -> Option<Mistake<'_>> {
        let practice = self.reviewer().practice?;
        self.mistakes_of(practice.player)
            .find(|mistake| mistake.played.number == practice.number)
    }

    /// Goes to the player's first mistake after the move with this number.
    pub(super) fn practise_next(&mut self, player: Player, after: usize) {
        let next = self
            .mistakes_of(player)
            .map(|mistake| mistake.played.number)
            .find(|&number| number > after);
        self.page.reviewer_mut().practice = next.map(|number| Practice {
            player,
            number,
            shows_solution: false,
        });
        match next {
            Some(_) => self.retry(false),
            None => {
                self.end_practice();
                self.remark(text::no_more_mistakes());
            }
        }
    }

    /// The tries stay as variations, and the board goes back to the game.
    pub(super) fn end_practice(&mut self) {
        self.page.reviewer_mut().practice = None;
        self.return_to_main_line();
    }

    pub(super) fn go_to_next_mistake(&mut self) {
        if let Some(Practice { player, number, .. }) = self.reviewer().practice {
            self.practise_next(player, number);
        }
    }

    pub(super) fn retry(&mut self, shows_solution: bool) {
        let Some(step) = self.practised_mistake().map(|mistake| mistake.entry.step) else {
            return;
        };
        P::before_review(self);
        self.show_step(step);
        if let Some(practice) = &mut self.page.reviewer_mut().practice {
            practice.shows_solution = shows_solution;
        }
    }

    /// The shown mistake, if the board marks its better move on this cell.
    pub fn mistake_bettered_at(&self, cell: Cell) -> Option<Mistake<'_>> {
        let is_marked = self.attempt().is_none() && self.running_analysis().is_none();
        let mistake = self.mistake_at(self.document().history().shown());
        mistake.filter(|mistake| is_marked && mistake.better.first_move() == Some(cell.into()))
    }

    /// Plays that move in place of the mistake, and returns whether there is one.
    pub(in crate::app) fn try_better_move_at(&mut self, cell: Cell) -> bool {
        let Some(before) = self
            .mistake_bettered_at(cell)
            .map(|mistake| mistake.entry.step)
        else {
            return false;
        };
        self.show_step(before);
        self.page.reviewer_mut().move_to_try = Some((before, cell));
        true
    }

    /// The board has to reach the position before the mistake first.
    pub(super) fn play_move_to_try(&mut self) -> Work {
        match self.page.reviewer_mut().move_to_try.take() {
            Some((step, cell)) if step == self.document().history().shown() => {
                self.unless_busy(|model| P::play_advice(model, &Advice::to_play(cell.into())));
                Err(Unfinished)
            }
            _ => Ok(()),
        }
    }

    /// The shown move, if it was made in place of the mistake.
    pub(super) fn attempted_move(&self) -> Option<Move> {
        let game = self.document();
        let shown = game.history().shown();
        let is_in_its_place =
            game.history().parent(shown) == Some(self.practised_mistake()?.entry.step);
        game.moment(shown)
            .made
            .filter(|_| is_in_its_place)
            .map(|(_, action)| action)
    }

    /// `None` unless a mistake is being tried again.
    pub fn attempt(&self) -> Option<Attempt> {
        let mistake = self.practised_mistake()?;
        let is_before = self.document().history().shown() == mistake.entry.step;
        Some(match self.attempted_move() {
            None if !is_before => Attempt::Strayed,
            None if self.reviewer().practice?.shows_solution => Attempt::SolutionShown,
            None => Attempt::Awaited,
            Some(action) if action == mistake.played.action => Attempt::Same,
            action if action == mistake.better.first_move() => Attempt::Best,
            Some(_) => self.judge_attempt(mistake).unwrap_or(Attempt::Judging),
        })
    }

    fn judge_attempt(&self, mistake: Mistake) -> Option<Attempt> {
        let player = mistake.entry.mover;
        let moment = self.document().moment(self.document().history().shown());
        let evaluation = if moment.standings.winners().last() == Some(&player) {
            Evaluation::proven_win(player)
        } else if let Some(result) = moment.result() {
            result
        } else {
            let (analysis, _) = self.running_analysis().filter(|&(_, is_final)| is_final)?;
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
