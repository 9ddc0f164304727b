//! Each page's model. It imports no browser crate, and does no I/O.
//!
//! Whatever happens reaches [`Model::update`] as an [`Action`], and whatever the model wants done
//! leaves it as an [`Effect`]. The model is made of *parts* with private fields. A part changes only
//! itself, and is never handed another to change. What it wants of the others it returns as events,
//! or puts into the [`Outbox`]. Only the *routers* reach more than one part: `model.rs`,
//! `shell.rs`, and the type that implements [`Page`].

mod action;
pub mod document;
mod effect;
mod files;
pub mod filotto;
pub mod game;
pub mod hex;
mod input;
pub mod keys;
pub mod labels;
mod library;
pub mod live;
mod memo;
mod model;
mod outbox;
mod page;
mod pointer;
pub mod preview;
pub mod puzzles;
pub mod review;
pub mod room;
mod screen;
mod scroll;
mod search;
mod sharing;
mod shell;
pub mod storage;
#[cfg(test)]
mod tests;
mod travel;
pub mod viewport;
mod work;

pub use action::Action;
pub use document::{Document, Facts, Form};
pub use effect::{Cue, Download, Effect, FocusTarget, Timer};
pub use files::{Export, FileAction, LinkFault, Sharing, TextFile};
pub use library::LibraryAction;
pub use memo::Memo;
pub use model::Model;
use outbox::Outbox;
pub use page::{ActionOf, Event, FactsOf, Page};
pub use pointer::{BoardInput, PointerAction};
pub use screen::{Dialog, Notice, Panel, Readings, ScreenAction};
pub use scroll::ScrollRequest;
pub use shell::Shell;
pub use travel::Travel;
pub use viewport::CameraMove;
