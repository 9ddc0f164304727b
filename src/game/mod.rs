//! A game as people play it: turns, a history to undo, and the formats that carry it.

pub mod load;
mod log;
mod presets;
pub mod psq;
pub mod record;
mod seats;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use log::{Edit, Log};
pub use presets::Preset;
pub use seats::{Colour, Seats};

use crate::bot::survey::{Scout, Survey};
use crate::saved::STEPS_TAKEN_BACK_FOR_GOOD;
use crate::script::Table;
use crate::{Board, Cell, Player, RuleError, Rules};

pub const MAX_STONES: u64 = 4_000_000;
pub const MAX_EDITS: usize = 10_000_000;
const EDITS_SCOUTED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    New,
    Move,
    Edit,
    Script,
}

impl StepKind {
    pub fn is_by_hand(self) -> bool {
        matches!(self, Self::Move | Self::Edit)
    }
}

/// What one Undo takes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub kind: StepKind,
    /// How many edits of the log have been made once this step is done.
    pub end: usize,
    /// Who is to move after it.
    pub turn: Player,
    /// Whether the players chose to go on after the wins that stand here.
    pub played_on: bool,
    /// The last stone placed on the current board, by this step or an earlier one.
    pub last_placed: Option<(Player, Cell)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Vec<Player>),
    Drawn,
}

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Occupied(Player),
    OffBoard,
    Over,
}

/// Where the next edit goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pen {
    /// Into a new step of this kind.
    Opens(StepKind),
    /// Into the shown step, which is the last.
    Continues,
}

/// The board shows the first `applied` edits of the log, and [`Game::settle`] brings it to `target`.
/// Edits may be made only when the two agree.
#[derive(Clone, Debug)]
pub struct Game {
    pub title: String,
    pub seats: Seats,
    pub log: Log,
    /// Never empty. The first begins with a `Create`.
    steps: Vec<Step>,
    shown: usize,
    pen: Pen,
    board: Board,
    scout: Scout,
    applied: usize,
    target: usize,
    /// The game as it was, after an edit has cut off a long line of moves. It is not yet settled.
    pub cut_off: Option<Box<Self>>,
}

impl Game {
    pub fn new(rules: Rules) -> Self {
        let mut log = Log::default();
        log.push(Edit::Create(rules));
        Self {
            title: String::new(),
            seats: Seats::default(),
            log,
            steps: vec![Step {
                kind: StepKind::New,
                end: 1,
                turn: Player::FIRST,
                played_on: false,
                last_placed: None,
            }],
            shown: 0,
            pen: Pen::Opens(StepKind::Edit),
            board: Board::new(rules),
            scout: Scout::default(),
            applied: 1,
            target: 1,
            cut_off: None,
        }
    }

    /// A game whose first step is a script that is about to run.
    pub fn for_script(rules: Rules) -> Self {
        let mut game = Self {
            pen: Pen::Continues,
            ..Self::new(rules)
        };
        game.steps[0].kind = StepKind::Script;
        game
    }

    pub fn position(&self) -> &Board {
        &self.board
    }

