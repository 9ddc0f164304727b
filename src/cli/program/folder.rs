//! The folder in which a program runs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use tempfile::TempDir;

/// In bytes. A larger file would take too long to copy for each run.
const LARGEST_COPIED: u64 = 64 << 10;

#[derive(Clone)]
pub enum Folder {
    /// This one, in which what it writes stays.
    Kept(PathBuf),
    /// A new one for each run, with a copy of each thing in this one or a link to it. So relative
    /// paths work, and the files that a run makes go with it.
    NewLike(PathBuf),
}

impl Folder {
    /// Has `command` start in it. A new folder lasts for as long as the result is kept.
    pub fn prepare_for(&self, command: &mut Command) -> io::Result<Option<TempDir>> {
        match self {
            Self::Kept(path) => {
                command.current_dir(path);
                Ok(None)
            }
            Self::NewLike(model) => {
                let temporary = tempfile::tempdir()?;
                fill_like(model, temporary.path(), is_small_data)?;
                command.current_dir(&temporary);
                Ok(Some(temporary))
            }
        }
    }
}

/// Puts a link to each thing in `model` into `folder`, or a copy of those that `is_copied` picks.
pub fn fill_like(
    model: &Path,
    folder: &Path,
    is_copied: fn(&fs::Metadata) -> bool,
) -> io::Result<()> {
    for entry in fs::read_dir(std::path::absolute(model)?)? {
        let entry = entry?;
        let place = folder.join(entry.file_name());
        let has_copy = entry.metadata().is_ok_and(|file| is_copied(&file))
            && fs::copy(entry.path(), &place).is_ok();
        if !has_copy {
            link(&entry.path(), &place)?;
        }
    }
    Ok(())
}

/// Such a file may be a scratch file that an earlier run by hand has left.
fn is_small_data(file: &fs::Metadata) -> bool {
    // A program that has just been written cannot always be started.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(file) & 0o111 != 0 {
        return false;
    }
    file.is_file() && file.len() <= LARGEST_COPIED
}

#[cfg(unix)]
pub fn link(target: &Path, place: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, place)
}

/// Symbolic links need a privilege here. What gets no link is reached through its absolute path.
#[cfg(not(unix))]
pub fn link(target: &Path, place: &Path) -> io::Result<()> {
    let _ = fs::hard_link(target, place);
    Ok(())
}
