//! One go at one puzzle: the moves so far, and what the worker has said of them.

use serde::{Deserialize, Serialize};

use crate::play::Move;
use crate::puzzle::lessons::Lesson;
use crate::puzzle::progress::Mark;
use crate::puzzle::set::Day;
use crate::puzzle::{Judgement, Puzzle, Theme, Verdict};
use crate::worker::protocol::Search;
use crate::{Cell, Player};

/// Where a puzzle has come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// These two have the puzzle's rating.
    Set(u16),
    Daily(u16, Day),
    Lesson(Lesson),
    Own,
    /// A link whose puzzle has yet to be looked for in the set.
    NewLink,
    /// A link whose puzzle is not in the set.
    Link,
}

impl Source {
    pub fn rating(self) -> Option<u16> {
        match self {
            Self::Set(rating) | Self::Daily(rating, _) => Some(rating),
            _ => None,
        }
    }
}

/// Each step gives more away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hint {
    #[default]
    None,
    Idea,
    Area,
    Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Solving,
    Checking,
    Wrong(Verdict),
    /// The worker could not prove the tried move right or wrong.
    Undecided,
    Solved,
    /// Its solution is on the board.
    GivenUp,
    /// A link's puzzle has no solution that the worker can prove.
    Unsound,
}

/// What a tab stores of it. The worker says the rest again after a reload.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    code: String,
    source: Source,
    /// The right moves so far, each with everyone's replies.
    played: Vec<Move>,
    /// The move after those, unless it has been found right and has had its replies.
    tried: Option<Move>,
    /// For the move that is due.
    hint: Hint,
    was_hinted: bool,
    has_given_up: bool,
    /// How it counts, once that is settled and recorded.
    mark: Option<Mark>,
    /// By how much that has changed the rating.
    gain: i64,
}

pub struct Sitting {
    pub puzzle: Puzzle,
    kept: Kept,
    /// The solution from the played moves on.
    ahead: Option<Judgement>,
    /// Of the tried move.
    judgement: Option<Judgement>,
    /// How many of a finished puzzle's last moves someone has stepped back over.
    steps_back: usize,
}

/// What the worker is asked. It judges only moves that end with the solver's, and adds the replies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    /// The solution from the played moves on, when the puzzle has been opened or restored.
    Ahead,
    Try,
}

fn cells_of(moves: &[Move]) -> Vec<Cell> {
    moves.iter().filter_map(|made| made.cell()).collect()
}

impl Sitting {
    pub fn new(puzzle: Puzzle, source: Source) -> Self {
        let kept = Kept {
            code: puzzle.to_string(),
            source,
            played: Vec::new(),
            tried: None,
            hint: Hint::None,
            was_hinted: false,
            has_given_up: false,
            mark: None,
            gain: 0,
        };
        Self {
            puzzle,
            kept,
            ahead: None,
            judgement: None,
            steps_back: 0,
        }
    }

    /// `None` if what was stored is damaged.
    pub fn resume(kept: Kept) -> Option<Self> {
        let sitting = Self {
            puzzle: kept.code.parse().ok()?,
            kept,
            ahead: None,
            judgement: None,
            steps_back: 0,
        };
        let has_whole_rounds = sitting.kept.played.len().is_multiple_of(sitting.players());
        (has_whole_rounds && sitting.puzzle.allows(&sitting.moves())).then_some(sitting)
    }

    pub fn kept(&self) -> &Kept {
        &self.kept
    }

    pub fn code(&self) -> &str {
        &self.kept.code
    }

    pub fn source(&self) -> Source {
        self.kept.source
    }

    pub(super) fn set_source(&mut self, source: Source) {
        self.kept.source = source;
    }

    fn players(&self) -> usize {
        self.puzzle.setting.players() as usize
    }

