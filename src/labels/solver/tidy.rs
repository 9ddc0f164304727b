//! The tie-break between answers of one weight: each label goes to its best place that is free.

use crate::labels::places::Places;

/// Places are given by their indices, and `conflicts` lists those that one rules out.
pub(super) struct Tidier<'a, Conflicts> {
    pub places: &'a Places<'a>,
    /// For each place, whether the pins leave it free.
    pub open: &'a [bool],
    pub conflicts: Conflicts,
}

impl<Conflicts, Others> Tidier<'_, Conflicts>
where
    Conflicts: Fn(usize) -> Others,
    Others: Iterator<Item = usize>,
{
    /// Moves labels until none can go to a place with fewer drawbacks. Whichever of `spare` that
    /// makes room for are added, in their order.
    pub fn tidy(&self, chosen: &mut Vec<usize>, spare: &[usize]) {
        let mut is_chosen = vec![false; self.open.len()];
        for &place in chosen.iter() {
            is_chosen[place] = true;
        }
        while self.move_labels(chosen, &mut is_chosen) {}
        for &place in spare {
            if !is_chosen[place] && self.is_free(place, &is_chosen) {
                is_chosen[place] = true;
                chosen.push(place);
            }
        }
    }

    fn is_free(&self, place: usize, is_chosen: &[bool]) -> bool {
        self.open[place] && !(self.conflicts)(place).any(|other| is_chosen[other])
    }

    /// Gives each label one chance to move, and returns whether any did.
    fn move_labels(&self, chosen: &mut [usize], is_chosen: &mut [bool]) -> bool {
        let drawbacks = |place: usize| self.places.all[place].drawbacks;
        let mut has_moved = false;
        for place in chosen {
            is_chosen[*place] = false;
            let siblings = self.places.siblings(*place);
            let better = siblings.filter(|&other| drawbacks(other) < drawbacks(*place));
            let free = better.filter(|&other| self.is_free(other, is_chosen));
            if let Some(best) = free.min_by_key(|&other| drawbacks(other)) {
                *place = best;
                has_moved = true;
            }
            is_chosen[*place] = true;
        }
        has_moved
    }
}
