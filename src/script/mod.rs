//! The script language: command lines in, answers and diagnostics out. `docs/scripts.md` is its manual.

mod command;
mod execute;
mod parse;
mod print;
mod problem;
mod stream;

pub(crate) use command::COMMANDS;
pub use problem::{Diagnostic, Problem};
pub use stream::{StreamError, run};
