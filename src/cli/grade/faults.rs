//! The distinct faults of a class, and their files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Grade;
use crate::cli::judge::Outcome;
use crate::cli::terminal::write_file;
use crate::play::history::Fingerprint;
use crate::script::Verb;

pub struct LetterFailure<'a> {
    pub letter: char,
    pub failure: &'a Outcome,
}

impl LetterFailure<'_> {
    pub fn all_of(grade: &Grade) -> impl Iterator<Item = LetterFailure<'_>> {
        let letters = Verb::ALL.iter().zip(&grade.letters);
        letters.filter_map(|(verb, verdict)| {
            Some(LetterFailure {
                letter: verb.letter(),
                failure: verdict.failure()?,
            })
        })
    }

    /// It is named by its content, so equal faults share a file, and no other is overwritten.
    pub fn script_path(&self, folder: &Path) -> PathBuf {
        let Outcome {
            trial,
            attempt,
            verdict,
            ..
        } = self.failure;
        let mut content = Fingerprint::default()
            .with_text(&trial.to_string())
            .with_text(&attempt.output);
        if self.failure.is_crash() {
            content = content.with_text(&verdict.to_string());
        }
        folder.join(format!(
            "{}-{}-{:08x}.in",
            self.letter,
            verdict.word(),
            content.short()
        ))
    }
}

/// Each distinct fault by its script's path, with the names of the solutions that have it.
pub fn distinct<'a>(
    grades: &'a [Grade],
    folder: &Path,
) -> BTreeMap<PathBuf, (&'a Outcome, Vec<&'a str>)> {
    let mut faults = BTreeMap::new();
    for grade in grades {
        for fault in LetterFailure::all_of(grade) {
            let (_, names) = faults
                .entry(fault.script_path(folder))
                .or_insert((fault.failure, Vec::new()));
            names.push(grade.name.as_str());
        }
    }
    faults
}

/// Writes each one's script, and beside it the file that the page opens.
pub fn save(grades: &[Grade], folder: &Path) -> Result<(), String> {
    for (path, (failure, _)) in distinct(grades, folder) {
        std::fs::create_dir_all(folder)
            .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
        write_file(&path, &failure.trial.to_string())?;
        write_file(&path.with_extension("json"), &failure.to_file().to_json())?;
    }
    Ok(())
}
