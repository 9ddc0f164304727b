//! What a page adds to the model that all pages share.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::library::Arrival;
use super::live::{ListedStatus, LiveAction};
use super::storage::{DocumentId, NamedText};
use super::viewport::{Point, Tiling};
use super::{Action, BoardInput, Document, Model, TextFile, Travel};
use crate::Cell;
use crate::app::work::Work;
use crate::worker::protocol::SearchResult;

/// The type itself holds the page's own part of the state.
pub trait Page: SessionState + Default + 'static {
    /// The format of its records. It is listed in `src/pages.tsv`.
    const FORMAT: &str;
    const TILING: Tiling;
    const MAX_FILE_BYTES: usize;

    type Document: Document;
    type Action;

    fn update(model: &mut Model<Self>, action: Self::Action);
    fn on_board(model: &mut Model<Self>, input: BoardInput);
    /// Whether some JSON is no record, and is for [`Self::on_file`] all the same.
    fn claims_json(_: &str) -> bool {
        false
    }
    /// Takes a file that is not a record.
    fn on_file(model: &mut Model<Self>, file: TextFile);
    /// The record whose size was guessed is of this size.
    fn on_size_corrected(_: &mut Model<Self>, _size: u64) {}
    /// Takes a result of the search that is wanted now.
    fn on_search_result(model: &mut Model<Self>, result: SearchResult);
    fn on_live(_: &mut Model<Self>, _: LiveAction) {}
    /// Takes a file that it has had fetched, or hears that it could not be.
    fn on_fetched(_: &mut Model<Self>, _path: &str, _text: Option<String>) {}
    /// Whether the open game is a live one that others can still join or watch.
    fn has_invitation(_: &Model<Self>) -> bool {
        false
    }
    /// What the server has said of a listed game.
    fn listed_status(&self, _: &DocumentId) -> Option<ListedStatus> {
        None
    }
    /// Storage has nothing from an earlier visit.
    fn on_first_visit(_: &mut Model<Self>) {}
    /// Another document is open now.
    fn on_arrival(model: &mut Model<Self>, arrival: Arrival);
    /// The open document shows another step now.
    fn on_step_shown(model: &mut Model<Self>);
    /// The open document has been replaced by another tab's version, which has more steps.
    fn on_steps_gained(model: &mut Model<Self>) {
        Self::on_step_shown(model);
    }
    /// The open document is about to show another step, or to make way for another document.
    fn before_leaving_step(_: &mut Model<Self>) {}
    /// Undo is about to leave the shown step.
    fn before_undo(_: &mut Model<Self>) {}
    /// Brings up to date what follows from the rest of the state. Every action ends with it.
    fn after_update(model: &mut Model<Self>);

    fn fit(model: &mut Model<Self>);
    fn stop(model: &mut Model<Self>);
    fn deselect(&mut self) {}
    /// Does about a millisecond of a long job.
    fn work(_: &mut Model<Self>) -> Work {
        Ok(())
    }

    /// Whether a long job is changing the open document, which must then be left alone.
    fn is_changing_document(&self) -> bool {
        false
    }
    /// What a key means that no other page has.
    fn action_for_key(model: &Model<Self>, key: &str) -> Option<Action<Self>>;
    /// Whether left and right step through the history even on the board, while it has no cursor.
    fn prefers_stepping(&self) -> bool {
        false
    }
    /// What the keys that step through the history do.
    fn action_for_stepping(&self, travel: Travel) -> Action<Self> {
        travel.into()
    }
    fn name_of_cell(model: &Model<Self>, cell: Cell) -> String;
    fn contents_of_cell(model: &Model<Self>, cell: Cell) -> String;
    /// Whether dragging from a cell draws a stroke, instead of panning.
    fn takes_strokes(model: &Model<Self>, from: Option<Cell>) -> bool;
    /// Something near a point that zooming in from afar should home in on.
    fn zoom_target(_: &Model<Self>, _: Point) -> Option<Cell> {
        None
    }
}

/// What a tab stores of a page, besides its document.
pub trait SessionState {
    /// A field is never renamed, and a new one needs a default.
    type Settings: Clone + Default + PartialEq + Serialize + DeserializeOwned;

    fn settings(&self) -> Self::Settings;
    /// Texts that may be long. Each is stored only when it has been replaced.
    fn texts(&self) -> Vec<NamedText> {
        Vec::new()
    }
    fn restore(&mut self, settings: Self::Settings, texts: &[NamedText]);
    /// Takes the texts of the other tabs, open or closed.
    fn take_other_texts(&mut self, _: &[NamedText]) {}
}
