//! How long a page waits for a socket, and before it connects again.

use crate::live::HEARTBEAT_MS;

/// With the tick, a connection that has died is noticed within five seconds.
pub const LONGEST_SILENCE_MS: f64 = 2.0 * HEARTBEAT_MS as f64;
pub const LONGEST_CONNECTING_MS: f64 = 8000.0;
/// The pause before another attempt. It varies, so that a server's clients do not all come at once.
pub const PAUSE_MS: std::ops::Range<u32> = 500..2000;
/// The same, for a problem that is not likely to pass soon.
pub const LONG_PAUSE_MS: std::ops::Range<u32> = 5000..10_000;
