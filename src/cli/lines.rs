//! A conversation on standard input and output, a line at a time.

use std::io::{self, BufRead, Read, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;

use super::{decoded, unless_pipe_closed};

/// The rest of a longer line is skipped.
const MAX_LINE_BYTES: u64 = 4096;

/// `hear` gives what to write, and whether to go on after it.
pub(super) fn converse(
    mut hear: impl FnMut(&str) -> ControlFlow<String, String>,
) -> Result<ExitCode, String> {
    let (mut input, unreadable) = (io::BufReader::new(decoded(io::stdin())), |error| {
        format!("cannot read standard input: {error}")
    });
    loop {
        let mut line = Vec::new();
        let length = (&mut input)
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .map_err(unreadable)?;
        if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n').map_err(unreadable)?;
            line.extend("…".bytes());
        }
        let reply = if length == 0 {
            ControlFlow::Break(String::new())
        } else {
            hear(&String::from_utf8_lossy(&line))
        };
        let (ControlFlow::Continue(text) | ControlFlow::Break(text)) = &reply;
        let written = io::stdout().write_all(text.as_bytes());
        if written.is_err() || reply.is_break() {
            return unless_pipe_closed(written).map(|()| ExitCode::SUCCESS);
        }
    }
}
