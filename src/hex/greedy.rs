//! The best entry of 1997.

use super::{Board, Side, Spot};

/// Among the free cells on its first edge or beside its chains from there, the one that is furthest on, and then highest.
pub fn choose(board: &Board, side: Side) -> Option<Spot> {
    let (groups, starts) = (board.groups(), |spot| board.progress(spot, side) == 0);
    let rooted: Vec<Spot> = board
        .stones_of(side)
        .filter(|&stone| starts(stone))
        .map(|stone| groups[stone])
        .collect();
    let extends = |&spot: &Spot| {
        starts(spot)
            || board
                .neighbours(spot)
                .any(|next| rooted.contains(&groups[next]))
    };
    let furthest = board
        .free_spots()
        .filter(extends)
        .max_by_key(|&spot| [side, side.other()].map(|way| board.progress(spot, way)));
    furthest.or_else(|| board.free_spots().next())
}
