//! The tie-break between answers of one weight: each label goes to its best place that is free.

use super::graph::{Graph, Vertex};
use super::places::Places;

/// Moves labels until none can be moved to a place with fewer drawbacks. `graph` has a vertex for
/// each place, and the places that pins rule out are not `open`.
pub(super) fn tidy(places: &Places, graph: &Graph, open: &[bool], chosen: &mut [Vertex]) {
    let drawbacks = |place: Vertex| places.all[place].drawbacks;
    let mut is_chosen = vec![false; graph.vertex_count()];
    for &place in chosen.iter() {
        is_chosen[place] = true;
    }
    let mut has_moved = true;
    while has_moved {
        has_moved = false;
        for place in chosen.iter_mut() {
            is_chosen[*place] = false;
            let is_better = |&other: &Vertex| open[other] && drawbacks(other) < drawbacks(*place);
            let is_free = |&other: &Vertex| !graph.neighbours(other).any(|near| is_chosen[near]);
            let better = places.siblings(*place).filter(is_better).filter(is_free);
            if let Some(best) = better.min_by_key(|&other| drawbacks(other)) {
                *place = best;
                has_moved = true;
            }
            is_chosen[*place] = true;
        }
    }
}
