//! The clock and resigning, for the pages that have a game.
//!
//! The clock runs from the first move on, and only while someone could move: it stops under a
//! dialog, in a hidden tab, and whenever the bots would wait for Resume.

use super::bots::GamePage;
use super::storage::DocumentId;
use super::{Document, Model, Timer, text};
use crate::Player;
use crate::contest::{Contest, Exit, TimeControl, Turn};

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
    turn: Turn,
    /// When the turn would have begun, had it never been paused.
    since: f64,
}

impl Stopwatch {
    pub(super) fn on_tick(&mut self, tick: u64) {
        if tick == self.ticks {
            self.is_tick_awaited = false;
        }
    }
}

impl<P: GamePage> Model<P> {
    /// In milliseconds. `None` in a game without a clock.
    pub fn time_left(&self, player: Player) -> Option<u64> {
        let before_this_turn = self.document().time_left(player)?;
        Some(before_this_turn.saturating_sub(self.thinking_time(player)))
    }

    /// Whether a clock would run now, if it were not paused.
    pub fn is_timed(&self) -> bool {
        let game = self.document();
        game.terms().clock.is_some() && game.moves_back().next().is_some()
    }

    /// How long a player has thought about the shown position.
    pub(super) fn thinking_time(&self, player: Player) -> u64 {
        let turn = Turn::new(self.document().history().shown(), player);
        match (&self.stopwatch.running, &self.document().terms().clock) {
            (Some(running), _) if running.turn == turn => (self.now - running.since) as u64,
            (_, Some(clock)) => clock.spent_so_far_on(turn),
            (_, None) => 0,
        }
    }

    /// Charges the move that has just been made, which ends the turn that was being timed.
    pub(super) fn charge_move(&mut self, milliseconds: u64) {
        self.stopwatch.running = None;
        self.open.document.charge_last_move(milliseconds);
    }

    /// Starts or stops the clock as the state demands, and puts out whoever has no time left.
    pub(super) fn review_clock(&mut self) {
        let mover = self.player_on_the_clock();
        let shown = self.document().history().shown();
        let wanted = mover.map(|mover| Turn::new(shown, mover));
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
                turn: Turn::new(shown, mover),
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
        let runs = self.is_timed() && can_move && !self.page.bots().is_paused;
        runs.then(|| P::mover(self))?.map(|mover| mover.player)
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

    /// Those who still take turns. There are none unless the game is a contest.
    fn contestants(&self) -> Vec<Player> {
        let standings = self.document().standings();
        let everyone = standings.places().into_iter().map(|placing| placing.player);
        everyone
            .filter(|&player| standings.is_playing(player))
            .collect()
    }

    /// Whether the people have all retired, and must wait for bots to settle the other places.
    pub(super) fn are_only_bots_left(&self) -> bool {
        let is_bot = |player| P::is_bot(self, player);
        let standings = self.document().standings();
        !standings.retired().all(is_bot) && self.contestants().into_iter().all(is_bot)
    }

    /// Whom Resign is for: the only person who still plays, or else a person who is to move.
    pub fn player_to_resign(&self) -> Option<Player> {
        let mover = P::mover(self)?.player;
        let mut people = self.contestants();
        people.retain(|&player| !P::is_bot(self, player));
        match people[..] {
            [only] => Some(only),
            _ => people.contains(&mover).then_some(mover),
        }
    }

    pub(super) fn resign(&mut self) {
        if let Some(player) = self.player_to_resign() {
            self.page.bots_mut().is_paused = false;
            self.put_out(player, Exit::Resigned);
        }
    }

    fn put_out(&mut self, player: Player, exit: Exit) {
        if self.open.document.put_out(player, exit) {
            self.stopwatch.running = None;
            P::on_exit(self);
            if !self.document().is_over() {
                self.remark(text::exit(&P::name_of_player(self, player), exit));
            }
        }
    }

    /// A player's place, once it can no longer change.
    pub fn place_of(&self, player: Player) -> Option<u64> {
        let game = self.document();
        let standings = game.standings();
        if !game.is_over() {
            return standings.settled_place_of(player);
        }
        let places = standings.places();
        let placing = places.iter().find(|placing| placing.player == player)?;
        // Those who have merely not won have no place worth showing, unless they played for one.
        let is_shown = standings.winners_retire() || standings.leader() == Some(player);
        standings
            .settled_place_of(player)
            .or(is_shown.then_some(placing.place))
    }
}
