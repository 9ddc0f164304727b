//! Runs a game's clock.
//!
//! The clock runs from the first move on, and only while someone could move: it stops under a
//! dialog, in a hidden tab, and whenever the bots would wait for Resume.

use super::storage::DocumentId;
use super::{GamePage, Model, Timer};
use crate::Player;
use crate::play::history::StepId;
use crate::play::{Contest, Exit, TimeControl, TimedTurn};

/// What a new game offers.
pub const TIME_CONTROLS: [TimeControl; 5] = [
    TimeControl::minutes(1, 1),
    TimeControl::minutes(3, 2),
    TimeControl::minutes(5, 3),
    TimeControl::minutes(10, 5),
    TimeControl::minutes(30, 20),
];
/// A clock shows whole seconds.
const TICK_MS: u64 = 1000;

#[derive(Default)]
pub struct Stopwatch {
    running: Option<Running>,
    /// Counts the timers that were set, so that an outdated one is known.
    ticks: u64,
    is_tick_awaited: bool,
}

struct Running {
    document: DocumentId,
    turn: TimedTurn,
    /// When the turn would have begun, had it never been paused.
    since: f64,
}

impl Stopwatch {
    /// Stops without noting a pause, since there is nothing to resume.
    pub(super) fn end_turn(&mut self) {
        self.running = None;
    }

    pub(super) fn on_tick(&mut self, tick: u64) {
        if tick == self.ticks {
            self.is_tick_awaited = false;
        }
    }
}

impl<P: GamePage> Model<P> {
    /// In milliseconds. `None` in a game without a clock.
    pub fn time_left(&self, player: Player) -> Option<u64> {
        if self.is_live() {
            return self.time_left_at_table(player);
        }
        let before_this_turn = self.document().time_left(player)?;
        Some(before_this_turn.saturating_sub(self.thinking_time(player)))
    }

    /// At a table, the server keeps the clock instead.
    pub fn has_clock_started(&self) -> bool {
        let game = self.document();
        !self.is_live() && game.terms().clock.is_some() && game.moves_back().next().is_some()
    }

    fn timed_turn(&self, player: Player) -> TimedTurn {
        let last_move = self.document().moves_back().next();
        TimedTurn::new(last_move.map_or(StepId::ROOT, |(step, _)| step), player)
    }

    /// How long a player has thought about the shown position.
    pub(super) fn thinking_time(&self, player: Player) -> u64 {
        let turn = self.timed_turn(player);
        match (&self.stopwatch.running, &self.document().terms().clock) {
            (Some(running), _) if running.turn == turn => (self.now - running.since) as u64,
            (_, Some(clock)) => clock.spent_so_far_on(turn),
            (_, None) => 0,
        }
    }

    /// Charges the move that has just been made, which ends the turn that was being timed.
    pub(super) fn charge_move(&mut self, milliseconds: u64) {
        self.stopwatch.end_turn();
        self.open.document.charge_last_move(milliseconds);
    }

    /// Starts or stops the clock as the state demands, and puts out whoever has no time left.
    pub(super) fn refresh_clock(&mut self) {
        let mover = self.player_on_the_clock();

        let wanted = mover.map(|mover| self.timed_turn(mover));
        let is_outdated = |running: &mut Running| {
            running.document != self.open.id || Some(running.turn) != wanted
        };
        if let Some(stopped) = self.stopwatch.running.take_if(is_outdated) {
            self.note_pause(&stopped);
        }
        let Some(mover) = mover else {
            return;
        };
        if self.stopwatch.running.is_none() {
            self.stopwatch.is_tick_awaited = false;
            self.stopwatch.running = Some(Running {
                document: self.open.id.clone(),
                turn: self.timed_turn(mover),
                since: self.now - self.thinking_time(mover) as f64,
            });
        }
        match self.time_left(mover) {
            Some(0) => self.put_out(mover, Exit::OutOfTime),
            Some(left) => self.await_tick(left),
            None => {}
        }
    }

    fn player_on_the_clock(&self) -> Option<Player> {
        let can_move = !self.is_hidden && self.dialog.is_none() && !self.is_busy();
        let runs = self.has_clock_started() && can_move && !self.page.bots().is_paused;
        if !runs {
            return None;
        }
        Some(P::mover(self)?.player)
    }

    /// The time so far is stored with the game, so that a reload gives none of it back.
    fn note_pause(&mut self, stopped: &Running) {
        if stopped.document == self.open.id
            && let Some(clock) = &mut self.open.document.terms_mut().clock
        {
            clock.pause(stopped.turn, (self.now - stopped.since) as u64);
            self.open.mark_unsaved();
        }
    }

    /// Sets a timer for when the clock next shows another second.
    fn await_tick(&mut self, left: u64) {
        if !self.stopwatch.is_tick_awaited {
            self.stopwatch.is_tick_awaited = true;
            self.stopwatch.ticks += 1;
            let wait = (left - 1) % TICK_MS + 1;
            self.set_timer(wait as u32, Timer::ClockTick(self.stopwatch.ticks));
        }
    }
}
