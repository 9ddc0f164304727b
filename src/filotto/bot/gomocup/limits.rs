//! The time, the memory and the search that a Gomocup manager allows, and how much of them one
//! move may use.

use std::time::Duration;

use crate::filotto::bot::search::TABLE_BYTES_PER_NODE;

/// What the program needs besides its transposition table.
const BASE_MEMORY: usize = 6 << 20;
const MAX_TABLE_BYTES: usize = 64 << 20;
/// A table that is larger than this for the time would only miss the cache.
const TABLE_BYTES_PER_SECOND: f64 = 80e6;

const DEFAULT_TURN_TIME: Duration = Duration::from_secs(1);
/// A match's time is shared out as if this many moves were still to come.
const MOVES_AHEAD: u32 = 12;
/// This time, and one part in `RESERVE_DIVISOR` of a move's, are kept for the pipes and for a
/// machine that is busy with something else.
const RESERVE: Duration = Duration::from_millis(12);
const RESERVE_DIVISOR: u32 = 25;

#[derive(Default)]
pub struct Limits {
    pub turn_time: Duration,
    /// `None` if the match has no limit.
    pub match_time: Option<Duration>,
    pub time_left: Option<Duration>,
    pub most_memory: Option<usize>,
    pub most_depth: Option<u32>,
    pub managers_nodes: Option<u64>,
    /// From the command line.
    own_nodes: Option<u64>,
}

impl Limits {
    pub fn new(own_nodes: Option<u64>) -> Self {
        Self {
            turn_time: DEFAULT_TURN_TIME,
            own_nodes,
            ..Self::default()
        }
    }

    pub fn restart_clock(&mut self) {
        self.time_left = self.match_time;
    }

    pub fn spend(&mut self, time: Duration) {
        if let Some(left) = &mut self.time_left {
            *left = left.saturating_sub(time);
        }
    }

    pub fn time_for_a_move(&self) -> Duration {
        let allowed = match self.time_left {
            Some(left) => self.turn_time.min(left / MOVES_AHEAD),
            None => self.turn_time,
        };
        allowed.saturating_sub(RESERVE + allowed / RESERVE_DIVISOR)
    }

    pub fn most_nodes(&self) -> Option<u64> {
        self.managers_nodes.into_iter().chain(self.own_nodes).min()
    }

    /// The size of the transposition table for the next move.
    pub fn table_bytes(&self) -> usize {
        let allowed = match self.most_memory {
            Some(most) => most.saturating_sub(BASE_MEMORY).min(MAX_TABLE_BYTES),
            None => MAX_TABLE_BYTES,
        };
        let useful = match self.most_nodes() {
            Some(nodes) => nodes.saturating_mul(TABLE_BYTES_PER_NODE),
            None => (self.time_for_a_move().as_secs_f64() * TABLE_BYTES_PER_SECOND) as u64,
        };
        useful.min(allowed as u64) as usize
    }
}
