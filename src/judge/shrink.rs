//! Making a script that a solution fails on as short and as plain as it can be.
//!
//! Each try is a run of the solution, so the likeliest cuts come first.

use std::collections::{BTreeSet, HashSet};
use std::time::Instant;

use super::Trial;
use super::renumber::{
    Meaning, close_gaps, close_gaps_along, highest, limit_rule, renumber_players,
};
use super::trial::{Line, Spelling};
use crate::script::Verb;

/// Three free cells are as good as a million: no row or block reaches across two.
const WIDEST_GAP: u64 = 4;
/// One free cell makes a smaller board, but may change the answers.
const NARROW_GAP: u64 = 2;
/// Cutting cell by cell takes a run for each, so it waits until a script has fewer than this.
const FEW_CELLS: usize = 20;
/// The least that the exam allows.
const MIN_PLAYERS: u64 = 2;
const MIN_WIN_LENGTH: u64 = 3;

/// Shrinks `trial` for as long as `fails` holds, until the deadline. `blamed` is the index of the
/// line where it went wrong, if that is known.
///
/// The result is valid, and rests no more on what the exam leaves open than `trial` does.
pub fn shrink(
    trial: Trial,
    blamed: Option<usize>,
    deadline: Instant,
    fails: &mut dyn FnMut(&Trial) -> bool,
) -> Trial {
    let mut shrinker = Shrinker {
        best: trial,
        tried: HashSet::new(),
        deadline,
        fails,
    };
    if let Some(blamed) = blamed {
        shrinker.try_keeping(|index, _| index <= blamed);
    }
    loop {
        let before = shrinker.best.clone();
        shrinker.cut_earlier_queries();
        shrinker.cut_earlier_boards();
        shrinker.cut_erased_cells();
        shrinker.cut_stretches();
        shrinker.simplify_spelling();
        shrinker.simplify_rules();
        shrinker.simplify_cells();
        if shrinker.best == before {
            return shrinker.best;
        }
    }
}

fn is_query(line: &Line) -> bool {
    !matches!(
        line.command.verb,
        Verb::Create | Verb::Insert | Verb::Erase | Verb::Finish
    )
}

pub(super) fn is_create(line: &Line) -> bool {
    line.command.verb == Verb::Create
}

/// The script without the queries that print nothing, if it is valid.
fn without_silent_queries(trial: &Trial) -> Option<Trial> {
    let mut lines = Vec::new();
    trial.replay(|index, _, printed| {
        let line = trial.lines[index];
        if printed > 0 || !is_query(&line) {
            lines.push(line);
        }
    })?;
    Some(Trial { lines })
}

/// The candidate, if it is valid and has at most `allowed` unspecified lines, or can be given so
/// few.
fn within_allowance(candidate: Trial, allowed: usize) -> Option<Trial> {
    if candidate.unspecified_lines()? <= allowed {
        return Some(candidate);
    }
    // Cutting a stone often leaves a `t` on its free cell.
    let repaired = without_silent_queries(&candidate)?;
    (repaired.unspecified_lines()? <= allowed).then_some(repaired)
}

struct Shrinker<'a> {
    best: Trial,
    /// The scripts that the solution has been run on.
    tried: HashSet<String>,
    deadline: Instant,
    fails: &'a mut dyn FnMut(&Trial) -> bool,
}

impl Shrinker<'_> {
    fn is_out_of_time(&self) -> bool {
        Instant::now() > self.deadline
    }

    /// Makes a change to the best script, and keeps it if the solution still fails. It returns
    /// whether it kept it.
    fn try_change(&mut self, change: impl FnOnce(&mut Vec<Line>)) -> bool {
        if self.is_out_of_time() {
            return false;
        }
        let Some(allowed) = self.best.unspecified_lines() else {
            return false;
        };
        let mut candidate = self.best.clone();
        change(&mut candidate.lines);
        let Some(candidate) = within_allowance(candidate, allowed) else {
            return false;
        };
        let is_new = candidate != self.best && self.tried.insert(candidate.to_string());
        if !is_new || !(self.fails)(&candidate) {
            return false;
        }
        self.best = candidate;
        true
    }

    /// Tries to cut every line but the `f` and those that are wanted.
    fn try_keeping(&mut self, is_wanted: impl Fn(usize, &Line) -> bool) {
        if self.is_out_of_time() {
            return;
        }
        let mut kept = Vec::new();
        for (index, line) in self.best.lines.iter().enumerate() {
            if is_wanted(index, line) || line.command.verb == Verb::Finish {
                kept.push(*line);
            }
        }
        self.try_change(|lines| *lines = kept);
    }

    fn cut_earlier_queries(&mut self) {
        let last_query = self.best.lines.iter().rposition(is_query);
        self.try_keeping(|index, line| Some(index) == last_query || !is_query(line));
    }

    fn cut_earlier_boards(&mut self) {
        let last_create = self.best.lines.iter().rposition(is_create).unwrap_or(0);
        self.try_keeping(|index, _| index >= last_create);
    }

    /// A stone and its erasure can go only together.
    fn cut_erased_cells(&mut self) {
        let mut cells = BTreeSet::new();
        let mut erased = BTreeSet::new();
        for Line { command, .. } in &self.best.lines {
            if let Some(cell) = command.cell() {
                cells.insert(cell);
                if command.verb == Verb::Erase {
                    erased.insert(cell);
                }
            }
        }
        if cells.len() < FEW_CELLS {
            for cell in erased {
                self.try_keeping(|_, line| line.command.cell() != Some(cell));
            }
        }
    }

    /// Tries to cut halves, then quarters, and so on down to single lines.
    fn cut_stretches(&mut self) {
        let mut length = self.best.lines.len();
        while length > 1 {
            length = length.div_ceil(2);
            let mut end = self.best.lines.len();
            while end > 0 {
                let start = end.saturating_sub(length);
                // Whatever follows must still have its board.
                let following = self.best.lines.get(end);
                let needs_first_line = following.is_some_and(|line| !is_create(line));
                let first_cut = if needs_first_line {
                    start.max(1)
                } else {
                    start
                };
                self.try_keeping(|index, _| !(first_cut..end).contains(&index));
                end = start.min(self.best.lines.len());
            }
        }
    }

    /// Tries to spell all the lines plainly, or else each in turn.
    fn simplify_spelling(&mut self) {
        let all_are_plain = self.try_change(|lines| {
            for line in lines {
                line.spelling = Spelling::Plain;
            }
        });
        if !all_are_plain {
            for index in 0..self.best.lines.len() {
                self.try_change(|lines| lines[index].spelling = Spelling::Plain);
            }
        }
    }

    fn try_limit(&mut self, rule: Meaning, limit: u64) -> bool {
        self.try_change(|lines| limit_rule(lines, rule, limit))
    }

    fn simplify_rules(&mut self) {
        self.try_change(|lines| renumber_players(lines));
        let last = highest(&self.best.lines, Meaning::Player);
        if !self.try_limit(Meaning::PlayerCount, last.max(MIN_PLAYERS)) {
            self.try_limit(Meaning::PlayerCount, last.saturating_add(1));
        }
        self.try_limit(Meaning::WinLength, MIN_WIN_LENGTH);
    }

    fn simplify_cells(&mut self) {
        if !self.try_change(|lines| close_gaps(lines, NARROW_GAP)) {
            self.try_change(|lines| close_gaps(lines, WIDEST_GAP));
        }
        for axis in [Meaning::X, Meaning::Y] {
            self.try_change(|lines| close_gaps_along(lines, axis, WIDEST_GAP));
        }
    }
}
