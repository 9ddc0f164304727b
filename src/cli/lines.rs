//! A conversation on standard input and output, a line at a time.

use std::io::{self, BufRead, Read, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;

use super::terminal::{decoded, unless_pipe_closed};

/// The rest of a longer line is skipped.
const MAX_LINE_BYTES: u64 = 4096;

/// `respond` gives what to write for each line, and whether to go on after it.
pub(super) fn converse(
    mut respond: impl FnMut(&str) -> ControlFlow<String, String>,
) -> Result<ExitCode, String> {
    let mut input = io::BufReader::new(decoded(io::stdin()));
    let unreadable = |error| format!("cannot read standard input: {error}");
    while let Some(line) = read_line(&mut input).map_err(unreadable)? {
        let reply = respond(&line);
        let (ControlFlow::Continue(text) | ControlFlow::Break(text)) = &reply;
        let written = io::stdout().write_all(text.as_bytes());
        if written.is_err() || reply.is_break() {
            unless_pipe_closed(written)?;
            break;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The next line with its ending, or `None` at the end. One that is cut ends with an ellipsis.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    if length == 0 {
        return Ok(None);
    }
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        line.extend("…".bytes());
    }
    Ok(Some(String::from_utf8_lossy(&line).into_owned()))
}
