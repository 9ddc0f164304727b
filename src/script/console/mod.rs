//! What a page's console needs of a script: to check it, to run it in short steps, and to keep
//! its output.

mod check;
mod opening;
mod stepwise;
mod transcript;

pub use check::rejections;
pub use opening::{Opening, is_meant_as_script};
pub use stepwise::{Mark, Run, Status};
pub use transcript::Transcript;
