//! One game or map, and how it stands with storage.

use serde::{Deserialize, Serialize};

use crate::Cell;
use crate::game::Chunk;
use crate::web::browser;

/// What a page has open: a game, or a map. A large one may lag behind its history, and be stored in chunks.
pub trait Saved: Sized {
    /// What a new visitor finds.
    fn first() -> Self;
    /// What takes its place when it is deleted.
    fn blank(&self) -> Self;
    /// Whether nothing has been done to it.
    fn is_blank(&self) -> bool;
    fn title(&self) -> &str;
    fn set_title(&mut self, title: String);
    /// A few numbers for the list of stored games.
    fn facts(&self) -> Vec<u64>;
    fn to_json(&self) -> String;

    /// How many steps of its history are done.
    fn shown(&self) -> usize;
    fn last_step(&self) -> usize;
    /// Where the last move was made.
    fn last_cell(&self) -> Option<Cell>;
    /// Whether a step, counted from 1, is a move by a seat that a bot has.
    fn is_bots_move(&self, _step: usize) -> bool {
        false
    }

    fn is_settled(&self) -> bool {
        true
    }
    fn may_fit_a_link(&self) -> bool {
        true
    }
    /// Its record without what the chunks hold, and those.
    fn outline(&self) -> (String, Vec<Chunk>) {
        (self.to_json(), Vec::new())
    }
}

/// Which stored game this is, and how many times it had been written when this tab last saw it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub id: String,
    /// 0 if it never has.
    pub revision: u64,
}

pub struct Document<G> {
    pub game: G,
    pub stamp: Stamp,
    pub changes: u64,
    /// The count of changes when saving was last tried, and when it last worked.
    pub tried: u64,
    pub saved: u64,
    /// Whether its players came with a file or a link, and so should not move on to the next game.
    pub guests: bool,
}

impl<G: Saved> Document<G> {
    pub fn new(game: G) -> Self {
        Self {
            game,
            stamp: Stamp {
                id: browser::fresh_id(),
                revision: 0,
            },
            changes: 0,
            tried: 0,
            saved: 0,
            guests: false,
        }
    }

    /// One that is stored even if nothing is done to it.
    pub fn kept(game: G) -> Self {
        Self {
            changes: 1,
            ..Self::new(game)
        }
    }

    pub fn summary(&self) -> Summary {
        let (game, saved_at) = (&self.game, js_sys::Date::now());
        Summary {
            title: game.title().into(),
            facts: game.facts(),
            blank: game.is_blank(),
            saved_at,
        }
    }
}

/// What the list shows of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// It outranks the title in the record.
    pub title: String,
    pub facts: Vec<u64>,
    pub blank: bool,
    /// Milliseconds since 1970.
    pub saved_at: f64,
}
