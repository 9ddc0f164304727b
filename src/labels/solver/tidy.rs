//! The tie-break between answers of one weight: each label goes to its best place that is free.

use crate::labels::places::Places;

/// Moves labels until none can go to a place with fewer drawbacks. Whichever of `spare` that makes
/// room for are added, in their order.
///
/// Places are given by their indices. `open` says of each whether the pins leave it free, and
/// `conflicts` lists those that one rules out.
pub fn tidy<Others: Iterator<Item = usize>>(
    places: &Places,
    open: &[bool],
    conflicts: impl Fn(usize) -> Others,
    chosen: &mut Vec<usize>,
    spare: &[usize],
) {
    let is_free = |place: usize, is_chosen: &[bool]| {
        open[place] && !conflicts(place).any(|other| is_chosen[other])
    };
    let mut is_chosen = vec![false; open.len()];
    for &place in chosen.iter() {
        is_chosen[place] = true;
    }
    while move_labels(places, is_free, chosen, &mut is_chosen) {}
    for &place in spare {
        if !is_chosen[place] && is_free(place, &is_chosen) {
            is_chosen[place] = true;
            chosen.push(place);
        }
    }
}

/// Gives each label one chance to move, and returns whether any did.
fn move_labels(
    places: &Places,
    is_free: impl Fn(usize, &[bool]) -> bool,
    chosen: &mut [usize],
    is_chosen: &mut [bool],
) -> bool {
    let drawbacks = |place: usize| places.all[place].drawbacks;
    let mut has_moved = false;
    for place in chosen {
        is_chosen[*place] = false;
        let siblings = places.siblings(*place);
        let better = siblings.filter(|&other| drawbacks(other) < drawbacks(*place));
        let free = better.filter(|&other| is_free(other, is_chosen));
        if let Some(best) = free.min_by_key(|&other| drawbacks(other)) {
            *place = best;
            has_moved = true;
        }
        is_chosen[*place] = true;
    }
    has_moved
}
