//! A review in words, and what it draws on the board. Moves are numbered as in the move list.

use super::Attempt;
use crate::app::{Document, GamePage, Model};
use crate::play::analysis::{Candidate, Evaluation, Move};
use crate::play::history::StepId;
use crate::review::{Entry, LosingMove, MAX_MOVES, Mark, Mistake, Reviewable};
use crate::text;
use crate::worker::protocol::{Advice, Coordinates};
use crate::{Cell, Player};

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

impl<P: GamePage> Model<P> {
    pub fn name_of_move(&self, action: Move) -> String {
        let name = action
            .cell()
            .map_or(text::swap_move().into(), |cell| P::name_of_cell(self, cell));
        // A line of text must not break inside it.
        name.replace(' ', "\u{a0}")
    }

    pub fn describe_line(&self, line: &[Move]) -> String {
        Vec::from_iter(line.iter().map(|&action| self.name_of_move(action))).join(" ")
    }

    /// The review's entry for the shown position, if that is on the main line.
    pub fn shown_entry(&self) -> Option<&Entry> {
        let history = self.document().history();
        let entries = &self.reviewer().review.entries;
        // A game may end with a step that is no move, such as resigning.
        let at_end = entries
            .last()
            .filter(|_| history.shown() == history.main_end());
        entries
            .iter()
            .find(|entry| entry.step == history.shown())
            .or(at_end)
    }

    /// If this step is a move of the main line, and a mistake.
    pub fn mistake_at(&self, step: StepId) -> Option<Mistake<'_>> {
        let (entry, _) = self
            .reviewer()
            .review
            .moves()
            .find(|(_, played)| played.step == step)?;
        entry.mistake()
    }

    pub fn describe_losing_move(&self, losing: LosingMove) -> String {
        let name = P::name_of_player(self, losing.entry.mover);
        let number = self.document().history().depth(losing.played.step);
        text::review::losing_move(
            losing,
            &name,
            number,
            &self.name_of_move(losing.played.action),
        )
    }

    pub fn describe_no_losing_move(&self) -> String {
        let game = self.document();
        let last_out = game.moment(game.history().main_end()).standings.last_out();
        let last_entry = self.reviewer().review.entries.last();
        let is_ahead =
            |&player: &Player| last_entry.and_then(|entry| entry.chance_of(player)) > Some(0.5);
        match last_out.map(|(player, _)| player).filter(is_ahead) {
            Some(player) => format!(
                "{} {}",
                text::review::no_losing_move(&self.reviewer().review),
                text::out_while_ahead(P::name_of_player(self, player))
            ),
            None => text::review::no_losing_move(&self.reviewer().review).into(),
        }
    }

    /// What a finished review has found.
    pub(super) fn describe_result(&self) -> Vec<String> {
        let losing_moves = self.reviewer().review.losing_moves().into_iter();
        let sentences: Vec<String> = losing_moves
            .map(|losing| self.describe_losing_move(losing))
            .collect();
        if sentences.is_empty() {
            vec![self.describe_no_losing_move()]
        } else {
            sentences
        }
    }

    pub fn describe_mistake(&self, mistake: Mistake) -> String {
        let (before, after) = mistake.entry.chances_before_and_after().unwrap_or_default();
        let played = self.name_of_move(mistake.played.action);
        let verdict = text::review::verdict_on(&played, mistake.mark, before, after);
        format!("{verdict} {}", self.describe_better(mistake.better))
    }

    fn describe_better(&self, better: &Candidate) -> String {
        match &better.line[..better.line.len().min(MOVES_TOLD)] {
            [only] => text::better_was(self.name_of_move(*only)),
            [first, rest @ ..] => {
                text::better_was_then(self.name_of_move(*first), self.describe_line(rest))
            }
            [] => String::new(),
        }
    }

    /// Whether the running analysis finds the shown position lost for the player to move.
    pub fn describe_lost_position(&self) -> Option<String> {
        let (analysis, _) = self.running_analysis()?;
        let mover = P::mover(self)?.player;
        let players_left = self
            .document()
            .moment(self.document().history().shown())
            .standings
            .players_left();
        let name = P::name_of_player(self, mover);
        if analysis.others_lose {
            return Some(text::is_lost(name));
        }
        let best: &Evaluation = &analysis.candidates.first()?.evaluation;
        crate::review::is_lost(best, mover, players_left).then(|| text::looks_lost(name))
    }

    pub fn describe_attempt(&self, mistake: Mistake, attempt: Attempt) -> String {
        let played = self.name_of_move(mistake.played.action);
        match attempt {
            Attempt::Awaited | Attempt::Strayed => {
                text::find_better(P::name_of_player(self, mistake.entry.mover), played)
            }
            Attempt::SolutionShown => self.describe_better(mistake.better),
            Attempt::Judging => text::judging_move().into(),
            Attempt::Same => text::same_move().into(),
            Attempt::Best => text::best_move().into(),
            Attempt::Good(chance) => text::good_move(text::review::percent(chance)),
            Attempt::Bad(chance) => text::bad_move(text::review::percent(chance)),
        }
    }

    pub fn overlay(&self) -> Overlay {
        let game = self.document();
        let shown = game.history().shown();
        let mut overlay = Overlay::default();
        if self.reviewer().options.numbers_moves {
            for step in game.history().back_from(shown).take(MAX_MOVES) {
                if let Some((cell, player)) = game.moment(step).stone {
                    overlay
                        .move_numbers
                        .push((cell, player, game.history().depth(step)));
                }
            }
        }
        let mistake = self.mistake_at(shown);
        let candidates: &[Candidate] = match (
            self.attempt(),
            self.practised_mistake(),
            self.running_analysis(),
            &mistake,
        ) {
            (Some(Attempt::SolutionShown), Some(practised), ..) => {
                std::slice::from_ref(practised.better)
            }
            (Some(_), ..) => &[],
            (None, _, Some((analysis, _)), _) => &analysis.candidates,
            (None, _, None, Some(mistake)) => std::slice::from_ref(mistake.better),
            (None, _, None, None) => &[],
        };
        let cells = candidates
            .iter()
            .filter_map(|candidate| candidate.first_move()?.cell());
        overlay.advice.moves = cells.map(Coordinates::from).collect();
        overlay.mark =
            mistake.and_then(|mistake| Some((game.moment(shown).stone?.0, mistake.mark)));
        overlay
    }
}