    pub fn rules(&self) -> Rules {
        self.board.rules()
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The index of the step that the board shows.
    pub fn shown(&self) -> usize {
        self.shown
    }

    /// The log's indices of a step's edits.
    pub fn edits_of(&self, step: usize) -> std::ops::Range<usize> {
        step.checked_sub(1)
            .map_or(0, |before| self.steps[before].end)..self.steps[step].end
    }

    pub fn turn(&self) -> Player {
        // While the board is on its way to another step, it may still have other rules.
        self.rules()
            .player(self.steps[self.shown].turn.number())
            .unwrap_or(Player::FIRST)
    }

    pub fn set_turn(&mut self, player: Player) {
        self.steps[self.shown].turn = player;
    }

    /// Who made, or is to make, the first move on the current board.
    pub fn starter(&self) -> Player {
        let mut empty_boards = self.steps[..=self.shown]
            .iter()
            .rev()
            .filter(|step| step.last_placed.is_none());
        empty_boards
            .find_map(|step| self.rules().player(step.turn.number()).ok())
            .unwrap_or(Player::FIRST)
    }

    /// The last stone placed, if it is still there.
    pub fn last_move(&self) -> Option<Cell> {
        let (player, cell) = self.steps[self.shown].last_placed?;
        (self.board.owner(cell) == Some(player)).then_some(cell)
    }

    /// How the game has ended, unless it is open or the players are playing on.
    pub fn outcome(&self) -> Option<Outcome> {
        let (winners, full) = (self.board.winners(), self.board.is_full());
        if winners.is_empty() {
            return full.then_some(Outcome::Drawn);
        }
        (full || !self.steps[self.shown].played_on).then_some(Outcome::Won(winners))
    }

    pub fn play_on(&mut self) {
        self.steps[self.shown].played_on = true;
    }

    /// Places a stone for the player to move.
    pub fn play(&mut self, cell: Cell) -> Result<(), Refusal> {
        if let Some(owner) = self.board.owner(cell) {
            return Err(Refusal::Occupied(owner));
        }
        if self.outcome().is_some() {
            return Err(Refusal::Over);
        }
        let (player, played_on) = (self.turn(), self.steps[self.shown].played_on);
        self.begin(StepKind::Move);
        self.place(player, cell).map_err(|_| Refusal::OffBoard)?;
        let wins = self
            .board
            .rows_through(player, cell)
            .iter()
            .any(|row| row.length() >= self.rules().win_length());
        self.steps[self.shown].played_on = played_on && !wins;
        self.begin(StepKind::Edit);
        Ok(())
    }

    /// Makes the edits that follow one step. If none of them has an effect, the history stays as it is.
    pub fn begin(&mut self, kind: StepKind) {
        self.pen = Pen::Opens(kind);
    }

    /// Whether the step that was begun last has had an edit.
    pub fn has_edited(&self) -> bool {
        self.pen == Pen::Continues
    }

    /// Takes back the step that is being made, and leaves nothing to redo. The first step cannot go.
    pub fn abandon_step(&mut self) -> bool {
        if self.has_edited() && self.shown > 0 {
            self.steps.pop();
            self.show(self.shown - 1);
        }
        !self.has_edited()
    }

    pub fn is_past_limits(&self) -> bool {
        self.board.stone_count() > MAX_STONES || self.applied > MAX_EDITS
    }

    #[inline]
    fn record(&mut self, edit: Edit) {
        debug_assert_eq!(self.applied, self.target, "edited while unsettled");
        if let Pen::Opens(kind) = self.pen {
            self.keep_long_future();
            self.log.truncate(self.applied);
            self.steps.truncate(self.shown + 1);
            self.steps.push(Step {
                kind,
                played_on: false,
                ..self.steps[self.shown]
            });
            (self.shown, self.pen) = (self.shown + 1, Pen::Continues);
        }
        self.log.push(edit);
        self.tell_scout(edit, self.steps[self.shown].kind.is_by_hand());
        (self.applied, self.target) = (self.log.len(), self.log.len());
        let step = &mut self.steps[self.shown];
        step.end = self.applied;
        match edit {
            Edit::Create(_) => (step.last_placed, step.turn) = (None, Player::FIRST),
            Edit::Place(player, cell) => step.last_placed = Some((player, cell)),
            Edit::Erase(..) => {}
        }
        if let Some((player, _)) = step.last_placed {
            step.turn = self.board.rules().after(player);
        }
    }

    #[cold]
    fn keep_long_future(&mut self) {
        let by_hand = self.steps[self.shown + 1..]
            .iter()
            .filter(|step| step.kind.is_by_hand())
            .count();
        if let (true, Edit::Create(rules)) = (by_hand > STEPS_TAKEN_BACK_FOR_GOOD, self.log.get(0))
        {
            let (title, seats, log, steps) = (
                self.title.clone(),
                self.seats.clone(),
                self.log.clone(),
                self.steps.clone(),
            );
            let mut whole = Self {
                title,
                seats,
                log,
                steps,
                ..Self::new(rules)
            };
            whole.log.set_stored(false);
            whole.show(usize::MAX);
            self.cut_off = Some(Box::new(whole));
        }
    }

    /// Heads for the position after a step.
    pub fn show(&mut self, step: usize) {
        self.shown = step.min(self.steps.len() - 1);
        self.target = self.steps[self.shown].end;
        self.begin(StepKind::Edit);
    }

    /// Heads for the position after some edits, which may be inside a step. No edit may be made until the next `show`.
    pub fn peek(&mut self, edits: usize) {
        self.target = edits;
    }

    pub fn is_settled(&self) -> bool {
        self.applied == self.target
    }

    /// Makes or takes back up to `budget` edits, and returns whether the board has reached its target.
    pub fn settle(&mut self, budget: usize) -> bool {
        let start = self.log.creation_before(self.target);
        let on_that_board = self.applied > start && self.log.creation_before(self.applied) == start;
        if !on_that_board || self.applied.abs_diff(self.target) > self.target - start {
            self.redo(self.log.get(start));
            self.applied = start + 1;
        }
        for _ in 0..budget.min(self.applied.abs_diff(self.target)) {
            if self.applied < self.target {
                self.redo(self.log.get(self.applied));
                self.applied += 1;
            } else {
                self.applied -= 1;
                self.redo(match self.log.get(self.applied) {
                    Edit::Place(player, cell) => Edit::Erase(player, cell),
                    Edit::Erase(player, cell) => Edit::Place(player, cell),
                    create => create,
                });
            }
        }
        if self.is_settled() {
            // An abandoned step's edits were needed until now, to take them back.
            self.log.truncate(self.steps[self.steps.len() - 1].end);
        }
        self.is_settled()
    }

    fn redo(&mut self, edit: Edit) {
        match edit {
            Edit::Create(rules) => self.board = Board::new(rules),
            Edit::Place(player, cell) => drop(self.board.place(player, cell)),
            Edit::Erase(_, cell) => drop(self.board.erase(cell)),
        }
        self.tell_scout(edit, self.applied.abs_diff(self.target) <= EDITS_SCOUTED);
    }

    /// After many edits it is quicker for the scout to read the board again than to follow each.
    #[inline]
    fn tell_scout(&mut self, edit: Edit, one_of_few: bool) {
        match edit {
            Edit::Place(_, cell) | Edit::Erase(_, cell) if one_of_few => {
                self.scout.note(&self.board, cell)
            }
            _ => self.scout.forget(),
        }
    }

    /// What a bot is shown for the next move. `None` if reading up to `budget` more tiles was not enough.
    pub fn survey(&mut self, budget: usize) -> Option<Survey> {
        let mover = self.turn();
        self.scout
            .advance(&self.board, budget)
            .then(|| self.scout.survey(&self.board, mover))
    }

    /// The position as a script that any solution accepts, a line at a time.
    pub fn position_script(&self) -> impl Iterator<Item = String> {
        let stones = self
            .board
            .stones_in(self.rules().area())
            .map(|(cell, player)| Edit::Place(player, cell));
        std::iter::once(Edit::Create(self.rules()))
            .chain(stones)
            .map(|edit| format!("{edit}\n"))
            .chain(["f\n".into()])
    }
}

impl Table for Game {
    fn board(&mut self) -> &mut Board {
        &mut self.board
    }

    fn edit_count(&self) -> usize {
        self.applied
    }

    fn create(&mut self, rules: Rules) {
        // The `c` that a game made by `for_script` already begins with.
        if !(self.has_edited() && self.log.len() == 1 && rules == self.rules()) {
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
