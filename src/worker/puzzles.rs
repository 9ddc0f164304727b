//! What the worker does for puzzles. A proof is limited by nodes, so that it is the same on any device.

use super::protocol::Snapshot;
use crate::Cell;
use crate::filotto::bot::excerpt::Excerpt;
use crate::hex::{self, Hex, Side};
use crate::play::Move;
use crate::puzzle::proof::{Judge, of_mistake, position_in_excerpt};
use crate::puzzle::{Goal, Judgement, Puzzle, Setting};

/// For each of the few searches that make a puzzle.
const NODES_TO_POSE: u64 = 300_000;
/// Far more than made the puzzle, since a wrong move may lead anywhere.
const NODES_TO_JUDGE: u64 = 20_000_000;

pub fn pose(snapshot: &Snapshot, played: Move) -> Option<Puzzle> {
    let played = played.cell()?;
    let (position, played) = match snapshot {
        Snapshot::Filotto(message) => {
            position_in_excerpt(&Excerpt::try_from(&**message).ok()?, played)?
        }
        Snapshot::Hex(snapshot)
            if snapshot.swap_rule.may_swap || snapshot.swap_rule.may_be_swapped =>
        {
            return None;
        }
        Snapshot::Hex(snapshot) => (
            position_on(&snapshot.board.parse().ok()?, snapshot.side),
            played,
        ),
    };
    of_mistake(&position, played, NODES_TO_POSE)
}

fn position_on(board: &hex::Board, mover: Side) -> Puzzle {
    let stone = |spot| Some((board.owner(spot)?.player(), board.cell_of(spot)));
    let stones = board.spots().filter_map(stone).collect();
    Puzzle::new(
        Setting::Hex(Hex::on(board, false)),
        stones,
        mover.player(),
        Goal::KeepWinning,
    )
}

/// `None` unless the code is a puzzle's, and the moves can be made in it.
pub fn judge(code: &str, moves: &[Move]) -> Option<Judgement> {
    let puzzle: Puzzle = code.parse().ok()?;
    let cells: Vec<Cell> = moves
        .iter()
        .map(|made| made.cell())
        .collect::<Option<_>>()?;
    puzzle
        .allows(&cells)
        .then(|| Judge::new(puzzle, NODES_TO_JUDGE).judge(&cells))
}
