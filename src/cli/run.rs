//! `filotto [FILE]`: runs a script.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use super::terminal::{Input, complain, decoded, exit_code, unless_pipe_closed};
use crate::script::{self, StreamError};

const DIAGNOSTICS_SHOWN: u64 = 100;

pub(super) fn run(file: Option<&Path>) -> Result<ExitCode, String> {
    let Input { name, bytes } = Input::open(file)?;
    let mut rejected = 0;
    let result = script::run_on_threads(decoded(bytes), io::stdout(), |diagnostic| {
        rejected += 1;
        if rejected <= DIAGNOSTICS_SHOWN {
            complain(diagnostic);
        }
    });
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
