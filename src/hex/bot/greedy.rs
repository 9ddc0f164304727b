//! The best entry of 1997. It extends its own chain, and never looks at the other side's.

use crate::hex::{Board, Side, Spot};

/// Among the free cells on its first edge or beside its chains from there, the one that is furthest
/// on, and then highest.
pub fn choose(board: &Board, side: Side) -> Option<Spot> {
    let groups = board.groups();
    let is_on_first_edge = |spot| board.progress(spot, side) == 0;
    let groups_on_edge: Vec<Spot> = board
        .stones_of(side)
        .filter(|&stone| is_on_first_edge(stone))
        .map(|stone| groups[stone])
        .collect();
    let is_joined_to_edge = |spot: Spot| groups_on_edge.contains(&groups[spot]);
    let extends_chain =
        |&spot: &Spot| is_on_first_edge(spot) || board.neighbours(spot).any(is_joined_to_edge);
    let distance_and_height = |&spot: &Spot| {
        (
            board.progress(spot, side),
            board.progress(spot, side.other()),
        )
    };
    let furthest = board
        .free_spots()
        .filter(extends_chain)
        .max_by_key(distance_and_height);
    furthest.or_else(|| board.free_spots().next())
}
