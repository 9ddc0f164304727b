//! Bots' turns and hints, for the pages that have a game.
//!
//! A search or a hint belongs to one [`Turn`]. When the turn is another, both are dropped.

use super::library::Arrival;
use super::{Document, GamePage, Model, Notice};
use crate::app::work::{Unfinished, Work};
use crate::play::history::PositionId;
use crate::play::pace::{HURRIED_MOVE_MS, time_for_move};
use crate::text;
use crate::worker::protocol::{Advice, SearchResult};
use crate::{Cell, Player};

/// A bot that answered at once would be hard to follow.
const LEAST_MOVE_MS: u32 = 350;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mover {
    pub player: Player,
    /// The number of a bot's level, or `None` for a person.
    pub level: Option<u8>,
}

/// All that a search depends on. A title or a player's name is no part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Turn {
    position: PositionId,
    mover: Mover,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Move,
    Hint,
}

#[derive(Clone, Copy, Debug)]
pub enum BotAction {
    /// Asks for a hint, or puts it away.
    ToggleHint,
    Resume,
}

#[derive(Default)]
pub struct Bots {
    /// Whether a bot whose turn it is waits to be told.
    pub is_paused: bool,
    pub task: Option<Task>,
    pub hint: Option<Advice>,
    /// The turn that the task and the hint are for.
    turn: Option<Turn>,
}

impl Bots {
    /// Stopping the search for a hint pauses nobody.
    pub fn stop(&mut self) {
        if self.task.take() != Some(Task::Hint) {
            self.is_paused = true;
        }
    }

    /// A game that is opened waits, unless it is only being restored.
    pub fn on_arrival(&mut self, arrival: Arrival) {
        *self = Self {
            is_paused: self.is_paused || !matches!(arrival, Arrival::Replacement(_)),
            ..Self::default()
        };
    }
}

impl<P: GamePage> Model<P> {
    /// At a table, the server moves for the bots.
    pub fn is_bots_turn(&self) -> bool {
        !self.is_live() && P::mover(self).is_some_and(|mover| mover.level.is_some())
    }

    pub fn is_bot_thinking(&self) -> bool {
        self.page.bots().task == Some(Task::Move)
    }

    pub(super) fn update_bots(&mut self, action: BotAction) {
        self.clear_remark();
        let bots = self.page.bots_mut();
        match (action, bots.task) {
            (BotAction::ToggleHint, _) if bots.hint.is_some() => bots.hint = None,
            (BotAction::ToggleHint, None) => bots.task = Some(Task::Hint),
            (BotAction::ToggleHint, Some(Task::Hint)) => {
                bots.task = None;
                self.cancel_search();
            }
            (BotAction::ToggleHint, Some(Task::Move)) => {}
            (BotAction::Resume, _) => bots.is_paused = false,
        }
    }

    fn current_turn(&self) -> Option<Turn> {
        if self.is_busy() {
            return None;
        }
        Some(Turn {
            position: self.document().history().shown_position(),
            mover: P::mover(self)?,
        })
    }

    /// Drops what was meant for another turn, and sets a bot to move if one is due.
    pub(super) fn refresh_turn(&mut self) {
        let turn = self.current_turn();
        let is_bot_due = turn.is_some() && self.is_bots_turn() && !self.page.bots().is_paused;
        let still_holds =
            turn.is_some() && turn == self.page.bots().turn && is_bot_due == self.is_bot_thinking();
        if still_holds {
            return;
        }
        // A search that is no task's is the review's.
        if self.page.bots().task.is_some() {
            self.cancel_search();
        }
        let bots = self.page.bots_mut();
        bots.turn = turn;
        bots.task = is_bot_due.then_some(Task::Move);
        bots.hint = None;
    }

    /// Does a little toward starting the task's search.
    pub(super) fn prepare_search(&mut self) -> Work {
        self.refresh_turn();
        let Some(task) = self.page.bots().task.filter(|_| !self.is_searching()) else {
            return Ok(());
        };
        let Some(search) = P::search_for(self, task) else {
            return Err(Unfinished);
        };
        match task {
            Task::Hint => self.start_search(search, self.time_for_hint()),
            Task::Move => {
                let milliseconds = self.time_for_bots_move();
                self.start_search(search, milliseconds);
                self.hold_result_for(LEAST_MOVE_MS.min(milliseconds));
            }
        }
        Ok(())
    }

    /// It has three moves to find, so it takes longer than a bot.
    fn time_for_hint(&self) -> u32 {
        self.reviewer().options.thinking_ms() * 3 / 2
    }

    fn time_for_bots_move(&self) -> u32 {
        let usual = if self.are_only_bots_left() {
            HURRIED_MOVE_MS
        } else {
            self.reviewer().options.thinking_ms()
        };
        let left = P::mover(self).and_then(|mover| self.time_left(mover.player));
        time_for_move(usual, left)
    }

    pub(super) fn take_search_result(&mut self, result: SearchResult) {
        match result {
            SearchResult::Advice(advice) => self.take_advice(advice),
            SearchResult::Analysis(analysis) => self.take_analysis(analysis),
            SearchResult::Labels(_) => {}
        }
    }

    fn take_advice(&mut self, advice: Advice) {
        let outdated = [
            Notice::Remark(text::bots_turn().into()),
            Notice::Problem(text::worker_failed().into()),
        ];
        self.notice.take_if(|notice| outdated.contains(notice));
        match self.page.bots_mut().task.take() {
            Some(Task::Move) => {
                let before = self.document().history().shown();
                P::play_advice(self, &advice);
                // A move that cannot be made would be asked for again and again.
                self.page.bots_mut().is_paused = self.document().history().shown() == before;
            }
            Some(Task::Hint) => {
                if let Some(best) = advice.best_move() {
                    self.view.reveal(best);
                }
                self.announcement = self.describe_hint(&advice);
                self.page.bots_mut().hint = Some(advice);
            }
            None => {}
        }
    }

    pub fn describe_hint(&self, advice: &Advice) -> String {
        let name = |&cell| P::name_of_cell(self, Cell::from(cell));
        let names: Vec<String> = advice.moves.iter().map(name).collect();
        match names.first() {
            _ if advice.swaps => text::hint_swap().into(),
            Some(best) if advice.is_win => text::hint_wins(best),
            _ => text::hint_best(names.join(" · ")),
        }
    }
}
