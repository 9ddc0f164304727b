//! Making a script that a solution fails on as short and as plain as it can be.
//!
//! Each try is a run of the solution, so the likeliest cuts come first.

use std::collections::{BTreeSet, HashSet};

use super::Trial;
use super::trial::{Line, Spelling};
use crate::script::Verb;

/// Three free cells are as good as a million: no row or block reaches across two.
const WIDEST_GAP: u64 = 4;

/// Shrinks `trial` for as long as `fails` holds. `answer` is the line of the output where it went wrong, if that is known.
///
/// The result is valid, and rests no more on what the exam leaves open than `trial` does.
pub fn shrink(trial: Trial, answer: Option<usize>, fails: &mut dyn FnMut(&Trial) -> bool) -> Trial {
    let mut shrinker = Shrinker {
        best: trial,
        tried: HashSet::new(),
        fails,
    };
    if let Some((culprit, _)) = answer.and_then(|answer| shrinker.best.source_of(answer)) {
        shrinker.keep_only(|index, _| index <= culprit);
    }
    loop {
        let before = shrinker.best.clone();
        shrinker.cut_by_kind();
        shrinker.cut_stretches();
        shrinker.simplify();
        if shrinker.best == before {
            return shrinker.best;
        }
    }
}

struct Shrinker<'a> {
    best: Trial,
    tried: HashSet<String>,
    fails: &'a mut dyn FnMut(&Trial) -> bool,
}

/// Which of a command's numbers is an x (axis 0) or a y (axis 1).
fn coordinate(line: &mut Line, axis: usize) -> Option<&mut u64> {
    match line.command.verb {
        Verb::Insert => Some(&mut line.command.numbers[1 + axis]),
        Verb::Erase | Verb::BlockGood => Some(&mut line.command.numbers[axis]),
        _ => None,
    }
}

fn player(line: &mut Line) -> Option<&mut u64> {
    let names_one = matches!(
        line.command.verb,
        Verb::Insert | Verb::List | Verb::Good | Verb::Bad | Verb::Won
    );
    names_one.then_some(&mut line.command.numbers[0])
}

fn is_question(line: &Line) -> bool {
    !matches!(
        line.command.verb,
        Verb::Create | Verb::Insert | Verb::Erase | Verb::Finish
    )
}

impl Shrinker<'_> {
    /// Makes a change to the best script, and keeps it if the solution still fails.
    fn attempt(&mut self, change: impl FnOnce(&mut Vec<Line>)) -> bool {
        let mut candidate = self.best.clone();
        change(&mut candidate.0);
        let allowed = self.best.liberties();
        if candidate.liberties() > allowed {
            // Cutting a stone often leaves a `t` on its free cell.
            let mut idle = Vec::new();
            candidate.replay(|index, _, printed| {
                idle.push(printed == 0 && is_question(&candidate.0[index]))
            });
            candidate = candidate
                .0
                .into_iter()
                .zip(idle)
                .filter(|(_, idle)| !idle)
                .map(|(line, _)| line)
                .collect();
        }
        let worth_a_run = candidate != self.best
            && candidate
                .liberties()
                .is_some_and(|taken| Some(taken) <= allowed);
        let kept =
            worth_a_run && self.tried.insert(candidate.to_string()) && (self.fails)(&candidate);
        if kept {
            self.best = candidate;
        }
        kept
    }

    /// Tries to cut every line but the `f` and those that are wanted.
    fn keep_only(&mut self, wanted: impl Fn(usize, &Line) -> bool) -> bool {
        self.attempt(|lines| {
            let mut indices = 0..;
            lines.retain(|line| {
                indices.next().is_some_and(|index| wanted(index, line))
                    || line.command.verb == Verb::Finish
            });
        })
    }

    fn last(&self, wanted: impl Fn(&Line) -> bool) -> usize {
        self.best.0.iter().rposition(wanted).unwrap_or(0)
    }

    fn cut_by_kind(&mut self) {
        let question = self.last(is_question);
        self.keep_only(|index, line| index == question || !is_question(line));
        let board = self.last(|line| line.command.verb == Verb::Create);
        self.keep_only(|index, _| index >= board);
        // A stone and its erasure can go only together.
        let cells: BTreeSet<_> = self
            .best
            .0
            .iter()
            .filter_map(|line| line.command.cell())
            .collect();
        let erased = |line: &&Line| line.command.verb == Verb::Erase;
        let erased: BTreeSet<_> = self
            .best
            .0
            .iter()
            .filter(erased)
            .filter_map(|line| line.command.cell())
            .collect();
        for cell in erased.into_iter().filter(|_| cells.len() < 20) {
            self.keep_only(|_, line| line.command.cell() != Some(cell));
        }
    }

    /// Tries to cut halves, then quarters, and so on down to single lines.
    fn cut_stretches(&mut self) {
        let mut length = self.best.0.len();
        while length > 1 {
            length = length.div_ceil(2);
            let mut end = self.best.0.len();
            while end > 0 {
                let start = end.saturating_sub(length);
                // Whatever follows must still have its board.
                let first = self
                    .best
                    .0
                    .get(end)
                    .is_some_and(|line| line.command.verb != Verb::Create)
                    && start == 0;
                self.keep_only(|index, _| !(start + usize::from(first)..end).contains(&index));
                end = start.min(self.best.0.len());
            }
        }
    }

    fn set_rule(&mut self, which: usize, value: u64) -> bool {
        self.attempt(|lines| {
            for line in lines
                .iter_mut()
                .filter(|line| line.command.verb == Verb::Create)
            {
                line.command.numbers[which] = line.command.numbers[which].min(value);
            }
        })
    }

    fn simplify(&mut self) {
        if !self.attempt(|lines| {
            lines
                .iter_mut()
                .for_each(|line| line.spelling = Spelling::Plain)
        }) {
            for index in 0..self.best.0.len() {
                self.attempt(|lines| lines[index].spelling = Spelling::Plain);
            }
        }
        self.attempt(|lines| renumber_players(lines));
        let most = self
            .best
            .0
            .clone()
            .iter_mut()
            .filter_map(|line| player(line).copied())
            .max()
            .unwrap_or(0);
        _ = self.set_rule(1, most.max(2)) || self.set_rule(1, most.saturating_add(1));
        self.set_rule(2, 3);
        _ = [2, WIDEST_GAP]
            .into_iter()
            .any(|gap| self.attempt(|lines| close_gaps(lines, gap, [true, true])));
        for axes in [[true, false], [false, true]] {
            self.attempt(|lines| close_gaps(lines, WIDEST_GAP, axes));
        }
    }
}

