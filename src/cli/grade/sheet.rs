//! The grades as a table, as CSV and as JSON.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::faults::{LetterFailure, distinct};
use super::letters::UNTESTED;
use super::{Grade, Obstacle, SpeedGrade};
use crate::cli::judge::SpeedVerdict;
use crate::cli::terminal::{aligned, printable};
use crate::escape::spreadsheet::as_text;
use crate::script::Verb;

const CHARACTERS_OF_COMPLAINT: usize = 200;

impl Grade {
    fn verdict(&self) -> &'static str {
        match self.obstacle {
            Some(Obstacle::BuildFailed(_)) => "build-failed",
            Some(Obstacle::CannotRun(_)) => "cannot-run",
            None if self.passes() => "pass",
            None if self.fails() => "fail",
            None => "unmeasured",
        }
    }

    fn message(&self) -> Option<String> {
        if let Some(Obstacle::BuildFailed(message) | Obstacle::CannotRun(message)) = &self.obstacle
        {
            return Some(message.clone());
        }
        let crash = LetterFailure::all_of(self).find_map(|fault| fault.failure.cause_of_crash());
        self.remark.clone().or(crash)
    }

    /// The one line of the message that says most.
    fn short_message(&self) -> Option<String> {
        let message = self.message()?;
        let lines = || message.lines();
        let line = lines()
            .find(|line| line.contains("error:") || line.contains("undefined reference"))
            .or_else(|| lines().next())?;
        Some(line.chars().take(CHARACTERS_OF_COMPLAINT).collect())
    }

    fn fields(&self, has_speed: bool) -> Vec<String> {
        let mut fields = vec![self.name.clone(), self.verdict().into()];
        fields.extend(self.letters.iter().map(|verdict| verdict.word().into()));
        if has_speed {
            fields.push(
                self.speed
                    .as_ref()
                    .map_or(UNTESTED.into(), SpeedGrade::in_words),
            );
        }
        fields
    }
}

impl SpeedGrade {
    fn operations_with(&self, wanted: SpeedVerdict) -> Vec<&'static str> {
        let chosen = self
            .operations
            .iter()
            .filter(|&&(verdict, _)| verdict == wanted);
        chosen.map(|&(_, name)| name).collect()
    }

    /// Such as `slow: v s; failed: t`.
    fn in_words(&self) -> String {
        let mut parts = Vec::new();
        for verdict in [
            SpeedVerdict::TooSlow,
            SpeedVerdict::Failed,
            SpeedVerdict::Unmeasured,
        ] {
            let names = self.operations_with(verdict);
            if !names.is_empty() {
                parts.push(format!("{}: {}", verdict.word(), names.join(" ")));
            }
        }
        if parts.is_empty() {
            self.verdict.word().into()
        } else {
            parts.join("; ")
        }
    }

    fn to_json(&self) -> Value {
        json!({
            "verdict": self.verdict.word(),
            "slow": self.operations_with(SpeedVerdict::TooSlow),
            "failed": self.operations_with(SpeedVerdict::Failed),
            "unmeasured": self.operations_with(SpeedVerdict::Unmeasured),
        })
    }
}

fn headings(has_speed: bool) -> Vec<String> {
    let mut headings = vec!["solution".into(), "verdict".into()];
    headings.extend(Verb::ALL.iter().map(|verb| verb.letter().into()));
    headings.extend(has_speed.then(|| "speed".into()));
    headings
}

pub fn table(grades: &[Grade], folder: &Path, has_speed: bool) -> String {
    let shown = |field: String| {
        if field == UNTESTED {
            "-".into()
        } else {
            printable(&field)
        }
    };
    let mut rows = vec![headings(has_speed)];
    rows.extend(
        grades
            .iter()
            .map(|grade| grade.fields(has_speed).into_iter().map(shown).collect()),
    );
    let passed = grades.iter().filter(|grade| grade.passes()).count();
    let mut text = format!(
        "{}\nPassed: {passed} of {}.\n",
        aligned(&rows),
        grades.len()
    );
    for grade in grades {
        if let Some(message) = grade.short_message() {
            text += &printable(&format!("{}: {message}", grade.name));
            text += "\n";
        }
    }
    for (path, (failure, names)) in distinct(grades, folder) {
        text += &format!("\n{}: {}\n", path.display(), printable(&names.join(", ")));
        text += &format!("  {}\n", printable(&failure.gist()));
    }
    text
}

pub fn csv(
    grades: &[Grade],
    folder: &Path,
    has_speed: bool,
) -> Result<String, Box<dyn std::error::Error>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record([headings(has_speed), vec!["faults".into(), "message".into()]].concat())?;
    for grade in grades {
        let paths = LetterFailure::all_of(grade)
            .map(|fault| fault.script_path(folder).display().to_string());
        let mut fields = grade.fields(has_speed);
        fields.push(Vec::from_iter(paths).join(" "));
        fields.push(grade.short_message().unwrap_or_default());
        writer.write_record(fields.into_iter().map(as_text))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

pub fn json(grades: &[Grade], folder: &Path) -> Value {
    let of_fault = |fault: LetterFailure| {
        json!({
            "letter": fault.letter,
            "file": fault.script_path(folder).to_string_lossy(),
            "failure": fault.failure.to_json(),
        })
    };
    let of_grade = |grade: &Grade| {
        let letters = Verb::ALL.iter().zip(&grade.letters);
        let letters: Map<String, Value> = letters
            .map(|(verb, verdict)| (verb.letter().into(), verdict.word().into()))
            .collect();
        json!({
            "solution": grade.name,
            "verdict": grade.verdict(),
            "letters": letters,
            "speed": grade.speed.as_ref().map(SpeedGrade::to_json),
            "faults": Vec::from_iter(LetterFailure::all_of(grade).map(of_fault)),
            "message": grade.message(),
        })
    };
    grades.iter().map(of_grade).collect()
}
