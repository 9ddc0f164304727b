//! How long a bot thinks, in a page or on a server.

/// In a page, a reply that came at once would be hard to follow.
#[cfg(any(feature = "app", test))]
pub const LEAST_MOVE_MS: u32 = 350;
/// For a move that no person is waiting to answer.
pub const HURRIED_MOVE_MS: u32 = 100;
/// A bot with a clock takes at most one part in this many of what it has left.
const MOVES_EXPECTED: u64 = 30;

/// The milliseconds for a move: the usual ones, or fewer if the bot's clock is running out.
pub fn time_for_move(usual_ms: u32, left_ms: Option<u64>) -> u32 {
    let affordable = left_ms.map_or(u64::MAX, |left| left / MOVES_EXPECTED + 1);
    affordable.min(usual_ms.into()) as u32
}
