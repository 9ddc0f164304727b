//! Times the turn of a game that has a clock.
//!
//! A game has one clock, however many tabs show it. A tab that starts it tells the others, and
//! whichever had it running stops, and says how far it had got.

use serde::{Deserialize, Serialize};

use crate::Player;
use crate::app::storage::DocumentId;
use crate::app::{Effect, Outbox, Timer};
use crate::play::history::record::to_json;
use crate::play::history::{PositionId, StepId};
use crate::play::{Game, Rules, TimeControl, TimedTurn};

/// With less time than this, a clock warns.
pub const LITTLE_TIME_MS: u64 = 10_000;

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
    /// Where another tab has last stopped its clock. This one may not have that turn yet.
    stopped_elsewhere: Option<ClockNews>,
    /// Counts the timers that were set, so that an outdated one is known.
    ticks: u64,
    is_tick_awaited: bool,
}

struct Running {
    timing: Timing,
    turn: TimedTurn,
    /// When the turn would have begun, had it never been paused.
    since: f64,
}

/// A turn, as every tab names it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Timing {
    document: DocumentId,
    last_move: PositionId,
    player: u64,
}

/// What one tab tells the others.
#[derive(Serialize, Deserialize)]
pub struct ClockNews {
    timing: Timing,
    spent: u64,
    is_running: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum ClockEvent {
    /// A turn of the open game has taken so many milliseconds so far. That is stored with the game,
    /// so that a reload gives none of it back.
    Spent(TimedTurn, u64),
    OutOfTime(Player),
    /// Another tab runs the open game's clock now.
    TakenOver,
}

fn last_move(game: &Game<impl Rules>) -> StepId {
    game.moves_back()
        .next()
        .map_or(StepId::ROOT, |(step, _)| step)
}

impl Timing {
    fn of(document: &DocumentId, game: &Game<impl Rules>, player: Player) -> Self {
        Self {
            document: document.clone(),
            last_move: game.history().position_id(last_move(game)),
            player: player.number(),
        }
    }
}

impl Running {
    fn spent(&self, now: f64) -> u64 {
        (now - self.since) as u64
    }

    fn tell_other_tabs(&self, is_running: bool, out: &mut Outbox) {
        let news = ClockNews {
            timing: self.timing.clone(),
            spent: self.spent(out.now),
            is_running,
        };
        out.emit(Effect::TellOtherTabs(to_json(&news)));
    }
}

impl Stopwatch {
    /// How long a player has thought about the shown position, in milliseconds.
    pub fn thinking_time(&self, game: &Game<impl Rules>, player: Player, now: f64) -> u64 {
        let turn = TimedTurn::new(last_move(game), player);
        match (&self.running, &game.terms.clock) {
            (Some(running), _) if running.turn == turn => running.spent(now),
            (_, Some(clock)) => clock.spent_so_far_on(turn),
            (_, None) => 0,
        }
    }

    /// `None` in a game without a clock.
    pub fn time_left(&self, game: &Game<impl Rules>, player: Player, now: f64) -> Option<u64> {
        Some(
            game.time_left(player)?
                .saturating_sub(self.thinking_time(game, player, now)),
        )
    }

    /// Stops without noting a pause, since there is nothing to resume.
    pub fn end_turn(&mut self) {
        self.running = None;
    }

    /// The same, if another tab's version of the game has brought it to another turn.
    pub fn end_turn_if_past(&mut self, game: &Game<impl Rules>) {
        let position = game.history().position_id(last_move(game));
        self.running
            .take_if(|running| running.timing.last_move != position);
    }

    pub fn on_tick(&mut self, tick: u64) {
        if tick == self.ticks {
            self.is_tick_awaited = false;
        }
    }

    /// Runs for this player of the open game, or else stops.
    pub fn follow(
        &mut self,
        id: &DocumentId,
        game: &Game<impl Rules>,
        mover: Option<Player>,
        out: &mut Outbox,
    ) -> Vec<ClockEvent> {
        let mut events = Vec::new();
        let wanted = mover.map(|mover| Timing::of(id, game, mover));
        if let Some(stopped) = self
            .running
            .take_if(|running| Some(&running.timing) != wanted.as_ref())
        {
            stopped.tell_other_tabs(false, out);
            if stopped.timing.document == *id {
                events.push(ClockEvent::Spent(stopped.turn, stopped.spent(out.now)));
            }
        }
        let Some((mover, timing)) = mover.zip(wanted) else {
            return events;
        };
        if self.running.is_none() {
            let elsewhere = self.stopped_elsewhere.take_if(|news| news.timing == timing);
            let spent_here = self.thinking_time(game, mover, out.now);
            let since = out.now - spent_here.max(elsewhere.map_or(0, |news| news.spent)) as f64;
            let turn = TimedTurn::new(last_move(game), mover);
            self.running
                .insert(Running {
                    timing,
                    turn,
                    since,
                })
                .tell_other_tabs(true, out);
            self.is_tick_awaited = false;
        }
        match self.time_left(game, mover, out.now) {
            Some(0) => events.push(ClockEvent::OutOfTime(mover)),
            Some(left) => self.await_tick(left, out),
            None => {}
        }
        events
    }

    pub fn hear(
        &mut self,
        news: ClockNews,
        id: &DocumentId,
        game: &Game<impl Rules>,
        now: f64,
    ) -> Option<ClockEvent> {
        if news.is_running {
            return (news.timing.document == *id).then_some(ClockEvent::TakenOver);
        }
        let player = Player::new(news.timing.player)?;
        if news.timing != Timing::of(id, game, player) {
            self.stopped_elsewhere = Some(news);
            return None;
        }
        if news.spent <= self.thinking_time(game, player, now) {
            return None;
        }
        if let Some(running) = self
            .running
            .as_mut()
            .filter(|running| running.timing == news.timing)
        {
            running.since = now - news.spent as f64;
        }
        Some(ClockEvent::Spent(
            TimedTurn::new(last_move(game), player),
            news.spent,
        ))
    }

    /// Sets a timer for when the clock next shows another second.
    fn await_tick(&mut self, left: u64, out: &mut Outbox) {
        if !self.is_tick_awaited {
            self.is_tick_awaited = true;
            self.ticks += 1;
            let wait = (left - 1) % TICK_MS + 1;
            out.set_timer(wait as u32, Timer::ClockTick(self.ticks));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::Hex;
    use crate::play::{Move, Terms};

    #[test]
    fn it_reports_a_pause_and_then_the_end_of_the_time() {
        let terms = Terms::new(false, Some(TimeControl::minutes(1, 0)));
        let mut game = Game::new(Hex::new(5, false).unwrap(), terms);
        game.play(Move::Stone(0, 0)).unwrap();
        let (id, mover) = (DocumentId("a".into()), game.turn());
        let mut out = Outbox::new(1);
        let mut stopwatch = Stopwatch::default();
        assert_eq!(stopwatch.follow(&id, &game, Some(mover), &mut out), []);

        out.now = 20_000.0;
        let turn = TimedTurn::new(StepId(1), mover);
        assert_eq!(
            stopwatch.follow(&id, &game, None, &mut out),
            [ClockEvent::Spent(turn, 20_000)]
        );
        game.terms.clock.as_mut().unwrap().pause(turn, 20_000);

        out.now = 500_000.0;
        assert_eq!(stopwatch.follow(&id, &game, Some(mover), &mut out), []);
        out.now += 40_000.0;
        assert_eq!(
            stopwatch.follow(&id, &game, Some(mover), &mut out),
            [ClockEvent::OutOfTime(mover)]
        );
    }
}
