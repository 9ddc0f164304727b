//! `filotto [FILE]`: runs a script.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::ExitCode;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{complain, unless_pipe_closed};
use crate::script::{self, StreamError};

const DIAGNOSTICS_SHOWN: u64 = 100;

pub(super) fn run(file: Option<&Path>) -> Result<ExitCode, String> {
    let file = file.filter(|path| *path != "-");
    let name = file.map_or("standard input".into(), |path| path.display().to_string());
    let unreadable = |error| format!("cannot read {name}: {error}");
    let bytes: Box<dyn Read> = match file {
        Some(path) => Box::new(File::open(path).map_err(unreadable)?),
        None => Box::new(io::stdin().lock()),
    };
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);

    let mut rejected = 0;
    let result = script::run(text, io::stdout().lock(), |diagnostic| {
        rejected += 1;
        if rejected <= DIAGNOSTICS_SHOWN {
            complain(diagnostic);
        }
    });
    if rejected > DIAGNOSTICS_SHOWN {
        complain(format!("{} more not shown; {rejected} lines were rejected in all", rejected - DIAGNOSTICS_SHOWN));
    }
    match result {
        Err(StreamError::Read(error)) => return Err(unreadable(error)),
        Err(StreamError::Write(error)) => unless_pipe_closed(Err(error))?,
        Ok(()) => {}
    }
    Ok(ExitCode::from(u8::from(rejected > 0)))
}
