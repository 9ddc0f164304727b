//! Everything that the page says, in English and Italian. Script output is never translated.

mod faults;
mod help;
mod labels;
mod reasons;

pub use faults::*;
pub use help::*;
pub use labels::*;
pub use reasons::*;

pub use crate::app::text::*;
