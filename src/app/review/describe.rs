//! A review in words, and what it draws on the board. Moves are numbered as in the move list.

use super::{Attempt, Reviewer};
use crate::app::game::{Names, PageRules};
use crate::play::analysis::Candidate;
use crate::play::{Game, Move};
use crate::review::Loss;
use crate::review::{Entry, LosingMove, MAX_MOVES, Mark, Mistake, is_lost};
use crate::text::review::Told;
use crate::worker::protocol::Advice;
use crate::{Cell, Player, text};

/// Of a better move's line.
const MOVES_TOLD: usize = 5;

/// What is drawn over the stones.
#[derive(Default)]
pub struct Overlay {
    /// Each move's cell, player and number, the last first.
    pub move_numbers: Vec<(Cell, Player, usize)>,
    /// On the last stone.
    pub mark: Option<(Cell, Mark)>,
    /// The better move, or the running analysis's moves.
    pub advice: Advice,
}

impl<R: PageRules> Names<'_, R> {
    pub fn losing_move(&self, losing: LosingMove) -> String {
        let name = self.told_maker_of(losing.played.step, losing.entry.mover);
        let number = self.game.history().number(losing.played.step);
        let action = self.of_move(losing.played.action);
        let is_own = self.own_seat.is_some()
            && self.own_seat == self.game.seat_that_made(losing.played.step);
        if is_own && losing.loss == Loss::Game && !losing.is_through_others {
            return text::review::own_losing_move(losing, number, &action);
        }
        let sentence = text::review::losing_move(losing, &name, number, &action);
        let Some((other, turning)) = losing.turning_move.filter(|_| losing.is_through_others)
        else {
            return sentence;
        };
        let number = self.game.history().number(turning.step);
        format!(
            "{sentence} {}",
            text::turned_by(self.told_maker_of(turning.step, other), number)
        )
    }

    pub fn mistake(&self, mistake: Mistake) -> String {
        let played = self.of_move(mistake.played.action);
        if let Some(slip) = mistake.slip {
            let told = Told {
                name: self.told_maker_of(mistake.played.step, mistake.entry.mover),
                number: self.game.history().number(mistake.played.step),
                action: played,
                better: self.line(mistake.better_move().as_slice()),
            };
            return text::review::slip(slip, told, |rival| self.told_player(rival));
        }
        let (before, after) = mistake.entry.chances_before_and_after().unwrap_or_default();
        let verdict = text::review::verdict_on(&played, mistake.mark, before, after);
        format!("{verdict} {}", self.better(mistake.better))
    }

    fn better(&self, line: &[Move]) -> String {
        match &line[..line.len().min(MOVES_TOLD)] {
            [only] => text::better_was(self.of_move(*only)),
            [first, rest @ ..] => text::better_was_then(self.of_move(*first), self.line(rest)),
            [] => String::new(),
        }
    }

    pub fn attempt(&self, mistake: Mistake, attempt: Attempt) -> String {
        let played = self.of_move(mistake.played.action);
        match attempt {
            Attempt::Awaited | Attempt::Strayed => text::find_better(
                self.told_maker_of(mistake.played.step, mistake.entry.mover),
                played,
            ),
            Attempt::SolutionShown => self.better(mistake.better),
            Attempt::Judging => text::judging_move().into(),
            Attempt::Same => text::same_move().into(),
            Attempt::Best => text::best_move().into(),
            Attempt::Good(chance) => text::good_move(text::review::percent(chance)),
            Attempt::Bad(chance) => text::bad_move(text::review::percent(chance)),
        }
    }
}

impl<R: PageRules> Reviewer<R> {
    /// The review's entry for the shown position, if that is on the main line.
    pub fn shown_entry(&self, game: &Game<R>) -> Option<&Entry> {
        let history = game.history();
        let entries = &self.review.entries;
        // A game may end with a step that is no move, such as resigning.
        let at_end = entries
            .last()
            .filter(|_| history.shown() == history.main_end());
        entries
            .iter()
            .find(|entry| entry.step == history.shown())
            .or(at_end)
    }

    /// What a finished review has found.
    pub fn describe_findings(&self, names: Names<R>) -> String {
        let losing_moves = self.review.losing_moves();
        if !losing_moves.is_empty() {
            return Vec::from_iter(
                losing_moves
                    .into_iter()
                    .map(|losing| names.losing_move(losing)),
            )
            .join(" ");
        }
        let history = names.game.history();
        let last_out = history.step(history.main_end()).standings.last_out();
        let last_entry = self.review.entries.last();
        let is_ahead =
            |&player: &Player| last_entry.and_then(|entry| entry.chance_of(player)) > Some(0.5);
        let sentence = text::review::no_losing_move(&self.review);
        match last_out.map(|(player, _)| player).filter(is_ahead) {
            Some(player) => format!(
                "{sentence} {}",
                text::out_while_ahead(names.told_player(player))
            ),
            None => sentence.into(),
        }
    }

    /// Whether the running analysis finds the shown position lost for the player to move.
    pub fn describe_lost_position(&self, names: Names<R>) -> Option<String> {
        let (analysis, _) = self.running_analysis(names.game)?;
        let mover = names.game.turn();
        if analysis.others_lose {
            return Some(text::is_lost(names.told_player(mover)));
        }
        let best = &analysis.candidates.first()?.evaluation;
        is_lost(best, mover, names.game.standings().players_left())
            .then(|| text::looks_lost(names.told_player(mover)))
    }

    pub fn overlay(&self, game: &Game<R>) -> Overlay {
        let history = game.history();
        let mut overlay = Overlay::default();
        if self.options.numbers_moves {
            for step in history.back_from(history.shown()).take(MAX_MOVES) {
                if let Some((player, cell)) = history.step(step).stone() {
                    overlay
                        .move_numbers
                        .push((cell, player, history.number(step)));
                }
            }
        }
        let mistake = self.mistake_at(history.shown());
        let better_move = |mistake: Option<Mistake>| {
            Vec::from_iter(mistake.and_then(|mistake| mistake.better_move()))
        };
        overlay.advice.moves = match (self.attempt(game), self.running_analysis(game)) {
            (Some(Attempt::SolutionShown), _) => better_move(self.practised_mistake()),
            (Some(_), _) => Vec::new(),
            (None, Some((analysis, _))) => analysis
                .candidates
                .iter()
                .filter_map(Candidate::first_move)
                .collect(),
            (None, None) => better_move(mistake),
        };
        overlay.mark = mistake.and_then(|mistake| Some((game.shown().stone()?.1, mistake.mark)));
        overlay
    }
}