/// Numbers the players from 1, in their order.
fn renumber_players(lines: &mut [Line]) {
    let numbers: BTreeSet<u64> = lines
        .iter_mut()
        .filter_map(|line| player(line).copied())
        .collect();
    for number in lines.iter_mut().filter_map(player) {
        *number = numbers.range(..=*number).count() as u64;
    }
}

/// Moves the cells along some axes until they are at most `gap` from their neighbours and the near edge.
/// Along both, it also brings the far edge in, so that a cell that touched it still does.
fn close_gaps(lines: &mut [Line], gap: u64, axes: [bool; 2]) {
    let mut moved = [Vec::new(), Vec::new()];
    for axis in [0, 1] {
        let places: BTreeSet<u64> = lines
            .iter_mut()
            .filter_map(|line| coordinate(line, axis).copied())
            .collect();
        for old in places {
            let (from, to, widest) = moved[axis]
                .last()
                .map_or((0, 0, gap - 1), |&(from, to)| (from, to, gap));
            moved[axis].push((
                old,
                if axes[axis] {
                    to + (old - from).min(widest)
                } else {
                    old
                },
            ));
        }
    }
    let mut slides = [0; 2];
    if axes == [true, true] {
        let creations = || {
            lines
                .iter()
                .filter(|line| line.command.verb == Verb::Create)
                .map(|line| line.command.numbers)
        };
        let old_size = creations().map(|[n, ..]| n).max().unwrap_or(0);
        let needs = moved.each_ref().map(|moved| {
            moved
                .last()
                .map_or(0, |&(old, new)| new + (old_size - old).min(gap))
        });
        let size = creations()
            .map(|[.., h]| h.min(old_size))
            .chain(needs)
            .max()
            .unwrap_or(old_size);
        for axis in [0, 1] {
            let at_far_edge = moved[axis]
                .last()
                .is_some_and(|&(old, _)| old_size - old < gap);
            slides[axis] = if at_far_edge { size - needs[axis] } else { 0 };
        }
        for line in lines
            .iter_mut()
            .filter(|line| line.command.verb == Verb::Create)
        {
            line.command.numbers[0] = line.command.numbers[0].min(size);
        }
    }
    for line in lines {
        for axis in [0, 1] {
            if let Some(place) = coordinate(line, axis)
                && let Ok(index) = moved[axis].binary_search_by_key(place, |&(old, _)| old)
            {
                *place = moved[axis][index].1 + slides[axis];
            }
        }
    }
}
