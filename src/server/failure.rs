//! Why something could not be done for a game or a room.

use super::store::Unavailable;
use crate::live::referee::Refusal;

#[derive(Debug)]
pub enum Failure {
    NoSuchGame,
    NoSuchRoom,
    Refused(Refusal),
    Unavailable,
    /// The stored events make no game. It has been logged.
    Damaged,
}

impl Failure {
    pub fn damaged(id: &str, why: &str) -> Self {
        tracing::error!(id, "the game cannot be replayed: {why}");
        Self::Damaged
    }
}

impl From<Unavailable> for Failure {
    fn from(_: Unavailable) -> Self {
        Self::Unavailable
    }
}
