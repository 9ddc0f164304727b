//! Making a script's numbers small. Players and coordinates keep their order, and cells that were
//! neighbours stay so.

use std::collections::{BTreeMap, BTreeSet};

use super::trial::Line;
use crate::script::Verb;

#[derive(Clone, Copy)]
pub(super) enum Axis {
    X,
    Y,
}

/// The numbers of a `c` command, in their order.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    Size,
    Players,
    WinLength,
}

/// Which of a command's numbers is a player.
fn player_position(verb: Verb) -> Option<usize> {
    match verb {
        Verb::Insert | Verb::List | Verb::Good | Verb::Bad | Verb::Won => Some(0),
        _ => None,
    }
}

impl Axis {
    /// Which of a command's numbers is a coordinate on this axis.
    fn position(self, verb: Verb) -> Option<usize> {
        match verb {
            Verb::Insert => Some(1 + self as usize),
            Verb::Erase | Verb::BlockGood => Some(self as usize),
            _ => None,
        }
    }
}

impl Rule {
    /// Which of a command's numbers is this rule.
    fn position(self, verb: Verb) -> Option<usize> {
        (verb == Verb::Create).then_some(self as usize)
    }
}

/// The numbers of one kind in a script. `position` tells where each verb has such a number.
fn numbers(lines: &[Line], position: impl Fn(Verb) -> Option<usize>) -> BTreeSet<u64> {
    let mut numbers = BTreeSet::new();
    for Line { command, .. } in lines {
        if let Some(position) = position(command.verb) {
            numbers.insert(command.numbers[position]);
        }
    }
    numbers
}

fn change_numbers(
    lines: &mut [Line],
    position: impl Fn(Verb) -> Option<usize>,
    change: impl Fn(u64) -> u64,
) {
    for Line { command, .. } in lines {
        if let Some(position) = position(command.verb) {
            command.numbers[position] = change(command.numbers[position]);
        }
    }
}

/// The highest player that a script names, or 0.
pub(super) fn last_player(lines: &[Line]) -> u64 {
    numbers(lines, player_position).pop_last().unwrap_or(0)
}

/// Numbers the players from 1, in their order.
pub(super) fn renumber_players(lines: &mut [Line]) {
    let players = numbers(lines, player_position);
    let rank = |player| players.range(..=player).count() as u64;
    change_numbers(lines, player_position, rank);
}

/// The highest value that any board of a script has for a rule, or 0.
fn highest(lines: &[Line], rule: Rule) -> u64 {
    let mut values = numbers(lines, |verb| rule.position(verb));
    values.pop_last().unwrap_or(0)
}

/// Lowers a rule to `limit`, on every board where it is higher.
pub(super) fn limit_rule(lines: &mut [Line], rule: Rule, limit: u64) {
    change_numbers(lines, |verb| rule.position(verb), |value| value.min(limit));
}

/// Moves the cells along one axis until they are at most `gap` from their neighbours and the near
/// edge.
pub(super) fn close_gaps_along(lines: &mut [Line], axis: Axis, gap: u64) {
    Compression::new(lines, axis, gap).apply(lines, 0);
}

/// Closes the gaps along both axes. It also brings the far edge in, so that a cell that touched it
/// still does.
pub(super) fn close_gaps(lines: &mut [Line], gap: u64) {
    let old_size = highest(lines, Rule::Size);
    let columns = Compression::new(lines, Axis::X, gap);
    let rows = Compression::new(lines, Axis::Y, gap);
    let room_to_win = highest(lines, Rule::WinLength).min(old_size);
    let size = room_to_win
        .max(columns.size_needed(old_size))
        .max(rows.size_needed(old_size));
    limit_rule(lines, Rule::Size, size);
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
    axis: Axis,
    gap: u64,
    new_by_old: BTreeMap<u64, u64>,
}

impl Compression {
    fn new(lines: &[Line], axis: Axis, gap: u64) -> Self {
        let mut new_by_old = BTreeMap::<u64, u64>::new();
        for old in numbers(lines, |verb| axis.position(verb)) {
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
        change_numbers(lines, |verb| self.axis.position(verb), moved);
    }
}
