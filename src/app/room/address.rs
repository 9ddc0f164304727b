//! A link to a room, after the page's address. A browser sends no fragment to a server.

use std::fmt;

use crate::app::live::{HOST_PREFIX, SEAT_PREFIX, word_after};

const ROOM_PREFIX: &str = "#room=";
const HAND_OVER_PREFIX: &str = "&handover=";
const PROJECTOR: &str = "&projector";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Address {
    pub room: String,
    pub is_projector: bool,
    /// A member's.
    pub token: Option<String>,
    pub host_token: Option<String>,
    /// The host's token, for whoever is to replace it with one of their own.
    pub hand_over: Option<String>,
}

impl Address {
    pub fn of(room: &str) -> Self {
        Self {
            room: room.into(),
            ..Self::default()
        }
    }

    pub fn read(fragment: &str) -> Option<Self> {
        let after = |prefix| word_after(prefix, fragment).filter(|word| !word.is_empty());
        Some(Self {
            room: after(ROOM_PREFIX)?,
            is_projector: fragment.contains(PROJECTOR),
            token: after(SEAT_PREFIX),
            host_token: after(HOST_PREFIX),
            hand_over: after(HAND_OVER_PREFIX),
        })
    }

    pub fn without_tokens(&self) -> Self {
        Self {
            is_projector: self.is_projector,
            ..Self::of(&self.room)
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{ROOM_PREFIX}{}", self.room)?;
        let tokens = [
            (SEAT_PREFIX, &self.token),
            (HOST_PREFIX, &self.host_token),
            (HAND_OVER_PREFIX, &self.hand_over),
        ];
        for (prefix, token) in tokens {
            if let Some(token) = token {
                write!(f, "{prefix}{token}")?;
            }
        }
        if self.is_projector {
            f.write_str(PROJECTOR)?;
        }
        Ok(())
    }
}
