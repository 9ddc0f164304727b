//! What a page adds to the shell that all pages share.

use crate::notation::Reading;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::library::LibraryEvent;
use super::live::{ListedStatus, LiveAction};
use super::storage::{DocumentId, NamedText};
use super::viewport::{Camera, Point, Tiling};
use super::work::Work;
use super::{Action, BoardInput, Dialog, Document, Memo, Shell, TextFile, Travel};
use crate::Cell;
use crate::worker::protocol::SearchResult;

pub type ActionOf<P> = Action<<P as Page>::Action>;
pub type FactsOf<P> = <<P as Page>::Document as Document>::Facts;

/// What a page is told.
pub enum Event {
    Library(LibraryEvent),
    /// Storage has nothing from an earlier visit.
    FirstVisit,
    /// The texts of the other tabs, open or closed.
    OtherTexts(Vec<NamedText>),
    /// What another tab has told the others.
    OtherTab(String),
    Memos(Vec<Memo>),
    Study,
    /// The open document can be changed.
    Board(BoardInput),
    /// The open document can be left.
    Travel(Travel),
    /// One that is not a record.
    File(TextFile),
    /// The record that the notice is about is to be read so.
    Reread(Reading),
    /// A file that the page has asked for, unless it could not be fetched.
    Fetched {
        path: &'static str,
        text: Option<String>,
    },
    /// A result of the search that is wanted now.
    Found(SearchResult),
    Live(LiveAction),
    /// With the timer's number.
    ClockTick(u64),
    Fit,
    Deselect,
    Stop,
}

/// The type holds the page's own parts, and routes between them and the shell's.
pub trait Page: Default + 'static {
    const TILING: Tiling;
    const MAX_FILE_BYTES: usize;

    type Document: Document;
    type Action;
    /// What a tab stores of it. A field is never renamed, and a new one needs a default.
    type Settings: Clone + Default + PartialEq + Serialize + DeserializeOwned;

    fn update(&mut self, shell: &mut Shell<Self::Document>, action: Self::Action);
    fn on(&mut self, shell: &mut Shell<Self::Document>, event: Event);
    /// Brings up to date what follows from the rest of the state. Every action ends with it.
    fn refresh(&mut self, shell: &mut Shell<Self::Document>);

    /// Does about a millisecond of a long job.
    fn work(&mut self, _: &mut Shell<Self::Document>) -> Work {
        Ok(())
    }

    /// Takes in what has become of the open document, and shows what the parts have said. The model
    /// calls it after every action, and a router that opens a document calls it before it goes on.
    fn catch_up(&mut self, shell: &mut Shell<Self::Document>) {
        while let Some(event) = shell.next_event() {
            self.on(shell, Event::Library(event));
        }
    }

    fn stop(&mut self, shell: &mut Shell<Self::Document>) {
        shell.searches.cancel(&mut shell.out);
        shell.library.cancel_opening();
        self.on(shell, Event::Stop);
    }

    /// Stops a long job, so that another document can be opened.
    fn make_way(&mut self, shell: &mut Shell<Self::Document>) {
        if self.has_long_job(shell) {
            self.stop(shell);
        }
    }

    /// Whether a long job is changing the open document, which must then be left alone.
    fn is_changing_document(&self) -> bool {
        false
    }

    fn has_long_job(&self, shell: &Shell<Self::Document>) -> bool {
        shell.library.is_opening() || self.is_changing_document()
    }

    /// Whether the open document is on its way somewhere, and cannot be edited yet.
    fn is_busy(&self, shell: &Shell<Self::Document>) -> bool {
        self.has_long_job(shell) || !shell.document().is_settled()
    }

    /// Whether the open document can be changed now. If not, someone is told.
    fn may_change(&self, shell: &mut Shell<Self::Document>) -> bool {
        shell.out.admit_unless(self.is_busy(shell))
    }

    fn settings(&self) -> Self::Settings;
    /// Texts that may be long. Each is stored only when it has been replaced.
    fn texts(&self) -> Vec<NamedText>;
    /// `is_own` says that this tab stored them, and not another that may still be open.
    fn restore(&mut self, settings: Self::Settings, texts: &[NamedText], is_own: bool);

    /// Whether some JSON is no record, and is an [`Event::File`] all the same.
    fn claims_json(json: &str) -> bool;

    /// What Share opens, if it is not to make a link of the document.
    fn sharing_dialog(&self) -> Option<Dialog> {
        None
    }

    /// What a link asks for after its `#`, if it is one that only this page knows.
    fn action_for_fragment(_: &str) -> Option<Self::Action> {
        None
    }

    /// What the server has said of a listed game.
    fn listed_status(&self, _: &DocumentId) -> Option<ListedStatus> {
        None
    }

    /// What a key means that no other page has.
    fn action_for_key(
        &self,
        shell: &Shell<Self::Document>,
        key: &str,
    ) -> Option<Action<Self::Action>>;

    /// Whether left and right step through the history even on the board, while it has no cursor.
    fn prefers_stepping(&self) -> bool {
        false
    }

    /// What the keys that step through the history do.
    fn action_for_stepping(&self, travel: Travel) -> Action<Self::Action> {
        travel.into()
    }

    /// Its name, and its contents.
    fn describe_cell(&self, shell: &Shell<Self::Document>, cell: Cell) -> (String, String);

    /// Whether dragging from a cell draws a stroke, instead of panning.
    fn takes_strokes(
        &self,
        shell: &Shell<Self::Document>,
        from: Option<Cell>,
        by_finger: bool,
    ) -> bool;

    /// Something near a point that zooming in from afar should home in on.
    fn zoom_target(_: &Self::Document, _: &Camera, _: Point) -> Option<Cell> {
        None
    }
}
