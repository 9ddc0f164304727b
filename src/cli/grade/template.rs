//! The commands that build and run a solution, as the teacher wrote them.

use std::ffi::OsString;
use std::path::Path;

use crate::cli::program::paths::from_anywhere;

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

    pub fn words(&self) -> &[String] {
        &self.0
    }

    pub fn names_output(&self) -> bool {
        self.0.iter().any(|word| word.contains(OUT))
    }

    pub fn has_fixed_program(&self) -> bool {
        !self.0[0].contains(FILE) && !self.0[0].contains(OUT)
    }

    pub fn filled(&self, file: &Path, out: &Path) -> Vec<OsString> {
        let with_file = |text: &str| {
            let parts = text.split(FILE).map(|part| from_anywhere(part.as_ref()));
            Vec::from_iter(parts).join(file.as_os_str())
        };
        let fill =
            |word: &String| Vec::from_iter(word.split(OUT).map(with_file)).join(out.as_os_str());
        self.0.iter().map(fill).collect()
    }
}
