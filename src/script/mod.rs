//! The script language: command lines in, answers and diagnostics out. `docs/scripts.md` is its
//! manual.

mod check;
mod command;
mod execute;
mod opening;
mod parse;
mod plain;
mod print;
mod problem;
mod reader;
mod stepwise;
mod stream;
mod transcript;

pub use problem::{Diagnostic, Problem};
pub use stream::{StreamError, run};

pub(crate) use check::rejections;
pub(crate) use command::{COMMANDS, Command, Usage, Verb};
#[cfg(feature = "cli")]
pub(crate) use execute::Reply;
pub(crate) use execute::ScriptTarget;
pub(crate) use opening::{Opening, is_meant_as_script};
pub(crate) use parse::{first_line, lines, with_line_feeds};
pub(crate) use stepwise::{Mark, Run, Status};
#[cfg(feature = "cli")]
pub(crate) use stream::final_board;
pub(crate) use transcript::Transcript;
