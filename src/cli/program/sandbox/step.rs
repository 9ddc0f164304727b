//! Setting a sandbox up takes many system calls, whose errors look alike.

use std::io;

/// Says which step an error comes from.
pub(super) fn step<T>(what: &str, result: Result<T, impl Into<io::Error>>) -> io::Result<T> {
    result.map_err(|error| io::Error::other(format!("cannot {what}: {}", error.into())))
}
