//! Turning a file that was handed in into a command to run.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::cli::program::{Ending, Program};

const BUILD_TIME: Duration = Duration::from_secs(120);
const FILE: &str = "{}";
const OUT: &str = "{out}";

/// A command line with `{}` for the file and `{out}` for what is built from it. No shell reads it,
/// so a file's name is never more than a name.
#[derive(Clone)]
pub struct Template(Vec<String>);

impl Template {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let words = shlex::split(text).ok_or("a quotation mark is not closed")?;
        if !words
            .iter()
            .any(|word| word.contains(FILE) || word.contains(OUT))
        {
            return Err("expected a command with {} for the file, such as 'cc {} -o {out}'");
        }
        Ok(Self(words))
    }

    pub fn names_output(&self) -> bool {
        self.0.iter().any(|word| word.contains(OUT))
    }

    pub fn has_fixed_program(&self) -> bool {
        !self.0[0].contains(FILE) && !self.0[0].contains(OUT)
    }

    fn filled(&self, entry: &Entry) -> Vec<OsString> {
        let with_file = |text: &str| {
            Vec::from_iter(text.split(FILE).map(OsStr::new)).join(entry.file.as_os_str())
        };
        let fill = |word: &String| {
            Vec::from_iter(word.split(OUT).map(with_file)).join(entry.out.as_os_str())
        };
        self.0.iter().map(fill).collect()
    }
}

pub struct Entry {
    file: PathBuf,
    out: PathBuf,
}

impl Entry {
    /// What is built goes into `folder`.
    pub fn new(file: &Path, folder: &Path) -> Self {
        Self {
            // A bare name would be sought on the PATH, and one that starts with - taken for an option.
            file: Path::new(".").join(file),
            out: folder.join(format!("solution{}", std::env::consts::EXE_SUFFIX)),
        }
    }

    /// Returns the compiler's complaint if the build fails. An error is nobody's but the teacher's.
    pub fn build(&self, template: &Template) -> Result<Option<String>, String> {
        let compiler = Program::new(template.filled(self))?;
        let attempt = compiler
            .attempt("", 0, BUILD_TIME)
            .map_err(|error| compiler.cannot_run(&error))?;
        Ok(match attempt.ending {
            Ending::Normal => None,
            Ending::TimedOut => Some(format!("the build was still running after {BUILD_TIME:?}")),
            _ => Some(attempt.output + &attempt.start_of_stderr),
        })
    }

    pub fn command(&self, run: Option<&Template>, was_built: bool) -> Vec<OsString> {
        match run {
            Some(template) => template.filled(self),
            None if was_built => vec![self.out.clone().into()],
            None => vec![self.file.clone().into()],
        }
    }
}
