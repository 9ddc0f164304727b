//! Parts of a page that belong to no game.

mod dialog;
mod icon;
mod long_list;
mod splitter;

pub use dialog::Dialog;
pub use icon::{Icon, icon_button, labelled_button};
pub use long_list::LongList;
pub use splitter::Splitter;
