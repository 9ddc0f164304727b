//! A game as people play it: turns, a history with branches, and the formats that carry it.
//!
//! A game has one board and one log of edits. Its steps are stretches of the log, so history costs
//! memory for each edit, and never a board for each step.

pub mod bot;
mod colour;
mod contest;
pub mod load;
mod log;
mod presets;
pub mod record;
mod replay;
mod seats;
mod shared;
mod step;
#[cfg(test)]
mod tests;

pub use colour::Colour;
pub use contest::Outcome;
pub use log::{Chunk, Edit, Log};
pub use presets::Preset;
pub use seats::Seats;
pub use step::{Step, StepKind};

use crate::filotto::bot::excerpt::{Excerpt, NearWinTracker, Participants};
use crate::play::Terms;
use crate::play::analysis::SavedAnalyses;
use crate::play::history::{Notes, Step as _, StepId, Tree};
use crate::script::ScriptTarget;
use crate::{Board, Cell, Player, RuleError, Rules};
use replay::{Path, Replay};

pub const MAX_STONES: u64 = 4_000_000;
/// Over all branches.
pub const MAX_EDITS: usize = 10_000_000;
/// Each of these is about a millisecond's work, which a page can do between two frames.
pub const EDITS_AT_ONCE: usize = 2048;
pub const TILES_AT_ONCE: usize = 1024;
/// After more edits than this, it is quicker for the tracker to read the board again.
const MAX_EDITS_TRACKED: usize = 64;

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Occupied(Player),
    OffBoard,
    Over,
}

/// Where the next edit goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum NextEdit {
    /// Into a new step of this kind, after the shown one.
    StartsStep(StepKind),
    /// Into the shown step, which is the newest.
    ExtendsStep,
}

/// After [`Game::show`], the board lags behind the shown step until [`Game::settle`] has brought
/// it there. Edits may be made only when it is settled.
#[derive(Clone, Debug)]
pub struct Game {
    pub title: String,
    pub seats: Seats,
    pub analyses: SavedAnalyses,
    pub notes: Notes,
    terms: Terms,
    log: Log,
    /// The root begins with a `Create`.
    history: Tree<Step>,
    next_edit: NextEdit,
    board: Board,
    replay: Replay,
    /// It lives here since it must hear of every edit, so that a bot's turn need not read the board.
    tracker: NearWinTracker,
}

impl Game {
    pub fn new(rules: Rules) -> Self {
        Self::with_terms(rules, Terms::default())
    }

    pub fn with_terms(rules: Rules, terms: Terms) -> Self {
        let mut game = Self::with_open_root(StepKind::New, rules, terms);
        game.begin(StepKind::Edit);
        game
    }

    /// A game whose first step is a script that is about to run.
    pub fn for_script(rules: Rules) -> Self {
        Self::with_open_root(StepKind::Script, rules, Terms::default())
    }

