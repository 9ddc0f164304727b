//! Parts of a page that belong to no game.

mod dialog;
mod icon;
mod long_list;
mod splitter;
mod tag;

pub use dialog::Dialog;
pub use icon::{Icon, button, icon_button, labelled_button};
pub use long_list::long_list;
pub use splitter::splitter;
pub use tag::{Content, Handler, On, Tag, handler, tag, tagged, truth};
