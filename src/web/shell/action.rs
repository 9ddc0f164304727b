//! Everything that can happen to a page's state.

use super::{Errand, Notice, Origin};
use crate::Cell;

#[derive(Clone)]
pub enum Action<Own> {
    Own(Own),
    Touch(Touch),
    Travel(Travel),
    /// Opens a record. One from storage may have chunks beside it.
    Open {
        json: String,
        chunks: Vec<String>,
        origin: Origin,
    },
    Library(Errand),
    /// What the worker says to an inquiry, and whether that is its last word. `None` if it has failed.
    Answer {
        id: u64,
        text: Option<String>,
        is_last: bool,
    },
    /// Ends whatever is running.
    Stop,
    Hover(Option<Cell>),
    /// Moves the keyboard's cursor by some cells, and makes it appear.
    Cursor(i64, i64),
    Deselect,
    Fit,
    /// Opens a panel of the sheet on a phone, or closes it if it is open.
    Panel(&'static str),
    Popup(Option<Popup>),
    Notify(Option<Notice>),
    SwitchLanguage,
}

/// What someone does on the board itself.
#[derive(Clone)]
pub enum Touch {
    /// A click, a tap or Enter. An `unsure` one came from a finger that is larger than the cell.
    Activate {
        cell: Cell,
        unsure: bool,
    },
    Stroke {
        cells: Vec<Cell>,
        first: bool,
    },
    /// The end of a stroke.
    Lift,
    Erase(Cell),
}

#[derive(Clone, Copy)]
pub enum Travel {
    Undo,
    Redo,
    To(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Popup {
    New,
    Library,
    /// With the link, if what is open fits one.
    Share(Option<String>),
    Help,
    /// One of the page's own, by its name.
    Own(&'static str),
}

impl<Own> From<Touch> for Action<Own> {
    fn from(touch: Touch) -> Self {
        Self::Touch(touch)
    }
}

impl<Own> From<Travel> for Action<Own> {
    fn from(travel: Travel) -> Self {
        Self::Travel(travel)
    }
}

impl<Own> From<Errand> for Action<Own> {
    fn from(errand: Errand) -> Self {
        Self::Library(errand)
    }
}

impl<Own> From<Notice> for Action<Own> {
    fn from(notice: Notice) -> Self {
        Self::Notify(Some(notice))
    }
}

impl<Own> From<Popup> for Action<Own> {
    fn from(popup: Popup) -> Self {
        Self::Popup(Some(popup))
    }
}
