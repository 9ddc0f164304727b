//! What reaches a player who is not looking: sounds, and a table's call for their attention.

use super::LITTLE_TIME_MS;
use crate::app::storage::DocumentId;
use crate::app::{Effect, Outbox};

/// Each has a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Stone,
    /// A table has begun to wait for the player.
    Call,
    /// Another of a clock's last seconds has gone.
    Tick,
    Win,
    /// The game has ended, and nobody here has won.
    End,
}

/// All that cues follow from. A change in it is what makes one.
#[derive(Clone, Default, PartialEq)]
pub struct Cues {
    pub game: Option<DocumentId>,
    /// How the game's end sounds, once it has one.
    pub ending: Option<Cue>,
    /// What a table waits for the player for.
    pub call: Option<&'static str>,
    /// In milliseconds, while someone here is to move.
    pub time_left: Option<u64>,
    pub keeps_screen_awake: bool,
}

impl Cues {
    pub fn follow(&mut self, now: Self, out: &mut Outbox) {
        let before = std::mem::replace(self, now);
        let is_same_game = self.game == before.game;
        if let Some(cue) = self
            .ending
            .filter(|_| is_same_game && before.ending.is_none())
        {
            out.emit(Effect::Cue(cue));
        }
        if self.call != before.call {
            out.emit(Effect::Call(self.call));
            if self.call.is_some() {
                out.emit(Effect::Cue(Cue::Call));
            }
        }
        if let Some((left, earlier)) = self.time_left.zip(before.time_left)
            && left < LITTLE_TIME_MS
            && left.div_ceil(1000) + 1 == earlier.div_ceil(1000)
        {
            out.emit(Effect::Cue(Cue::Tick));
        }
        if self.keeps_screen_awake != before.keeps_screen_awake {
            out.emit(Effect::KeepAwake(self.keeps_screen_awake));
        }
    }
}
