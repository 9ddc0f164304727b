//! A game as people play it, under any rules.
//!
//! A game has one position and one log of edits. Its steps are stretches of the log, so history
//! costs memory for each edit, and never a board for each step.

mod editing;
mod particulars;
mod playing;
mod replay;
mod result;
mod seating;
#[cfg(test)]
mod tests;

pub use particulars::Particulars;

use super::analysis::SavedAnalyses;
use super::history::{Label, Notes, StepId, Tree};
use super::{Deed, Edit, Log, Point, Position, Rules, Seats, Step, Terms};
use crate::{Cell, Player};
use replay::{Path, Replay};

pub const MAX_STONES: u64 = 4_000_000;
/// Over all branches.
pub const MAX_EDITS: usize = 10_000_000;
/// About a millisecond's work, which a page can do between two frames.
pub const EDITS_AT_ONCE: usize = 2048;

/// Where the next edit goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum NextEdit {
    /// Into a new step, after the shown one.
    StartsStep(Deed),
    /// Into the shown step, which is the newest.
    ExtendsStep,
}

/// After [`Game::show`], the position lags behind the shown step until [`Game::settle`] has brought
/// it there. Moves and edits may be made only when it is settled.
#[derive(Clone, Debug)]
pub struct Game<R: Rules> {
    pub title: String,
    pub seats: Seats,
    pub terms: Terms,
    pub analyses: SavedAnalyses,
    pub notes: Notes,
    log: Log<R>,
    /// The root begins with a `Create`.
    history: Tree<Step<R>>,
    next_edit: NextEdit,
    /// Those of the position, which may lag.
    rules: R,
    position: R::Position,
    replay: Replay,
}

impl<R: Rules> Game<R> {
    pub fn new(rules: R, terms: Terms) -> Self {
        Self::set_out(rules, terms, Player::FIRST, &[])
    }

    /// The opening's cells must be on the board. They go to the players in turn, and the last to
    /// the player before the starter.
    pub fn set_out(rules: R, terms: Terms, starter: Player, opening: &[Cell]) -> Self {
        let mut game = Self::opened_by(Deed::New, rules, terms);
        let before =
            |player: Player| Player::new(player.number() - 1).or(Player::new(rules.players()));
        let first =
            std::iter::successors(Some(starter), |&player| before(player)).nth(opening.len());
        let mut player = first.unwrap_or(starter);
        for &cell in opening {
            game.place(player, cell);
            player = rules.after(player);
        }
        game.close_step();
        game.give_turn(starter);
        game
    }

    /// The stones that were set out before the first move.
    pub fn opening(&self) -> impl Iterator<Item = (Player, Cell)> {
        let is_set_out = self.history.step(StepId::ROOT).deed == Deed::New;
        self.edits_of(StepId::ROOT)
            .take_while(move |_| is_set_out)
            .filter_map(|edit| match edit {
                Edit::Place(player, cell) => Some((player, cell)),
                _ => None,
            })
    }

    /// A game whose first step is still being made, such as a script that is about to run.
    pub fn opened_by(deed: Deed, rules: R, terms: Terms) -> Self {
        let mut game = Self {
            title: String::new(),
            seats: Seats::default(),
            analyses: SavedAnalyses::default(),
            notes: Notes::default(),
            log: Log::default(),
            history: Tree::new(Step::first(deed, rules, terms.for_places)),
            terms,
            next_edit: NextEdit::ExtendsStep,
            rules,
            position: rules.empty_position(),
            replay: Replay::default(),
        };
        game.record(Edit::Create(rules));
        game
    }

    pub fn rules(&self) -> R {
        self.rules
    }

    pub fn position(&self) -> &R::Position {
        &self.position
    }

    /// For questions that leave their working in it. Stones change only through the game.
    pub fn position_mut(&mut self) -> &mut R::Position {
        &mut self.position
    }

    pub fn log(&self) -> &Log<R> {
        &self.log
    }

    pub fn history(&self) -> &Tree<Step<R>> {
        &self.history
    }

