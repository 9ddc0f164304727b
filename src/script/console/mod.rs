//! What a page's console needs of a script: to check it, to run it in short steps, and to keep
//! its output.

mod check;
mod opening;
mod stepwise;
mod transcript;

pub(crate) use check::rejections;
pub(crate) use opening::{Opening, is_meant_as_script};
pub(crate) use stepwise::{Mark, Run, Status};
pub(crate) use transcript::Transcript;
