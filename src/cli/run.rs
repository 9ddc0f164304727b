//! `filotto [FILE]`: runs a script.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use super::terminal::{Input, complain, decoded, exit_code, unless_pipe_closed};
use crate::script::{self, StreamError};
use crate::search::parallel::every_core;

const DIAGNOSTICS_SHOWN: u64 = 100;

pub(super) fn run(file: Option<&Path>) -> Result<ExitCode, String> {
    let Input { name, bytes } = Input::open(file)?;
    let mut rejected = 0;
    let reject = |diagnostic| {
        rejected += 1;
        if rejected <= DIAGNOSTICS_SHOWN {
            complain(diagnostic);
        }
    };
    let result = script::run_on_threads(decoded(bytes), io::stdout(), reject, has_room_for_threads);
    if rejected > DIAGNOSTICS_SHOWN {
        let hidden = rejected - DIAGNOSTICS_SHOWN;
        complain(format!(
            "{hidden} more not shown; {rejected} lines were rejected in all"
        ));
    }
    match result {
        Err(StreamError::Read(error)) => return Err(format!("cannot read {name}: {error}")),
        Err(StreamError::Write(error)) => unless_pipe_closed(Err(error))?,
        Ok(()) => {}
    }
    Ok(exit_code(rejected == 0))
}

/// The allocator reserves 64 MB of addresses for each thread, and a limit on memory counts them.
fn has_room_for_threads() -> bool {
    #[cfg(unix)]
    if rustix::process::getrlimit(rustix::process::Resource::As)
        .current
        .is_some()
    {
        return false;
    }
    every_core() > 1
}
