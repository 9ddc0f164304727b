//! A player's clock as GTP sets it: a main time, and then periods for so many stones each, which is
//! known as Canadian byo-yomi.

use std::time::Duration;

/// This time, and one part in `RESERVE_DIVISOR` of a move's, are kept for the pipes and for the
/// analysis that is under way when the time is up.
const RESERVE: Duration = Duration::from_millis(20);
const RESERVE_DIVISOR: u32 = 10;

/// Some time, for so many stones. In the main time there is no number of stones, and it is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Period {
    pub time: Duration,
    pub stones: u32,
}

impl Period {
    fn time_for_each_stone(self) -> Duration {
        self.time.checked_div(self.stones).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub left: Period,
    byo_yomi: Period,
}

impl Clock {
    /// `None` for a period that has time but no stones, which is how GTP says that there is no limit.
    pub fn new(main_time: Duration, byo_yomi: Period) -> Option<Self> {
        let is_unlimited = byo_yomi.stones == 0 && !byo_yomi.time.is_zero();
        let left = Period {
            time: main_time,
            stones: 0,
        };
        (!is_unlimited).then_some(Self { left, byo_yomi })
    }

    /// The main time is shared out among `moves_planned`.
    pub fn time_for_a_move(self, moves_planned: u32) -> Duration {
        let allowed = if self.left.stones > 0 {
            self.left.time_for_each_stone()
        } else {
            self.left.time / moves_planned + self.byo_yomi.time_for_each_stone()
        };
        allowed.saturating_sub(RESERVE + allowed / RESERVE_DIVISOR)
    }

    /// Counts one move that has taken this long.
    pub fn spend(&mut self, mut time: Duration) {
        if self.left.stones == 0 && time > self.left.time {
            time -= self.left.time;
            self.left = self.byo_yomi;
        }
        self.left.time = self.left.time.saturating_sub(time);
        match self.left.stones {
            0 => {}
            1 => self.left = self.byo_yomi,
            _ => self.left.stones -= 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn period(seconds: u64, stones: u32) -> Period {
        let time = Duration::from_secs(seconds);
        Period { time, stones }
    }

    #[test]
    fn the_main_time_runs_into_periods_which_start_afresh() {
        let mut clock = Clock::new(Duration::from_secs(10), period(6, 2)).unwrap();
        for (seconds, left) in [(7, period(3, 0)), (4, period(5, 1)), (2, period(6, 2))] {
            clock.spend(Duration::from_secs(seconds));
            assert_eq!(clock.left, left);
        }
        assert_eq!(Clock::new(Duration::ZERO, period(1, 0)), None);
    }

    #[test]
    fn a_player_who_takes_what_it_is_allowed_never_runs_out() {
        for (main_time, byo_yomi) in [(60, period(0, 0)), (5, period(3, 4)), (0, period(1, 1))] {
            let mut clock = Clock::new(Duration::from_secs(main_time), byo_yomi).unwrap();
            for _ in 0..200 {
                let time = clock.time_for_a_move(4);
                let has_periods_to_come = clock.left.stones == 0 && byo_yomi.stones > 0;
                assert!(time < clock.left.time || has_periods_to_come, "{clock:?}");
                clock.spend(time);
            }
        }
    }
}
