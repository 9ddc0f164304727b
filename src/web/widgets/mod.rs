//! Components that know no page and no model.

mod buttons;
mod dialog;
mod fields;
mod icon;
mod long_list;
mod splitter;

pub use buttons::{Arrows, Preset, Segment, SmallButton, ToolButton};
pub use dialog::{DialogContent, Modal};
pub use fields::{Choice, Field, FileButton, KeptInput, Select, Switch, labelled_switch};
pub use icon::Icon;
pub use long_list::LongList;
pub use splitter::Splitter;
