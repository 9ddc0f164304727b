//! What reaches a player who is not looking: sounds, and a table's call for their attention.

use super::LITTLE_TIME_MS;
use crate::app::storage::DocumentId;
use crate::app::{Cue, Effect, Outbox};

/// All that cues follow from. A change in it is what makes one.
#[derive(Clone, Default, PartialEq)]
pub struct CueState {
    /// `None` while it has yet to come from its table.
    pub game_id: Option<DocumentId>,
    /// How the game's end sounds, once it has one.
    pub ending: Option<Cue>,
    /// What a table waits for the player for.
    pub call: Option<&'static str>,
    /// In milliseconds, while someone here is to move.
    pub time_left: Option<u64>,
    pub keeps_screen_awake: bool,
}

impl CueState {
    pub fn follow(&mut self, next: Self, out: &mut Outbox) {
        let before = std::mem::replace(self, next);
        let is_same_game = self.game_id.is_some() && self.game_id == before.game_id;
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
            && is_a_second_later(left, earlier)
        {
            out.emit(Effect::Cue(Cue::Tick));
        }
        if self.keeps_screen_awake != before.keeps_screen_awake {
            out.emit(Effect::KeepAwake(self.keeps_screen_awake));
        }
    }
}

/// As a clock shows them.
fn is_a_second_later(time_left: u64, earlier: u64) -> bool {
    time_left.div_ceil(1000) + 1 == earlier.div_ceil(1000)
}
