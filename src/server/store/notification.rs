//! What a server tells the others, through the database that they share.

use serde::{Deserialize, Serialize};

use crate::live::{SeatNumber, Signal};

/// So many fit the 8,000 bytes of one `NOTIFY` payload.
pub const MAX_NOTIFICATIONS_AT_ONCE: usize = 60;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Notification {
    /// A game has this many events now.
    Events {
        id: String,
        events: u64,
    },
    Expired {
        id: String,
    },
    /// The stored events of a game have another name for someone.
    Renamed {
        id: String,
    },
    /// A room has changed, or is gone.
    Room {
        id: String,
    },
    /// These seats of a game have a socket on this server.
    Presence {
        id: String,
        server: u32,
        seats: Vec<SeatNumber>,
    },
    Signal {
        id: String,
        server: u32,
        signal: Signal,
    },
}
