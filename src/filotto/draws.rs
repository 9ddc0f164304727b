//! Which n, k and h make a game that is mostly drawn.
//!
//! The sizes are from games between Casual bots, which `cargo bench --bench matches -- draws` plays.

use crate::Rules;

pub fn is_mostly_drawn(shape: Rules) -> bool {
    let least = least_size_for_a_winner(shape.players(), shape.win_length());
    least.is_none_or(|least| shape.size() < least)
}

/// The smallest board on which half of the games are won. `None` if every row is blocked on any board.
fn least_size_for_a_winner(players: u64, win_length: u64) -> Option<u64> {
    match (win_length, players) {
        (1, _) | (_, 1) => Some(win_length),
        // Someone has to get a second stone.
        (2, _) => Some(players.isqrt() + 1),
        (3, 2) => Some(4),
        (3, 3) => Some(5),
        (3, 4 | 5) => Some(8),
        (3, _) => Some(players.saturating_add(4)),
        (4, 2) => Some(7),
        (4, 3) => Some(9),
        (4, 4) => Some(12),
        (5, 2) => Some(15),
        _ => None,
    }
}
