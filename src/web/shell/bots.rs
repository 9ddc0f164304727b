//! Bots' turns and hints, for the pages that have a game.
//!
//! A search belongs to one moment of one game. When the game changes, the search is dropped, and its answer with it.

use super::{Arrival, Notice, Page, State, text};
use crate::web::browser;
use crate::worker::Advice;

/// A bot that answered at once would be hard to follow.
const LEAST_MOVE_MS: f64 = 350.0;

pub trait Opponents: Page {
    fn bots(&self) -> &Bots;
    fn bots_mut(&mut self) -> &mut Bots;
    fn wrap(action: BotAction) -> Self::Action;
    /// Whether the game is being played and is not over.
    fn is_live(state: &State<Self>) -> bool;
    fn is_bots_turn(state: &State<Self>) -> bool;
    /// What to ask the worker, for a move or a hint. `None` if preparing that needs more time.
    fn question(state: &mut State<Self>, task: Task, seed: u64) -> Option<String>;
    fn play(state: &mut State<Self>, advice: &Advice);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Move,
    Hint,
}

impl Task {
    pub fn milliseconds(self) -> u32 {
        if self == Self::Move { 1000 } else { 1500 }
    }
}

#[derive(Clone, Copy)]
pub enum BotAction {
    /// Asks for a hint, or puts it away.
    Hint,
    Resume,
}

#[derive(Default)]
pub struct Bots {
    /// Whether a bot whose turn it is waits to be told.
    pub paused: bool,
    pub(super) task: Option<Task>,
    pub(super) hint: Option<Advice>,
    /// The count of the game's changes when those two were set.
    moment: u64,
}

impl Bots {
    pub fn stop(&mut self) {
        self.paused |= self.task.take() != Some(Task::Hint);
    }

    /// A game that is opened waits, unless it is only being restored.
    pub fn arrive(&mut self, arrival: Arrival) {
        *self = Self {
            paused: self.paused || !matches!(arrival, Arrival::Instead(_)),
            ..Self::default()
        };
    }
}

impl<P: Opponents> State<P> {
    pub fn apply_to_bots(&mut self, action: BotAction) {
        self.forget_remark();
        let bots = self.page.bots_mut();
        match action {
            BotAction::Hint if bots.hint.take().is_some() => {}
            BotAction::Hint if bots.task.take_if(|task| *task == Task::Hint).is_some() => {
                self.inquiry = None
            }
            BotAction::Hint => bots.task = bots.task.or(Some(Task::Hint)),
            BotAction::Resume => (bots.paused, bots.task, self.inquiry) = (false, None, None),
        }
    }

    /// Drops what was meant for another moment, and starts a bot's turn if one is due.
    pub fn reconsider_bots(&mut self) {
        let (moment, is_live) = (self.document.changes, !self.is_busy() && P::is_live(self));
        let is_due = is_live && P::is_bots_turn(self) && !self.page.bots().paused;
        let bots = self.page.bots_mut();
        if std::mem::replace(&mut bots.moment, moment) != moment
            || !is_live
            || is_due != (bots.task == Some(Task::Move))
        {
            (bots.task, bots.hint, self.inquiry) = (is_due.then_some(Task::Move), None, None);
        }
    }

    /// Does a little toward asking the worker, and returns whether nothing is left to do.
    pub fn consult(&mut self) -> bool {
        self.reconsider_bots();
        let Some(task) = self.page.bots().task.filter(|_| self.inquiry.is_none()) else {
            return true;
        };
        let Some(question) = P::question(self, task, browser::fresh_seed()) else {
            return false;
        };
        self.ask(
            question,
            if task == Task::Move {
                LEAST_MOVE_MS
            } else {
                0.0
            },
        );
        true
    }

    pub fn hear_advice(&mut self, answer: &str) {
        self.notice
            .take_if(|notice| *notice == Notice::Remark(text::bots_turn().into()));
        match (
            self.page.bots_mut().task.take(),
            serde_json::from_str::<Advice>(answer),
        ) {
            (Some(Task::Move), Ok(advice)) => {
                let before = self.document.changes;
                P::play(self, &advice);
                // A move that cannot be made would be asked for again and again.
                self.page.bots_mut().paused = self.document.changes == before;
            }
            (Some(Task::Hint), Ok(advice)) => {
                advice
                    .moves()
                    .take(1)
                    .for_each(|cell| self.view.reveal(cell));
                self.announcement = self.describe_hint(&advice);
                self.page.bots_mut().hint = Some(advice);
            }
            _ => self.page.bots_mut().paused = true,
        }
    }

    /// Whether the turn is a bot's, and it is not waiting. If so, it says that.
    pub fn is_left_to_a_bot(&mut self) -> bool {
        let is_thinking = self.page.bots().task == Some(Task::Move);
        if is_thinking {
            self.remark(text::bots_turn());
        }
        is_thinking
    }

    pub(super) fn describe_hint(&self, advice: &Advice) -> String {
        let names = advice
            .moves()
            .take(if advice.is_win { 1 } else { usize::MAX })
            .map(|cell| P::describe(self, cell).0);
        let names = names.collect::<Vec<_>>().join(" · ");
        match (advice.is_win, advice.swaps) {
            (_, true) => text::hint_swap().into(),
            (true, _) => text::hint_wins(names),
            _ => text::hint_best(names),
        }
    }
}
