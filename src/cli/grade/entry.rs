//! Turning a file that was handed in into a command to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::template::Template;
use crate::cli::program::access::Access;
use crate::cli::program::folder::link;
use crate::cli::program::{Ending, Folder, Program, Sandbox};

const BUILD_TIME: Duration = Duration::from_secs(120);

/// One solution, copied into a folder of its own.
pub struct Entry<'a> {
    access: &'a Access,
    sandbox: Option<Sandbox>,
    /// It holds `folder` and `out`.
    root: PathBuf,
    /// Where it is built. Each run gets a new folder like it.
    folder: PathBuf,
    /// The copy, from that folder.
    file: PathBuf,
    out: PathBuf,
    _temporary: TempDir,
}

impl<'a> Entry<'a> {
    pub fn new(original: &Path, access: &'a Access) -> io::Result<Self> {
        let temporary = tempfile::tempdir()?;
        let root = if cfg!(unix) {
            temporary.path().canonicalize()?
        } else {
            temporary.path().into()
        };
        let folder = root.join("files");
        fs::create_dir(&folder)?;
        let name = original.file_name().unwrap_or("solution".as_ref());
        copy(original, &folder.join(name))?;
        access.link_into(&folder)?;
        // A bare name would be sought on the PATH, and one that starts with - taken for an option.
        // Windows seeks a program from the grader's own folder.
        let start = if cfg!(unix) { Path::new(".") } else { &folder };
        Ok(Self {
            access,
            sandbox: access.sandbox_for(original, &root),
            file: start.join(name),
            out: root.join(format!("solution{}", std::env::consts::EXE_SUFFIX)),
            root,
            folder,
            _temporary: temporary,
        })
    }

    fn command(&self, template: &Template) -> Vec<OsString> {
        let mut command = template.filled(&self.file, &self.out);
        if let Some(program) = self.access.behind_shim(&template.words()[0]) {
            command[0] = program.into();
        }
        command
    }

    /// Returns the compiler's complaint if the build fails. An error is nobody's but the teacher's.
    pub fn build(&self, template: &Template) -> Result<Option<String>, String> {
        let mut compiler = Program::new(self.command(template))?;
        compiler.folder = Folder::Kept(self.folder.clone());
        compiler.sandbox = self.sandbox.clone().map(|sandbox| Sandbox {
            writable: vec![self.root.clone()],
            ..sandbox
        });
        let attempt = compiler
            .attempt("", 0, BUILD_TIME)
            .map_err(|error| compiler.cannot_run(&error))?;
        Ok(match attempt.ending {
            Ending::Normal => None,
            Ending::TimedOut => Some(format!("the build was still running after {BUILD_TIME:?}")),
            Ending::Exceeded(excess) => Some(format!("the build used {excess}")),
            _ => Some(attempt.output + &attempt.start_of_stderr),
        })
    }

    pub fn program(&self, run: Option<&Template>, was_built: bool) -> Result<Program, String> {
        let mut program = Program::new(match run {
            Some(template) => self.command(template),
            None if was_built => vec![self.out.clone().into()],
            None => vec![self.file.clone().into()],
        })?;
        program.folder = Folder::NewLike(self.folder.clone());
        program.sandbox = self.sandbox.clone();
        Ok(program)
    }
}

/// A link within a folder stays a link, so that it brings no other file into the sandbox.
fn copy(original: &Path, place: &Path) -> io::Result<()> {
    if !original.is_dir() {
        return fs::copy(original, place).map(drop);
    }
    fs::create_dir(place)?;
    for entry in fs::read_dir(original)? {
        let entry = entry?;
        let kind = entry.file_type()?;
        let place = place.join(entry.file_name());
        if kind.is_symlink() {
            link(&entry.path().read_link()?, &place)?;
        } else if kind.is_dir() || kind.is_file() {
            copy(&entry.path(), &place)?;
        }
    }
    Ok(())
}
