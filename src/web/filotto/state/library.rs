//! The open game among the stored ones: what is unsaved, what Undo returns to, and what storage is asked to do.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::State;
use super::work::Aim;
use crate::game::{Game, Preset};
use crate::web::browser;
use crate::web::filotto::text;
use crate::web::viewport::Outlook;

/// How many games back Undo goes.
const TRAIL_LENGTH: usize = 50;

/// Which stored game this is, and how many times it had been written when this tab last saw it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub id: String,
    /// 0 if it never has.
    pub revision: u64,
}

pub struct Document {
    pub game: Game,
    pub stamp: Stamp,
    pub changes: u64,
    /// The count of changes when saving was last tried, and when it last worked.
    pub tried: u64,
    pub saved: u64,
    /// Whether its players came with a file or a link, and so should not move on to the next game.
    pub guests: bool,
}

impl Document {
    pub fn new(game: Game) -> Self {
        Self {
            game,
            stamp: Stamp { id: browser::fresh_id(), revision: 0 },
            changes: 0,
            tried: 0,
            saved: 0,
            guests: false,
        }
    }

    /// One that is stored even if nothing is done to it.
    pub fn kept(game: Game) -> Self {
        Self { changes: 1, ..Self::new(game) }
    }

    /// Whether a script that starts afresh should leave this game in the list. Running one script again and
    /// again should not fill the list, but neither should it make one history grow without end.
    pub(super) fn is_worth_listing(&self) -> bool {
        let by_hand = self.game.steps().iter().any(|step| step.kind.is_by_hand());
        by_hand || !self.game.title.is_empty() || self.game.log.len() > 100_000
    }

    pub fn summary(&self) -> Summary {
        let rules = self.game.rules();
        Summary {
            title: self.game.title.clone(),
            rules: [rules.size(), rules.players(), rules.win_length()],
            stones: self.game.position().stone_count(),
            edits: self.game.log.len(),
            saved_at: js_sys::Date::now(),
        }
    }
}

/// What the list shows of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub title: String,
    pub rules: [u64; 3],
    pub stones: u64,
    pub edits: usize,
    /// Milliseconds since 1970.
    pub saved_at: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub id: String,
    /// `None` if the save cannot be read.
    pub summary: Option<Summary>,
}

/// How a game comes to be the open one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    Fresh,
    Undo,
    Redo,
    /// In place of one that is dropped: at start-up, or after a deletion.
    Instead(Option<Outlook>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    List,
    Fetch(String, Arrival),
    Rename(String, String),
    Delete(String),
    /// Downloads a save as it is, readable or not.
    Rescue(String),
}

#[derive(Default)]
pub struct Library {
    /// Games that were left before they were safely stored.
    pub parked: Vec<Document>,
    /// The games that Undo goes back to, the nearest last.
    pub trail: Vec<String>,
    /// The games that Redo goes on to, each with the step that leads to it.
    pub ahead: Vec<(String, usize)>,
    pub errands: VecDeque<Errand>,
    pub listing: Vec<Listed>,
    /// The games that were found unreadable on opening.
    pub unreadable: Vec<String>,
    /// Whether the last attempt to save failed.
    pub failing: bool,
}

impl State {
    pub fn documents(&mut self) -> impl Iterator<Item = &mut Document> {
        self.library.parked.iter_mut().chain([&mut self.document])
    }

    pub(super) fn send_errand(&mut self, errand: Errand) {
        match &errand {
            Errand::Fetch(..) | Errand::Delete(_) if self.is_busy() => return self.remark(text::busy()),
            Errand::Fetch(id, arrival) => {
                self.popup = None;
                if let Some(index) = self.library.parked.iter().position(|parked| parked.stamp.id == *id) {
                    let document = self.library.parked.remove(index);
                    return self.arrive(document, *arrival);
                } else if *id == self.document.stamp.id {
                    return;
                }
            }
            Errand::Rename(id, title) => {
                let in_memory = self.documents().find(|document| document.stamp.id == *id);
                if let Some(document) = in_memory {
                    (document.game.title, document.changes) = (title.clone(), document.changes + 1);
                    return self.library.errands.push_back(Errand::List);
                }
            }
            Errand::Delete(id) => {
                self.forget_game(id);
                if *id == self.document.stamp.id {
                    self.arrive(Document::kept(Game::new(self.game().rules())), Arrival::Instead(None));
                }
            }
            Errand::List | Errand::Rescue(_) => {}
        }
        self.library.errands.push_back(errand);
    }

    /// Follows a game to its new id, after another tab has saved its own version under the old one.
    pub fn renamed(&mut self, old: &str, new: &str) {
        let ids = self.library.trail.iter_mut().chain(self.library.ahead.iter_mut().map(|(id, _)| id));
        ids.filter(|id| *id == old).for_each(|id| *id = new.into());
        for document in self.documents().filter(|document| document.stamp.id == new) {
            let game = &mut document.game;
            game.title = text::copy_of(text::title(&game.title, game.rules()));
        }
        self.remark(text::saved_as_copy());
    }

    pub fn forget_game(&mut self, id: &str) {
        self.library.parked.retain(|parked| parked.stamp.id != id);
        self.library.trail.retain(|earlier| earlier != id);
        self.library.ahead.retain(|(later, _)| later != id);
    }

    pub(super) fn replace_with_previous_game(&mut self) {
        self.arrive(Document::new(Game::new(Preset::Gomoku.rules())), Arrival::Instead(None));
        if let Some(id) = self.library.trail.pop() {
            self.send_errand(Errand::Fetch(id, Arrival::Instead(None)));
        }
    }

    pub(super) fn arrive(&mut self, document: Document, arrival: Arrival) {
        self.leave_debugger();
        self.notice.take_if(|_| arrival == Arrival::Fresh);
        let mut left = std::mem::replace(&mut self.document, document);
        let (library, id) = (&mut self.library, left.stamp.id.clone());
        match arrival {
            Arrival::Fresh => {
                library.ahead.clear();
                library.trail.retain(|earlier| *earlier != self.document.stamp.id);
                library.trail.drain(..library.trail.len().saturating_sub(TRAIL_LENGTH));
                library.trail.push(id);
            }
            Arrival::Undo => {
                library.trail.pop();
                library.ahead.push((id, self.document.game.shown()));
            }
            Arrival::Redo => {
                library.ahead.pop();
                library.trail.push(id);
            }
            Arrival::Instead(_) => {}
        }
        left.changes += u64::from(left.stamp.revision == 0);
        if left.saved != left.changes && !matches!(arrival, Arrival::Instead(_)) {
            library.parked.push(left);
        }
        (self.selected, self.cursor) = (None, None);
        self.aim =
            Some(if let Arrival::Instead(Some(outlook)) = arrival { Aim::Outlook(outlook) } else { Aim::Stones });
        self.board_changed();
    }
}
