//! Making a script's numbers small. Players and coordinates keep their order, and cells that were
//! neighbours stay so.

use std::collections::{BTreeMap, BTreeSet};

use super::trial::Line;
use crate::script::Verb;

/// What a number in a command stands for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Size,
    PlayerCount,
    WinLength,
    Player,
    X,
    Y,
}

impl Meaning {
    /// Which of a command's numbers has it.
    fn position(self, verb: Verb) -> Option<usize> {
        match (self, verb) {
            (Self::Size, Verb::Create) => Some(0),
            (Self::PlayerCount, Verb::Create) => Some(1),
            (Self::WinLength, Verb::Create) => Some(2),
            (Self::Player, Verb::Insert | Verb::List | Verb::Good | Verb::Bad | Verb::Won) => {
                Some(0)
            }
            (Self::X, Verb::Insert) => Some(1),
            (Self::Y, Verb::Insert) => Some(2),
            (Self::X, Verb::Erase | Verb::BlockGood) => Some(0),
            (Self::Y, Verb::Erase | Verb::BlockGood) => Some(1),
            _ => None,
        }
    }
}

/// The numbers of one kind in a script.
fn numbers(lines: &[Line], meaning: Meaning) -> BTreeSet<u64> {
    let mut numbers = BTreeSet::new();
    for Line { command, .. } in lines {
        if let Some(position) = meaning.position(command.verb) {
            numbers.insert(command.numbers[position]);
        }
    }
    numbers
}

fn change_numbers(lines: &mut [Line], meaning: Meaning, change: impl Fn(u64) -> u64) {
    for Line { command, .. } in lines {
        if let Some(position) = meaning.position(command.verb) {
            command.numbers[position] = change(command.numbers[position]);
        }
    }
}

/// Numbers the players from 1, in their order.
pub(super) fn renumber_players(lines: &mut [Line]) {
    let players = numbers(lines, Meaning::Player);
    let rank = |player| players.range(..=player).count() as u64;
    change_numbers(lines, Meaning::Player, rank);
}

/// The highest number of one kind in a script, or 0.
pub(super) fn highest(lines: &[Line], meaning: Meaning) -> u64 {
    numbers(lines, meaning).pop_last().unwrap_or(0)
}

/// Lowers a rule to `limit`, on every board where it is higher.
pub(super) fn limit_rule(lines: &mut [Line], rule: Meaning, limit: u64) {
    change_numbers(lines, rule, |value| value.min(limit));
}

/// Moves the cells along one axis until they are at most `gap` from their neighbours and the near
/// edge.
pub(super) fn close_gaps_along(lines: &mut [Line], axis: Meaning, gap: u64) {
    Compression::new(lines, axis, gap).apply(lines, 0);
}

/// Closes the gaps along both axes. It also brings the far edge in, so that a cell that touched it
/// still does.
pub(super) fn close_gaps(lines: &mut [Line], gap: u64) {
    let old_size = highest(lines, Meaning::Size);
    let columns = Compression::new(lines, Meaning::X, gap);
    let rows = Compression::new(lines, Meaning::Y, gap);
    let room_to_win = highest(lines, Meaning::WinLength).min(old_size);
    let size = room_to_win
        .max(columns.size_needed(old_size))
        .max(rows.size_needed(old_size));
    limit_rule(lines, Meaning::Size, size);
    for compression in [columns, rows] {
        let offset = if compression.is_near_far_edge(old_size) {
            size - compression.size_needed(old_size)
        } else {
            0
        };
        compression.apply(lines, offset);
    }
}

/// New coordinates along one axis, each at most `gap` past the one before.
struct Compression {
    axis: Meaning,
    gap: u64,
    new_by_old: BTreeMap<u64, u64>,
}

impl Compression {
    fn new(lines: &[Line], axis: Meaning, gap: u64) -> Self {
        let mut new_by_old = BTreeMap::<u64, u64>::new();
        for old in numbers(lines, axis) {
            let new = match new_by_old.last_key_value() {
                Some((last_old, last_new)) => last_new + (old - last_old).min(gap),
                // The near edge counts as a cell at -1.
                None => old.min(gap - 1),
            };
            new_by_old.insert(old, new);
        }
        Self {
            axis,
            gap,
            new_by_old,
        }
    }

    /// The size of a board whose far edge has come in as the cells have.
    fn size_needed(&self, old_size: u64) -> u64 {
        match self.new_by_old.last_key_value() {
            Some((old, new)) => new + (old_size - old).min(self.gap),
            None => 0,
        }
    }

    fn is_near_far_edge(&self, old_size: u64) -> bool {
        let last = self.new_by_old.keys().next_back();
        last.is_some_and(|old| old_size - old < self.gap)
    }

    /// Moves each cell to its new coordinate, and then on by `offset`.
    fn apply(&self, lines: &mut [Line], offset: u64) {
        let moved = |old| self.new_by_old[&old] + offset;
        change_numbers(lines, self.axis, moved);
    }
}
