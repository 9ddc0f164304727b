//! Names the idea of a solution.

use super::prover::Prover;
use super::{SOLVER, Square};
use crate::puzzle::Theme;

/// So many threats to win at once, before the last move, are a series.
const SERIES: usize = 3;

/// The line is everyone's moves, from the puzzle's position to the solver's win.
pub fn of_win(prover: &mut Prover, line: &[Square]) -> Theme {
    let seats = prover.seats;
    let attacks = Vec::from_iter((0..line.len().saturating_sub(1)).step_by(seats));
    let Some(&last_attack) = attacks.last() else {
        return Theme::LastStone;
    };
    if seats > 2 {
        return Theme::Outnumber;
    }
    if prover.after_all(&line[..=last_attack], SOLVER, leaves_only_fouls) {
        return Theme::Foul;
    }
    let threatens_to_win = |&index: &usize| {
        prover.after_all(&line[..=index], SOLVER, |prover| {
            !prover.wins_of(SOLVER).is_empty()
        })
    };
    if attacks.len() >= SERIES && attacks.iter().all(threatens_to_win) {
        return prover
            .field
            .series(&Vec::from_iter(attacks.iter().map(|&index| line[index])));
    }
    let double_threat = |&index: &usize| {
        prover.after_all(&line[..index], SOLVER, |prover| {
            prover.field.double_threat(line[index])
        })
    };
    attacks
        .iter()
        .find_map(double_threat)
        .unwrap_or(Theme::SeriesOfThreats)
}

/// Whether the solver has one way to win, and its block is a foul.
fn leaves_only_fouls(prover: &mut Prover) -> bool {
    match prover.wins_of(SOLVER)[..] {
        [block] => prover.field.is_foul(block, SOLVER + 1),
        _ => false,
    }
}