    fn with_open_root(kind: StepKind, rules: Rules, terms: Terms) -> Self {
        let mut game = Self {
            title: String::new(),
            seats: Seats::default(),
            analyses: SavedAnalyses::default(),
            notes: Notes::default(),
            log: Log::default(),
            history: Tree::new(Step::first(kind, rules, terms.for_places)),
            terms,
            next_edit: NextEdit::ExtendsStep,
            board: Board::new(rules),
            replay: Replay::default(),
            tracker: NearWinTracker::default(),
        };
        game.record(Edit::Create(rules));
        game
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Those of the board, which may lag behind the shown step.
    pub fn rules(&self) -> Rules {
        self.board.rules()
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn history(&self) -> &Tree<Step> {
        &self.history
    }

    /// Only [`Self::show`] may change the shown step, or the board would not follow.
    pub fn history_mut(&mut self) -> &mut Tree<Step> {
        &mut self.history
    }

    /// The edit of a step that has only one.
    pub fn only_edit_of(&self, step: StepId) -> Option<Edit> {
        let edits = &self.history.step(step).edits;
        (edits.len() == 1).then(|| self.log.get(edits.start))
    }

    pub fn turn(&self) -> Player {
        // While the board is on its way to another step, it may still have other rules.
        let turn = self.history.shown_step().turn;
        self.rules().player(turn.number()).unwrap_or(Player::FIRST)
    }

    /// A player who has retired, or whom the shown step does not have, is ignored. A rewound board
    /// may have more.
    pub fn set_turn(&mut self, player: Player) {
        let step = self.history.shown_step_mut();
        if step.rules.player(player.number()).is_ok() && step.standings.is_playing(player) {
            step.turn = player;
        }
    }

    /// Takes over the turns that were given, and the choices to play on, in another version of
    /// this game. Where both have given the turn, this one's stays.
    pub fn take_choices_from(&mut self, other: &Self) {
        for (own_id, their_id) in self.history.steps_shared_with(&other.history) {
            let theirs = other.history.step(their_id);
            let own = self.history.step_mut(own_id);
            own.played_on |= theirs.played_on;
            if own.turn == own.usual_turn() {
                own.turn = theirs.turn;
            }
        }
    }

    /// Who made, or is to make, the first move on the current board.
    pub fn starter(&self) -> Player {
        let steps_back = self.history.back_from(self.history.shown());
        steps_back
            .map(|id| self.history.step(id))
            .filter(|step| step.last_placed.is_none() && step.kind != StepKind::Exit)
            .find_map(|step| self.rules().player(step.turn.number()).ok())
            .unwrap_or(Player::FIRST)
    }

    /// The last stone placed, if it is still there.
    pub fn last_move(&self) -> Option<Cell> {
        let (player, cell) = self.history.shown_step().last_placed?;
        (self.board.owner(cell) == Some(player)).then_some(cell)
    }

    /// Places a stone for the player to move.
    pub fn play(&mut self, cell: Cell) -> Result<(), Refusal> {
        if let Some(owner) = self.board.owner(cell) {
            return Err(Refusal::Occupied(owner));
        }
        if self.outcome().is_some() {
            return Err(Refusal::Over);
        }
        let player = self.turn();
        let was_playing_on = self.history.shown_step().played_on;
        self.begin(StepKind::Move);
        self.place(player, cell).map_err(|_| Refusal::OffBoard)?;

        let win_length = self.rules().win_length();
        let rows = self.board.rows_through(player, cell);
        let wins = rows.iter().any(|row| row.length() >= win_length);
        self.history.shown_step_mut().played_on = was_playing_on && !wins;
        self.end_step();
        Ok(())
    }

    /// Makes the edits that follow one step. If none has an effect, the history stays as it is.
    pub fn begin(&mut self, kind: StepKind) {
        self.next_edit = NextEdit::StartsStep(kind);
    }

    /// Whether the step that was begun last has had an edit.
    pub fn has_edited(&self) -> bool {
        self.next_edit == NextEdit::ExtendsStep
    }

    /// Closes the step that is being made. If it only repeats another, that one is shown instead.
    pub fn end_step(&mut self) {
        if self.has_edited() {
            self.update_standings();
            if let Some(original) = self.step_repeated_by_shown() {
                self.drop_newest_step();
                self.history.show(original);
                self.replay = Replay::at(self.path_to_shown(0));
            }
        }
        self.begin(StepKind::Edit);
    }

    fn step_repeated_by_shown(&self) -> Option<StepId> {
        let step = self.history.shown_step();
        let parent = self.history.parent(self.history.shown())?;
        // A script that makes its own board ends the same way each time that it runs.
        let starts_afresh = matches!(self.log.get(step.edits.start), Edit::Create(_));
        if starts_afresh && self.history.step(parent).fingerprint() == step.fingerprint() {
            return Some(parent);
        }
        self.history.twin_of_shown()
    }

    /// Whether the step that is being made is the game's first, which cannot be abandoned.
    pub fn is_making_first_step(&self) -> bool {
        self.has_edited() && self.history.shown() == StepId::ROOT
    }

    /// Takes back the step that is being made, and leaves no trace of it.
    pub fn abandon_step(&mut self) {
        if self.has_edited() && !self.is_making_first_step() {
            self.drop_newest_step();
            // Its edits are gone, so the board is built again instead of undoing them.
            self.replay = Replay::default();
            self.show(self.history.shown());
        }
    }

    fn drop_newest_step(&mut self) {
        self.log.truncate(self.history.shown_step().edits.start);
        self.history.pop();
    }

    pub fn is_past_limits(&self) -> bool {
        self.board.stone_count() > MAX_STONES || self.log.len() > MAX_EDITS
    }

    /// Adds an edit that has just been made on the board to the history.
    #[inline]
    fn record(&mut self, edit: Edit) {
        let index = self.log.len();
        if let NextEdit::StartsStep(kind) = self.next_edit {
            let step = self.history.shown_step().child(kind, index);
            self.history.push(step);
            self.next_edit = NextEdit::ExtendsStep;
        }
        self.log.push(edit);
        self.replay.note(index, edit);
        let step = self.history.shown_step_mut();
        step.add(edit);
        let is_by_hand = step.kind.is_by_hand();
        self.track_edit(edit, is_by_hand);
    }

    /// Heads for the position after a step.
    pub fn show(&mut self, step: StepId) {
        self.history.show(step);
        self.begin(StepKind::Edit);
        self.rewind(0);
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

    /// Makes or takes back up to `budget` edits, and returns whether the board is settled.
    pub fn settle(&mut self, budget: usize) -> bool {
        let are_few = self.replay.edits_left() <= MAX_EDITS_TRACKED;
        for _ in 0..budget {
            let Some(edit) = self.replay.next_edit(&self.log) else {
                break;
            };
            match edit {
                Edit::Create(rules) => self.board = Board::new(rules),
                Edit::Place(player, cell) => {
                    let placed = self.board.place(player, cell);
                    debug_assert_eq!(placed, Ok(true));
                }
                Edit::Erase(_, cell) => {
                    self.board.erase(cell);
                }
            }
            self.track_edit(edit, are_few);
        }
        self.is_settled()
    }

    #[inline]
    fn track_edit(&mut self, edit: Edit, is_one_of_few: bool) {
        match edit {
            Edit::Place(_, cell) | Edit::Erase(_, cell) if is_one_of_few => {
                self.tracker.note(&self.board, cell);
            }
            _ => self.tracker.forget(),
        }
    }

    /// What a bot is shown for the next move. `None` if `budget` more tiles were not enough.
    pub fn excerpt(&mut self, budget: usize) -> Option<Excerpt> {
        self.excerpt_for(self.turn(), budget)
    }

    pub fn excerpt_for(&mut self, mover: Player, budget: usize) -> Option<Excerpt> {
        let has_read_all = self.tracker.advance(&self.board, budget);
        let mut participants = Participants::from(&*self.history.shown_step().standings);
        // A record may hold a move by anyone.
        participants.retired.retain(|&retired| retired != mover);
        has_read_all.then(|| self.tracker.excerpt(&self.board, mover, participants))
    }

    /// The position as a script that any solution accepts.
    pub fn position_script(&self) -> String {
        let mut script = format!("{}\n", Edit::Create(self.rules()));
        for (cell, player) in self.board.stones_in(self.rules().area()) {
            script += &format!("{}\n", Edit::Place(player, cell));
        }
        script + "f\n"
    }
}

impl ScriptTarget for Game {
    fn board_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    fn edit_count(&self) -> usize {
        self.log.len()
    }

    fn create(&mut self, rules: Rules) {
        // A game made by `for_script` already begins with the script's first `c`.
        let is_recorded = self.has_edited() && self.log.len() == 1 && rules == self.rules();
        if !is_recorded {
            self.board = Board::new(rules);
            self.record(Edit::Create(rules));
        }
    }

    #[inline]
    fn place(&mut self, player: Player, cell: Cell) -> Result<bool, RuleError> {
        let placed = self.board.place(player, cell)?;
        if placed {
            self.record(Edit::Place(player, cell));
        }
        Ok(placed)
    }

    #[inline]
    fn erase(&mut self, cell: Cell) {
        if let Some(player) = self.board.erase(cell) {
            self.record(Edit::Erase(player, cell));
        }
    }
}