    pub fn stage(&self) -> Stage {
        let verdict =
            |judgement: &Option<Judgement>| judgement.as_ref().map(|judgement| judgement.verdict);
        match (self.kept.tried, verdict(&self.judgement)) {
            _ if verdict(&self.ahead).is_some_and(|verdict| verdict != Verdict::Open) => {
                Stage::Unsound
            }
            _ if self.kept.has_given_up => Stage::GivenUp,
            (None, _) => Stage::Solving,
            (Some(_), None) => Stage::Checking,
            (Some(_), Some(Verdict::Solved)) => Stage::Solved,
            (Some(_), Some(Verdict::Unproven)) => Stage::Undecided,
            (Some(_), Some(verdict)) => Stage::Wrong(verdict),
        }
    }

    pub fn is_finished(&self) -> bool {
        matches!(
            self.stage(),
            Stage::Solved | Stage::GivenUp | Stage::Unsound
        )
    }

    pub(super) fn question(&self) -> Option<Question> {
        match self.stage() {
            _ if self.ahead.is_none() => Some(Question::Ahead),
            Stage::Checking => Some(Question::Try),
            _ => None,
        }
    }

    fn moves_for(&self, question: Question) -> Vec<Move> {
        let played = &self.kept.played;
        match question {
            Question::Ahead => played[..played.len().saturating_sub(self.players() - 1)].into(),
            Question::Try => [played, self.kept.tried.as_slice()].concat(),
        }
    }

    pub(super) fn search_for(&self, question: Question) -> Search {
        Search::Judge(self.kept.code.clone(), self.moves_for(question))
    }

    pub(super) fn take_judgement(&mut self, question: Question, mut judgement: Judgement) {
        if question == Question::Try && judgement.verdict != Verdict::Open {
            return self.judgement = Some(judgement);
        }
        self.kept.played = self.moves_for(question);
        if question == Question::Try {
            self.kept.tried = None;
            self.kept.hint = Hint::None;
        }
        // The line starts with the replies to the solver's last move, if there is one.
        if !self.kept.played.is_empty() {
            let count = judgement.line.len().min(self.players() - 1);
            self.kept
                .played
                .extend(judgement.line.drain(..count).map(Move::from));
        }
        self.ahead = Some(judgement);
    }

    pub(super) fn try_move(&mut self, cell: Cell) {
        self.kept.tried = Some(cell.into());
    }

    pub(super) fn take_back_try(&mut self) {
        self.kept.tried = None;
        self.judgement = None;
    }

    pub(super) fn give_up(&mut self) {
        self.take_back_try();
        self.kept.has_given_up = true;
    }

    /// The step after the present one, if there is any.
    pub fn next_hint(&self) -> Option<Hint> {
        // The task has told these ideas already.
        let is_told = matches!(self.source(), Source::Lesson(_))
            || matches!(self.theme(), None | Some(Theme::LastStone | Theme::Foul));
        let has_idea = !is_told && !self.kept.was_hinted;
        match self.kept.hint {
            _ if self.ahead.is_none() => None,
            Hint::None if has_idea => Some(Hint::Idea),
            Hint::None | Hint::Idea => Some(Hint::Area),
            Hint::Area => Some(Hint::Cell),
            Hint::Cell => None,
        }
    }

    pub(super) fn take_hint(&mut self) {
        if let Some(hint) = self.next_hint() {
            self.take_back_try();
            self.kept.hint = hint;
            self.kept.was_hinted = true;
        }
    }

    /// With the move that it is about, while that is due.
    pub fn hint(&self) -> Option<(Hint, Cell)> {
        let cell = *self.ahead.as_ref()?.line.first()?;
        (self.stage() == Stage::Solving && self.kept.hint != Hint::None)
            .then_some((self.kept.hint, cell))
    }

    /// How it counts, as soon as that is known, unless it has been recorded.
    pub(super) fn mark_to_record(&self) -> Option<Mark> {
        let mark = match self.stage() {
            Stage::GivenUp => return (self.kept.mark != Some(Mark::Shown)).then_some(Mark::Shown),
            Stage::Wrong(_) => Mark::Missed,
            _ if self.kept.hint == Hint::Cell => Mark::Missed,
            Stage::Solved if self.kept.was_hinted => Mark::Hinted,
            Stage::Solved => Mark::Solved,
            Stage::Solving | Stage::Checking | Stage::Undecided | Stage::Unsound => return None,
        };
        self.kept.mark.is_none().then_some(mark)
    }

