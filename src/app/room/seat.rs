//! Takes the screen to a member's table, and back to the room once the game has ended.

use crate::app::live::{SEAT_PREFIX, TABLE_PREFIX};
use crate::live::GameKind;
use crate::room::description::Description;
use crate::room::{Seating, TableNumber};
use crate::text::Site;
use crate::{filotto, hex};

/// A result stays on the screen for this long.
const LINGERING_MS: f64 = 8000.0;

#[derive(Default)]
pub struct Seat {
    shown: Option<ShownGame>,
    /// The tables that the member has been taken to. They may leave one, and are not taken again.
    called_to: Vec<TableNumber>,
}

pub struct ShownGame {
    pub seating: Seating,
    progress: Progress,
}

#[derive(Clone, Copy)]
enum Progress {
    /// The room's description has not had the game yet.
    Announced,
    On,
    JustEnded {
        leaves_at: f64,
    },
    Over,
}

impl Seat {
    pub fn shown(&self) -> Option<&ShownGame> {
        self.shown.as_ref()
    }

    /// With the member's latest game that is on.
    pub fn call_to(&mut self, seating: Seating) {
        if !self.called_to.contains(&seating.table) {
            self.called_to.push(seating.table);
            self.show(seating);
        }
    }

    pub fn show(&mut self, seating: Seating) {
        self.shown = Some(ShownGame {
            seating,
            progress: Progress::Announced,
        });
    }

    /// It does nothing before the game has ended.
    pub fn stay(&mut self) {
        if let Some(shown) = &mut self.shown
            && matches!(shown.progress, Progress::JustEnded { .. })
        {
            shown.progress = Progress::Over;
        }
    }

    pub fn leave(&mut self) {
        self.shown = None;
    }

    pub fn follow(&mut self, room: &Description, now: f64) {
        let Some(shown) = &mut self.shown else {
            return;
        };
        let is_on = room.playing.contains(&shown.seating);
        match shown.progress {
            Progress::Announced if is_on => shown.progress = Progress::On,
            Progress::On if !is_on => {
                shown.progress = Progress::JustEnded {
                    leaves_at: now + LINGERING_MS,
                }
            }
            Progress::JustEnded { leaves_at } if leaves_at <= now => self.leave(),
            _ => {}
        }
    }
}

impl ShownGame {
    /// Until the screen goes back to the room by itself, if it will.
    pub fn seconds_left(&self, now: f64) -> Option<u64> {
        match self.progress {
            Progress::JustEnded { leaves_at } => Some(((leaves_at - now) / 1000.0).ceil() as u64),
            _ => None,
        }
    }

    /// Of the game's own page. With a token, it is played there.
    pub(super) fn address(&self, token: Option<&str>) -> String {
        let page = site_of(self.seating.kind).map_or("", |site| site.address);
        let seat = token.map(|token| format!("{SEAT_PREFIX}{token}"));
        format!(
            "{page}{TABLE_PREFIX}{}{}",
            self.seating.game,
            seat.unwrap_or_default()
        )
    }
}

pub fn site_of(kind: GameKind) -> Option<Site> {
    Site::with_format(match kind {
        GameKind::Filotto => filotto::record::FORMAT,
        GameKind::Hex => hex::record::FORMAT,
    })
}