    /// For marking its lines. Only [`Self::show`] may change the shown step.
    pub fn history_mut(&mut self) -> &mut Tree<Step<R>> {
        &mut self.history
    }

    pub fn shown(&self) -> &Step<R> {
        self.history.shown_step()
    }

    pub fn edits_of(&self, step: StepId) -> impl DoubleEndedIterator<Item = Edit<R>> {
        self.log.range(self.history.step(step).edits.clone())
    }

    /// Whether nothing has been done to it.
    pub fn is_blank(&self) -> bool {
        self.history.step_count() == 1 && self.log.edit_count() == 1 + self.opening().count()
    }

    /// The last stone placed, if it is still there and was not set out at the start.
    pub fn last_move(&self) -> Option<Cell> {
        let (player, cell) = self.shown().last_placed?;
        let is_there = self.rules.has_cell(cell) && self.position.owner(cell) == Some(player);
        (is_there && self.shown().deed != Deed::New).then_some(cell)
    }

    /// The labels that another program's record has for the shown position.
    pub fn labels(&self) -> impl Iterator<Item = (Cell, &str)> {
        let labels = self
            .notes
            .at(self.history.shown())
            .into_iter()
            .flat_map(|note| &note.labels);
        labels.filter_map(
            |&Label {
                 letter,
                 number,
                 ref text,
             }| Some((self.rules.cell_at(Point { letter, number })?, text.as_str())),
        )
    }

    /// Takes over what another version of this game has noted about the steps that both have.
    /// Where both have given the turn, this one's stays.
    pub fn absorb(&mut self, other: &Self) {
        for (own_id, their_id) in self.history.steps_shared_with(&other.history) {
            let theirs = other.history.step(their_id);
            let own = self.history.step_mut(own_id);
            own.played_on |= theirs.played_on;
            if own.turn == own.usual_turn {
                own.turn = theirs.turn;
            }
        }
        self.history.take_variations_from(&other.history);
        self.analyses.take_from(&other.analyses);
    }

    /// Heads for the position after a step.
    pub fn show(&mut self, step: StepId) {
        if self.has_edited() {
            self.close_step();
        }
        self.history.show(step);
        self.begin(Deed::Edit);
        self.rewind(0);
    }

    /// Goes all the way there.
    pub fn go_to(&mut self, step: StepId) {
        if step != self.history.shown() {
            self.show(step);
        }
        self.settle(usize::MAX);
    }

    /// Heads for the position so many edits before the end of the shown step.
    /// No edit may be made until the next [`Self::show`].
    pub fn rewind(&mut self, edits: usize) {
        let target = self.path_to_shown(edits);
        self.replay.head_for(&target);
    }

    fn path_to_shown(&self, edits_left_out: usize) -> Path {
        let shown = self.history.shown();
        let edits = &self.history.step(shown).edits;
        // There is no position before the game's first edit.
        let earliest_end = edits.start.max(1);
        let end = edits.end.saturating_sub(edits_left_out).max(earliest_end);
        let earlier_steps = self.history.back_from(shown).skip(1);
        let earlier_edits = earlier_steps.map(|id| self.history.step(id).edits.clone());
        let stretches = std::iter::once(edits.start..end).chain(earlier_edits);
        Path::back_through(&self.log, stretches)
    }

    pub fn is_settled(&self) -> bool {
        self.replay.is_done()
    }

    /// Makes or takes back up to `budget` edits, and returns whether the position is settled.
    pub fn settle(&mut self, budget: usize) -> bool {
        for _ in 0..budget {
            match self.replay.next_edit(&self.log) {
                None => break,
                Some(Edit::Create(rules)) => self.clear_board(rules),
                Some(Edit::Place(player, cell)) => {
                    let was_free = self.position.place(player, cell);
                    debug_assert!(was_free);
                }
                Some(Edit::Erase(_, cell)) => _ = self.position.erase(cell),
            }
        }
        self.is_settled()
    }

    fn clear_board(&mut self, rules: R) {
        self.rules = rules;
        self.position = rules.empty_position();
    }
}
