//! Each page's model. It imports no browser crate, and does no I/O.
//!
//! Whatever happens reaches [`Model::update`] as an [`Action`], and whatever the model wants done
//! leaves it as an [`Effect`]. `docs/architecture.md` follows one click through it.

mod action;
pub mod bots;
mod clock;
mod contest;
pub mod document;
mod effect;
mod files;
pub mod filotto;
mod game_page;
pub mod hex;
pub mod keys;
pub mod labels;
mod library;
pub mod live;
mod model;
mod page;
mod pointer;
pub mod preview;
pub mod records;
pub mod review;
mod scroll;
mod search;
pub mod storage;
#[cfg(test)]
mod tests;
mod travel;
pub mod viewport;
mod work;

pub use action::{Action, BoardInput, CameraMove, Dialog, Notice, Panel, Timer};
pub use clock::TIME_CONTROLS;
pub use document::{Document, Facts};
pub use effect::{Download, Effect, FocusTarget};
pub use files::{Export, FileAction, LinkFault, Sharing, TextFile};
pub use game_page::GamePage;
pub use library::{LibraryAction, Listed};
pub use model::{FactsOf, Model};
pub use page::{Page, SessionState};
pub use scroll::ScrollRequest;
pub use travel::Travel;

pub use crate::text::Site;
