//! Makes a puzzle of a mistake in someone's own game.

use super::Judge;
use crate::filotto::Variant;
use crate::filotto::bot::excerpt::Excerpt;
use crate::puzzle::{Goal, MOVES_IN_FULL, Puzzle, Setting, Verdict};
use crate::{Cell, Rect, Rules};

/// The free lines that a part of a large board keeps round its stones.
const MARGIN: u64 = 4;

/// A bot's view of a game as a puzzle whose goal is still to be found, with the played cell on that
/// puzzle's board. Of a large board it takes the part that has the stones, if that is small enough.
pub fn position_in_excerpt(excerpt: &Excerpt, played: Cell) -> Option<(Puzzle, Cell)> {
    let shape = excerpt.rules;
    let cells = excerpt.stones.iter().map(|&(cell, _)| Rect::from(cell));
    let used = cells
        .fold(Rect::from(played), Rect::union)
        .widened(MARGIN)
        .within(shape.area())?;
    let size = shape.size().min(Setting::MAX_SIZE);
    let last_origin = shape.size() - size;
    let origin = Cell::new(used.min().x.min(last_origin), used.min().y.min(last_origin));
    let shifted = |cell: Cell| Cell::new(cell.x - origin.x, cell.y - origin.y);

    let shape = Rules::new(size, shape.players(), shape.win_length()).ok()?;
    let setting = Setting::Rows(Variant::new(shape, excerpt.row_rule, false).ok()?);
    let is_plain_game =
        excerpt.complete && excerpt.participants.retired.is_empty() && excerpt.swap2.is_none();
    if !is_plain_game || !setting.is_within_limits() || !setting.has_cell(shifted(used.max())) {
        return None;
    }
    let stones = excerpt
        .stones
        .iter()
        .map(|&(cell, player)| (player, shifted(cell)));
    Some((
        Puzzle::new(setting, stones.collect(), excerpt.mover, Goal::Win(1)),
        shifted(played),
    ))
}

/// The position with the goal that the played move has missed: a win, or else a defence. `None`
/// unless both the miss and a solution are proven within so many nodes for each.
pub fn of_mistake(position: &Puzzle, played: Cell, nodes: u64) -> Option<Puzzle> {
    if position.setting.has_winner(position.stones()) || !position.allows(&[played]) {
        return None;
    }
    let setting = position.setting;
    let new_judge = |goal: Goal| {
        Judge::new(
            Puzzle {
                goal,
                ..position.clone()
            },
            nodes,
        )
    };
    let if_missed = |goal: Goal| {
        let mut judge = new_judge(goal);
        let is_missed = judge.judge(&[played]).verdict.is_wrong();
        (is_missed && judge.judge(&[]).verdict == Verdict::Open).then_some(judge.puzzle)
    };
    let win = || {
        let moves = new_judge(position.goal).shortest_win(setting.longest_win())?;
        if_missed(Goal::Win(moves))
    };
    let defence = || {
        let moves = match setting.longest_threat() {
            1 => 1,
            longest => new_judge(position.goal)
                .shortest_loss(Some(played), longest)?
                .max(MOVES_IN_FULL),
        };
        if_missed(Goal::Defend(moves))
    };
    let is_hex = matches!(position.setting, Setting::Hex(_));
    win()
        .or_else(defence)
        .or_else(|| is_hex.then(|| if_missed(Goal::KeepWinning))?)
}
