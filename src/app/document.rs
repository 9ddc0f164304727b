//! What a page has open: a game, or a map.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::preview::{NamedPlayer, Preview};
use crate::play::history::record::MAX_NAME_LENGTH;
use crate::play::history::{Scope, Step, StepId, Tree};
use crate::play::{Chunk, Seats};
use crate::{Cell, text};

/// What a record is written for.
#[derive(Clone, Copy)]
pub enum Form {
    Whole,
    /// Without what [`Document::chunks`] holds.
    Outline,
    /// For someone else.
    File(Scope),
    /// The same without the review, which can be worked out again. A link has little room.
    Link(Scope),
}

/// It is stored, listed, shared and undone in the same way on every page.
pub trait Document: Sized + 'static {
    /// That of its records. It is listed in `src/pages.tsv`.
    const FORMAT: &str;
    /// The id under which it is stored, if a browser has only one such document for all its tabs.
    const SOLE_ID: Option<&str> = None;

    type Step: Step;
    type Facts: Facts;

    /// What a new visitor finds.
    fn first() -> Self;
    /// What takes its place when it is deleted.
    fn blank(&self) -> Self;
    /// Whether nothing has been done to it.
    fn is_blank(&self) -> bool;

    fn title(&self) -> &str;
    fn set_title(&mut self, title: String);

    /// Its title, or else the default one.
    fn name(&self) -> &str {
        match self.title().trim() {
            "" => self.facts().default_title(),
            title => title,
        }
    }

    fn title_as_copy(&mut self) {
        let title = text::copy_of(self.name());
        self.set_title(title.chars().take(MAX_NAME_LENGTH).collect());
    }

    /// Who plays. Like the title, it is no part of the history.
    fn seats(&self) -> Seats {
        Seats::default()
    }

    fn set_seats(&mut self, _: Seats) {}

    /// Says which line of a game was played, and so what its result is.
    fn mark_as_played(&mut self, _end: StepId) {}

    /// Takes over what another version has noted about the steps that both have.
    fn absorb(&mut self, other: &Self);
    fn facts(&self) -> Self::Facts;

    fn history(&self) -> &Tree<Self::Step>;
    fn show(&mut self, step: StepId);

    /// Whether its board has reached the shown step. That takes a while in a large game.
    fn is_settled(&self) -> bool {
        true
    }

    /// Whether a step is the run of a script.
    fn is_script(&self, _: StepId) -> bool {
        false
    }

    /// Where the last move was made.
    fn last_move(&self) -> Option<Cell> {
        None
    }

    /// About how many lines, steps or cities its record has.
    fn record_size(&self) -> usize;
    fn to_json(&self, form: Form) -> String;

    /// The bulk of a record that may be large, which is stored apart.
    fn chunks(&self) -> Vec<Chunk> {
        Vec::new()
    }

    /// Starts reading a record, or an outline with its chunks. An error is a reason to show.
    fn load(json: &str, chunks: Vec<String>) -> Result<Box<dyn Loader<Self>>, String>;
}

/// What the list of stored documents says of one. Version 1 lists the fields by position, so their
/// order must stay.
pub trait Facts: Clone + PartialEq + Serialize + DeserializeOwned + 'static {
    /// What the list itself is called.
    fn list_name() -> &'static str;
    /// What the document is called until someone gives it a title.
    fn default_title(&self) -> &'static str;
    fn description(&self) -> String;
    fn preview(&self) -> Option<&Preview> {
        None
    }
    fn name_of(player: &NamedPlayer) -> String {
        player.name.clone()
    }
}

/// A document that is being read, a little at a time.
pub trait Loader<D> {
    /// Works for about a millisecond, and returns the document once all of it is read.
    fn advance(&mut self) -> Result<Option<D>, String>;
    /// From 0 to 1.
    fn progress(&self) -> f64;
}

/// A document that was quick enough to read at once is its own loader.
impl<D: Document> Loader<D> for Option<D> {
    fn advance(&mut self) -> Result<Option<D>, String> {
        Ok(self.take())
    }

    fn progress(&self) -> f64 {
        1.0
    }
}

/// Reads a small record without a pause.
pub fn load_at_once<D>(loader: &mut dyn Loader<D>) -> Result<D, String> {
    loop {
        if let Some(document) = loader.advance()? {
            return Ok(document);
        }
    }
}
