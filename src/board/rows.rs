//! Rows and wins, kept up to date at each edit.
//!
//! A short run is measured on the bitboards when it is needed. A run of `LONG` stones or more is
//! also an interval in an ordered map, so joining or splitting one never walks along it.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::bits::{DOWN_RIGHT, RIGHT, Side, UP, UP_RIGHT, offset, opposite};
use super::probe::{LONG, Probe, Reach};
use super::{Cell, Player, Row};

/// A shorter run is not a row.
const SHORTEST_ROW: u64 = 3;

/// The four directions of a row, each pointing to the end that sorts last.
pub(super) const AXES: [Side; 4] = [UP, DOWN_RIGHT, RIGHT, UP_RIGHT];

/// What has happened to a stone.
#[derive(Clone, Copy)]
pub(super) enum Edit {
    Placed,
    Erased,
}

/// A cell's place along one axis. The diagonals' numbers wrap around `u64`; two that come to share
/// a number cover different columns, so their intervals cannot be confused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    axis: u8,
    line: u64,
    along: u64,
}

impl Position {
    fn of(Cell { x, y }: Cell, axis: Side) -> Self {
        let (line, along) = match offset(axis) {
            (0, _) => (x, y),
            (_, 0) => (y, x),
            (_, 1) => (x.wrapping_sub(y), x),
            _ => (x.wrapping_add(y), x),
        };
        Self {
            axis: axis as u8,
            line,
            along,
        }
    }

    /// Another place on the same line.
    fn moved_to(self, along: u64) -> Self {
        Self { along, ..self }
    }
}

/// Consecutive stones of one player. There may be none.
struct Run {
    start: Position,
    length: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Rows {
    win_length: u64,
    /// The start of each long run, and its last `along`.
    long_runs: BTreeMap<Position, u64>,
    /// How many winning rows each winner has.
    wins: HashMap<Player, u64>,
}

impl Rows {
    pub fn new(win_length: u64) -> Self {
        Self {
            win_length,
            long_runs: BTreeMap::new(),
            wins: HashMap::default(),
        }
    }

    #[inline]
    pub fn has_won(&self, player: Player) -> bool {
        self.wins.contains_key(&player)
    }

    pub fn winners(&self) -> impl ExactSizeIterator<Item = Player> {
        self.wins.keys().copied()
    }

    /// Accounts for the probe's cell having gained or lost its player's stone.
    #[inline(always)]
    pub fn edit(&mut self, mut probe: Probe, edit: Edit) {
        if probe.is_isolated() {
            return;
        }
        // Spelled out so that each direction's stride is a constant.
        self.edit_along(AXES[0], &mut probe, edit);
        self.edit_along(AXES[1], &mut probe, edit);
        self.edit_along(AXES[2], &mut probe, edit);
        self.edit_along(AXES[3], &mut probe, edit);
    }

    #[inline(always)]
    fn edit_along(&mut self, axis: Side, probe: &mut Probe, edit: Edit) {
        let reach = probe.reach(axis);
        if reach.length() >= self.win_length.min(LONG) {
            self.join_or_split(probe.player, Position::of(probe.cell, axis), reach, edit);
        }
    }

    #[inline(never)]
    fn join_or_split(&mut self, player: Player, at: Position, reach: Reach, edit: Edit) {
        let reach = self.exact(at, reach);
        let start = at.moved_to(at.along - reach.before);
        let whole = [Run {
            start,
            length: reach.length(),
        }];
        let halves = [
            Run {
                start,
                length: reach.before,
            },
            Run {
                start: at.moved_to(at.along + 1),
                length: reach.after,
            },
        ];
        match edit {
            Edit::Placed => self.replace_runs(player, &halves, &whole),
            Edit::Erased => self.replace_runs(player, &whole, &halves),
        }
    }

    #[inline(always)]
    fn replace_runs(&mut self, player: Player, old: &[Run], new: &[Run]) {
        for run in old {
            if run.length >= LONG {
                self.long_runs.remove(&run.start);
            }
        }
        for run in new {
            if run.length >= LONG {
                let last = run.start.along + (run.length - 1);
                self.long_runs.insert(run.start, last);
            }
        }
        let lost = self.count_winning(old);
        let gained = self.count_winning(new);
        if lost != gained {
            let wins = self.wins.entry(player).or_default();
            *wins = *wins + gained - lost;
            if *wins == 0 {
                self.wins.remove(&player);
            }
        }
    }

    fn count_winning(&self, runs: &[Run]) -> u64 {
        let winning = runs.iter().filter(|run| run.length >= self.win_length);
        winning.count() as u64
    }

    /// Replaces the counts that a probe gave up on with the true ones.
    fn exact(&self, at: Position, mut reach: Reach) -> Reach {
        let run_over = |along| self.long_runs.range(..=at.moved_to(along)).next_back();
        if reach.before >= LONG
            && let Some((start, _)) = run_over(at.along - 1)
        {
            reach.before = at.along - start.along;
        }
        if reach.after >= LONG
            && let Some((_, last)) = run_over(at.along + 1)
        {
            reach.after = last - at.along;
        }
        reach
    }

    /// The row along `axis` that holds the probe's cell, or would with its player's stone there.
    pub fn through(&self, probe: &mut Probe, axis: Side) -> Option<Row> {
        let reach = self.exact(Position::of(probe.cell, axis), probe.reach(axis));
        (reach.length() >= SHORTEST_ROW).then(|| Row {
            player: probe.player,
            first: probe.cell.step(offset(opposite(axis)), reach.before),
            last: probe.cell.step(offset(axis), reach.after),
        })
    }
}
