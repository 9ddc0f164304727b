//! The paths within the words of a command.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// Whether a path ends before this letter within a word, as in `a.jar:b.jar` or `cat 'a' <b`.
pub fn divides_paths(letter: char) -> bool {
    letter.is_whitespace() || "\"'=:,;<>|&()!".contains(letter)
}

/// The option of a compiler that a path is joined to, as in `-Iinclude`, and the rest.
pub fn split_option(part: &str) -> (&str, &str) {
    let has_option = part.starts_with("-I") || part.starts_with("-L");
    part.split_at(if has_option { 2 } else { 0 })
}

/// A word of a command, in which each path that no link can stand in for is made absolute.
pub fn from_anywhere(word: &OsStr) -> OsString {
    if let Some(path) = unlinked(Path::new(word)) {
        return path.into();
    }
    let Some(word) = word.to_str() else {
        return word.into();
    };
    let mut changed = OsString::new();
    for part in word.split_inclusive(divides_paths) {
        let (option, rest) = split_option(part);
        let path = rest.trim_end_matches(divides_paths);
        changed.push(option);
        changed.push(unlinked(Path::new(path)).unwrap_or_else(|| path.into()));
        changed.push(&rest[path.len()..]);
    }
    changed
}

/// The absolute path of something that exists, unless a new folder has a link that leads to it.
fn unlinked(mut path: &Path) -> Option<PathBuf> {
    let has_no_link = path.starts_with("..") || cfg!(not(unix));
    if !has_no_link || !path.exists() {
        return None;
    }
    // In a sandbox the current folder is not there to go up from.
    let mut folder = std::env::current_dir().ok()?;
    while let Ok(rest) = path.strip_prefix("..") {
        folder.pop();
        path = rest;
    }
    Some(folder.join(path))
}
