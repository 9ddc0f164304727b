//! The open game among the stored ones: what is unsaved, what Undo returns to, and what storage is asked to do.

use std::collections::VecDeque;

use super::document::{Stamp, Summary};
use super::{Document, Page, Saved, State, text};
use crate::history::record::MAX_NAME_LENGTH;
use crate::web::viewport::Outlook;

/// How many games back Undo goes.
const TRAIL_LENGTH: usize = 50;

/// Where a game that is being opened comes from.
#[derive(Clone)]
pub struct Origin {
    /// If it is from storage, its stamp and its title there.
    pub(super) stored: Option<(Stamp, String)>,
    pub(super) arrival: Arrival,
}

impl Origin {
    /// A file or a link.
    pub const OUTSIDE: Self = Self {
        stored: None,
        arrival: Arrival::Fresh,
    };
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

pub struct Library<G> {
    /// Games that were left before they were safely stored.
    pub parked: Vec<Document<G>>,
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

impl<G> Library<G> {
    pub(super) fn new() -> Self {
        let (errands, failing) = (VecDeque::new(), false);
        Self {
            parked: vec![],
            trail: vec![],
            ahead: vec![],
            errands,
            listing: vec![],
            unreadable: vec![],
            failing,
        }
    }
}

impl<P: Page> State<P> {
    pub fn documents(&mut self) -> impl Iterator<Item = &mut Document<P::Game>> {
        self.library.parked.iter_mut().chain([&mut self.document])
    }

    pub fn send_errand(&mut self, errand: Errand) {
        match &errand {
            Errand::Fetch(..) | Errand::Delete(_) if self.is_busy() => {
                return self.remark(text::busy());
            }
            Errand::Fetch(id, arrival) => {
                self.popup = None;
                if let Some(index) = self
                    .library
                    .parked
                    .iter()
                    .position(|parked| parked.stamp.id == *id)
                {
                    let document = self.library.parked.remove(index);
                    return self.arrive(document, *arrival);
                } else if *id == self.document.stamp.id {
                    return;
                }
            }
            Errand::Rename(id, title) => {
                let in_memory = self.documents().find(|document| document.stamp.id == *id);
                if let Some(document) = in_memory {
                    document.game.set_title(title.clone());
                    document.changes += 1;
                    return self.library.errands.push_back(Errand::List);
                }
            }
            Errand::Delete(id) => {
                self.forget_game(id);
                if *id == self.document.stamp.id {
                    self.arrive(Document::kept(self.game().blank()), Arrival::Instead(None));
                }
            }
            Errand::List | Errand::Rescue(_) => {}
        }
        self.library.errands.push_back(errand);
    }

    /// Follows a game to its new id, after another tab has saved its own version under the old one.
    pub fn renamed(&mut self, old: &str, new: &str) {
        let ids = self
            .library
            .trail
            .iter_mut()
            .chain(self.library.ahead.iter_mut().map(|(id, _)| id));
        ids.filter(|id| *id == old).for_each(|id| *id = new.into());
        for document in self.documents().filter(|document| document.stamp.id == new) {
            let game = &mut document.game;
            let usual = P::describe_saved(&game.facts()).map_or("", |(title, _)| title);
            let title = text::copy_of(if game.title().trim().is_empty() {
                usual
            } else {
                game.title()
            });
            game.set_title(title.chars().take(MAX_NAME_LENGTH).collect());
        }
        self.remark(text::saved_as_copy(P::words().library));
    }

    pub fn forget_game(&mut self, id: &str) {
        self.library.parked.retain(|parked| parked.stamp.id != id);
        self.library.trail.retain(|earlier| earlier != id);
        self.library.ahead.retain(|(later, _)| later != id);
    }

    pub fn replace_with_previous_game(&mut self) {
        self.arrive(Document::new(P::Game::first()), Arrival::Instead(None));
        if let Some(id) = self.library.trail.pop() {
            self.send_errand(Errand::Fetch(id, Arrival::Instead(None)));
        }
    }

    pub fn arrive(&mut self, document: Document<P::Game>, arrival: Arrival) {
        P::leave(self);
        self.notice.take_if(|_| arrival == Arrival::Fresh);
        let mut left = std::mem::replace(&mut self.document, document);
        let (library, id) = (&mut self.library, left.stamp.id.clone());
        match arrival {
            Arrival::Fresh => {
                library.ahead.clear();
                library
                    .trail
                    .retain(|earlier| *earlier != self.document.stamp.id);
                library
                    .trail
                    .drain(..library.trail.len().saturating_sub(TRAIL_LENGTH));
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
        (self.hover, self.cursor, self.inquiry) = (None, None, None);
        P::arrived(self, arrival);
    }

    pub fn opened(&mut self, game: P::Game, Origin { stored, arrival }: Origin) {
        let mut document = Document::new(game);

        match stored {
            Some((stamp, title)) => {
                document.stamp = stamp;
                document.game.set_title(title);
            }
            None => (document.changes, document.guests) = (1, true),
        }
        self.arrive(document, arrival);
    }

    pub fn fail_to_open(&mut self, origin: Origin, why: &str) {
        let Some((stamp, _)) = origin.stored else {
            return self.report(text::cannot_open(why));
        };
        self.forget_game(&stamp.id);
        self.library.unreadable.push(stamp.id);
        self.report(text::unreadable_save(why, P::words().library));
    }

    /// The stored game, with its view, that is about to take the place of the empty board.
    pub fn game_being_restored(&self) -> Option<(String, Option<Outlook>)> {
        match (self.page.opening(), self.library.errands.front()) {
            (
                Some(Origin {
                    stored: Some((stamp, _)),
                    arrival: Arrival::Instead(outlook),
                }),
                _,
            ) => Some((stamp.id.clone(), *outlook)),
            (_, Some(Errand::Fetch(id, Arrival::Instead(outlook)))) => Some((id.clone(), *outlook)),
            _ => None,
        }
    }

    pub fn note_edit(&mut self) {
        self.document.changes += 1;
        self.library.ahead.clear();
    }
}
