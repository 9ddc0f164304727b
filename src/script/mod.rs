//! The script language: command lines in, answers and diagnostics out. `docs/reference/scripts.md`
//! is its manual.

mod batch;
#[doc(hidden)]
mod command;
#[cfg(any(feature = "app", all(test, feature = "cli")))]
#[doc(hidden)]
mod console;
#[doc(hidden)]
mod execute;
#[doc(hidden)]
mod parse;
mod plain;
mod print;
mod problem;
mod session;
mod source;
mod stream;
#[cfg(feature = "cli")]
mod threads;

pub use problem::{Diagnostic, Problem};
pub use stream::{StreamError, run};

#[cfg(feature = "cli")]
pub(crate) use threads::run_on_threads;

// The programs each use a part of these. They are no stable interface.
#[doc(hidden)]
pub use {
    command::{Command, Verb},
    execute::{Reply, ScriptTarget},
    parse::{first_line, lines, with_line_feeds},
    stream::final_board,
};

#[cfg(any(feature = "app", all(test, feature = "cli")))]
#[doc(hidden)]
pub use console::{Mark, Opening, Run, Status, Transcript, is_meant_as_script, rejections};
