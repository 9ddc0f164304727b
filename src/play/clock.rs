//! A chess clock with an increment, for any number of players.

use serde::{Deserialize, Serialize};

use crate::Player;
use crate::play::history::{Selection, StepId};

const MS_PER_SECOND: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    /// What each player starts with.
    pub seconds: u32,
    /// The seconds that a player gains with each move.
    #[serde(default)]
    pub increment: u32,
}

impl TimeControl {
    pub const fn minutes(minutes: u32, increment: u32) -> Self {
        Self {
            seconds: 60 * minutes,
            increment,
        }
    }

    /// The milliseconds that a player has after so many moves, which took so long in all.
    pub fn left_after(self, moves: u64, spent: u64) -> u64 {
        let gained = u64::from(self.increment).saturating_mul(moves);
        let seconds = gained.saturating_add(self.seconds.into());
        seconds.saturating_mul(MS_PER_SECOND).saturating_sub(spent)
    }
}

/// A player's turn after some move. Edits, and giving the turn away and back, start no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimedTurn {
    step: StepId,
    player: u64,
}

impl TimedTurn {
    pub fn new(step: StepId, player: Player) -> Self {
        let player = player.number();
        Self { step, player }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct PausedTurn {
    turn: TimedTurn,
    spent: u64,
}

/// It keeps what each move took, not what is left, so that it holds on every branch of a history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub control: TimeControl,
    /// The milliseconds that each step took, by its number.
    #[serde(default)]
    spent: Vec<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    paused: Vec<PausedTurn>,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        Self {
            control,
            spent: Vec::new(),
            paused: Vec::new(),
        }
    }

    /// Notes the milliseconds of a turn that has not ended. Those after other moves are forgotten.
    pub fn pause(&mut self, turn: TimedTurn, spent: u64) {
        self.paused
            .retain(|paused| paused.turn.step == turn.step && paused.turn != turn);
        self.paused.push(PausedTurn { turn, spent });
    }

    pub fn spent_so_far_on(&self, turn: TimedTurn) -> u64 {
        let paused = self.paused.iter().find(|paused| paused.turn == turn);
        paused.map_or(0, |paused| paused.spent)
    }

    /// Leaves it the times of a copy's steps, by their numbers there.
    pub(super) fn select(&mut self, selection: &Selection) {
        self.spent = selection
            .steps()
            .map_while(|step| self.spent.get(step.0).copied())
            .collect();
        self.paused.retain_mut(|paused| {
            let in_copy = selection.id_in_copy(paused.turn.step);
            paused.turn.step = in_copy.unwrap_or_default();
            in_copy.is_some()
        });
    }

    pub(super) fn charge(&mut self, step: StepId, milliseconds: u64) {
        if self.spent.len() <= step.0 {
            self.spent.resize(step.0 + 1, 0);
        }
        self.spent[step.0] = milliseconds;
        self.paused.clear();
    }

    /// The milliseconds that a player has after these moves of theirs.
    pub(super) fn left_after(&self, moves: impl Iterator<Item = StepId>) -> u64 {
        let mut count = 0;
        let mut spent: u64 = 0;
        for step in moves {
            count += 1;
            spent = spent.saturating_add(self.spent.get(step.0).copied().unwrap_or(0));
        }
        self.control.left_after(count, spent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_move_costs_its_time_and_gains_the_increment() {
        let mut clock = Clock::new(TimeControl::minutes(1, 2));
        clock.charge(StepId(3), 10_500);
        clock.charge(StepId(4), u64::MAX);
        let left_after = |steps: &[usize]| clock.left_after(steps.iter().copied().map(StepId));
        assert_eq!(left_after(&[]), 60_000);
        assert_eq!(left_after(&[3, 1]), 53_500);
        assert_eq!(left_after(&[4, 3]), 0);
    }
}
