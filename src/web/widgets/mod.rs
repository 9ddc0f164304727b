//! Components that know no page and no model.

mod buttons;
mod dialog;
mod fields;
mod icon;
mod long_list;
mod splitter;

pub use buttons::{Arrows, Preset, ToolButton, segment, small_button};
pub use dialog::{DialogContent, Modal};
pub use fields::{Choice, Field, KeptInput, Select, file_button, labelled_switch, switch};
pub use icon::Icon;
pub use long_list::LongList;
pub use splitter::splitter;
