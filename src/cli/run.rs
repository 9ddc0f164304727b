//! `filotto [FILE]`: runs a script.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use super::{Input, complain, decoded, unless_pipe_closed};
use crate::script::{self, StreamError};

const DIAGNOSTICS_SHOWN: u64 = 100;

pub(super) fn run(file: Option<&Path>) -> Result<ExitCode, String> {
    let input = Input::open(file)?;
    let (text, name) = (decoded(input.bytes), input.name);

    let mut rejected = 0;
    let result = script::run(text, io::stdout().lock(), |diagnostic| {
        rejected += 1;
        if rejected <= DIAGNOSTICS_SHOWN {
            complain(diagnostic);
        }
    });
    if rejected > DIAGNOSTICS_SHOWN {
        complain(format!(
            "{} more not shown; {rejected} lines were rejected in all",
            rejected - DIAGNOSTICS_SHOWN
        ));
    }
    match result {
        Err(StreamError::Read(error)) => return Err(format!("cannot read {name}: {error}")),
        Err(StreamError::Write(error)) => unless_pipe_closed(Err(error))?,
        Ok(()) => {}
    }
    Ok(ExitCode::from(u8::from(rejected > 0)))
}