    /// Whoever leaves it after a hint has missed it, or they could come back for full credit.
    pub(super) fn mark_for_leaving(&self) -> Option<Mark> {
        (self.kept.was_hinted && self.kept.mark.is_none()).then_some(Mark::Missed)
    }

    pub(super) fn note_recorded(&mut self, mark: Mark, gain: i64) {
        self.kept.mark = Some(mark);
        self.kept.gain += gain;
    }

    pub fn gain(&self) -> i64 {
        self.kept.gain
    }

    pub fn theme(&self) -> Option<Theme> {
        let of_try = self
            .judgement
            .as_ref()
            .and_then(|judgement| judgement.theme);
        of_try.or(self.ahead.as_ref()?.theme)
    }

    /// How many of the solver's moves are left, with the one that is due or is being tried.
    pub fn moves_left(&self) -> u64 {
        u64::from(self.puzzle.goal.moves()).saturating_sub(self.rounds_played() as u64)
    }

    pub fn rounds_played(&self) -> usize {
        self.kept.played.len() / self.players()
    }

    /// Those that have been made, with the tried one.
    pub fn moves(&self) -> Vec<Cell> {
        cells_of(&[&self.kept.played, self.kept.tried.as_slice()].concat())
    }

    /// The refutation or the solution that follows those.
    pub fn shown_line(&self) -> &[Cell] {
        let judgement = match self.stage() {
            Stage::Wrong(_) => &self.judgement,
            Stage::GivenUp => &self.ahead,
            _ => &None,
        };
        judgement.as_ref().map_or(&[], |judgement| &judgement.line)
    }

    pub fn all_moves(&self) -> Vec<Cell> {
        [&self.moves(), self.shown_line()].concat()
    }

    /// From the puzzle's position to its end, once the worker has given it.
    pub(super) fn solution(&self) -> Option<Vec<Cell>> {
        match self.stage() {
            Stage::Solved => Some(self.moves()),
            _ => Some(
                [
                    cells_of(&self.kept.played),
                    self.ahead.as_ref()?.line.clone(),
                ]
                .concat(),
            ),
        }
    }

    /// Those of all the moves that are on the board.
    pub fn shown_moves(&self) -> Vec<Cell> {
        let mut moves = self.all_moves();
        moves.truncate(moves.len().saturating_sub(self.steps_back));
        moves
    }

    /// Steps through a finished puzzle. Forward from its end, it starts again.
    pub(super) fn step(&mut self, is_forward: bool) {
        let count = self.all_moves().len();
        self.steps_back = match self.steps_back {
            0 if is_forward => count,
            steps if is_forward => steps - 1,
            steps => count.min(steps + 1),
        };
    }

    pub fn owner(&self, cell: Cell) -> Option<Player> {
        let stones = self.puzzle.stones_after(&self.shown_moves());
        stones
            .into_iter()
            .find(|&(_, taken)| taken == cell)
            .map(|(player, _)| player)
    }

    /// The stones that the board numbers: the shown line, the whole solution, or the last replies.
    pub fn fresh_stones(&self) -> Vec<Cell> {
        let moves = self.moves();
        match self.stage() {
            Stage::Wrong(_) => self.shown_line().into(),
            _ if self.steps_back > 0 => Vec::from_iter(self.shown_moves().pop()),
            Stage::Solved | Stage::GivenUp => self.shown_moves(),
            Stage::Solving => moves[moves.len().saturating_sub(self.players() - 1)..].into(),
            Stage::Checking | Stage::Undecided | Stage::Unsound => Vec::new(),
        }
    }

    pub fn wrong_move(&self) -> Option<Cell> {
        self.kept
            .tried
            .filter(|_| matches!(self.stage(), Stage::Wrong(_)))?
            .cell()
    }
}
