//! Which n, k and h make a game that is mostly drawn.

use crate::Rules;

pub fn is_mostly_drawn(shape: Rules) -> bool {
    shape.players() > 4
}
