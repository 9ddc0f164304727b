//! What a solution made of one script, and how that is reported.

use std::fmt;
use std::mem::discriminant;
use std::process::ExitStatus;
use std::time::Duration;

use serde_json::{Value, json};

use super::explanation::{Section, explain};
use crate::cli::program::{Attempt, Ending, Excess};
use crate::cli::terminal::printable;
use crate::judge::{Difference, FailureFile, Strictness, Trial, first_difference};
use crate::script::{Verb, with_line_feeds};

const LINES_SHOWN: usize = 40;
const CHARACTERS_SHOWN: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    WrongAnswer,
    Crash(ExitStatus),
    /// It counts as a crash, as running out of memory does anywhere else.
    Exceeded(Excess),
    TimeOut(Duration),
    EndlessOutput,
}

impl Verdict {
    /// Its one word, for tables and JSON.
    pub fn word(self) -> &'static str {
        match self {
            Self::Right => "ok",
            Self::WrongAnswer => "wrong",
            Self::Crash(_) | Self::Exceeded(_) => "crash",
            Self::TimeOut(_) => "time-out",
            Self::EndlessOutput => "endless",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Right => write!(f, "The outputs agree."),
            Self::WrongAnswer => write!(f, "Wrong answer."),
            Self::Crash(status) => write!(f, "Crash: the program ended with {status}."),
            Self::Exceeded(excess) => {
                write!(f, "Crash: the program was stopped for using {excess}.")
            }
            Self::TimeOut(limit) => write!(
                f,
                "Time-out: the program was still running after {limit:?}."
            ),
            Self::EndlessOutput => write!(
                f,
                "Endless output: the program was stopped after printing far too much."
            ),
        }
    }
}

pub struct Outcome {
    pub trial: Trial,
    pub attempt: Attempt,
    pub verdict: Verdict,
    expected: String,
    strictness: Strictness,
    difference: Option<Difference>,
}

impl Outcome {
    /// `limit` is the time that the attempt was given.
    pub fn new(
        trial: Trial,
        expected: String,
        attempt: Attempt,
        strictness: Strictness,
        limit: Duration,
    ) -> Self {
        let difference = compare(&expected, &attempt.output, strictness);
        // An ANSI C `main` with no `return` exits with any status.
        let has_finished = attempt.output.split_whitespace().next_back() == Some("f");
        let forgives_status = strictness == Strictness::Lenient && has_finished;
        let verdict = match attempt.ending {
            Ending::TimedOut => Verdict::TimeOut(limit),
            Ending::Endless => Verdict::EndlessOutput,
            Ending::Exceeded(excess) => Verdict::Exceeded(excess),
            Ending::Crashed(status) if status.code().is_none() || !forgives_status => {
                Verdict::Crash(status)
            }
            _ if difference.is_some() => Verdict::WrongAnswer,
            _ => Verdict::Right,
        };
        Self {
            trial,
            attempt,
            verdict,
            expected,
            strictness,
            difference,
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Right
    }

    pub fn fails_like(&self, other: &Self) -> bool {
        !self.passed() && discriminant(&self.verdict) == discriminant(&other.verdict)
    }

    /// What there is to say of a run that has passed.
    pub fn remark(&self) -> Option<String> {
        match self.attempt.ending {
            Ending::Crashed(status) if status.code().is_some() && self.difference.is_none() => {
                Some(format!(
                    "The program ended with {status}, which only --strict counts as a fault. \
                 Does main lack a \"return 0\"?"
                ))
            }
            _ => None,
        }
    }

    /// The index of the script's line at which the output goes wrong.
    pub fn blamed_line(&self) -> Option<usize> {
        self.trial.blame(self.difference.clone()?).0
    }

    pub fn blamed_verb(&self) -> Option<Verb> {
        Some(self.trial.command(self.blamed_line()?).verb)
    }

    pub fn has_right_output(&self) -> bool {
        self.difference.is_none()
    }

    /// Whether the program ended by itself, with every answer right up to the `f`.
    pub fn fails_only_at_finish(&self) -> bool {
        let has_ended = matches!(self.verdict, Verdict::WrongAnswer | Verdict::Crash(_));
        has_ended && (self.difference.is_none() || self.blamed_verb() == Some(Verb::Finish))
    }

    /// The board and the reason for a wrong answer, or else what the program has complained of.
    pub fn explanation(&self) -> Vec<Section> {
        let stderr = &self.attempt.stderr;
        match &self.difference {
            Some(difference) if self.verdict == Verdict::WrongAnswer => {
                let (blamed, fault) = self.trial.blame(difference.clone());
                explain(&self.trial, blamed, &fault)
            }
            _ if stderr.trim().is_empty() => Vec::new(),
            _ => vec![Section::new("The end of its standard error", stderr)],
        }
    }

    /// Why an answer is wrong, without the board.
    fn reason(&self) -> Option<Section> {
        self.explanation()
            .pop()
            .filter(|_| self.verdict == Verdict::WrongAnswer)
    }

    /// The failure in one line.
    pub fn gist(&self) -> String {
        let reason = self.reason();
        let start = |section: Section| Vec::from_iter(section.text.lines().take(2)).join(" ");
        reason.map_or(self.verdict.to_string(), start)
    }

    pub fn is_crash(&self) -> bool {
        matches!(self.verdict, Verdict::Crash(_) | Verdict::Exceeded(_))
    }

    /// How the program has crashed, with its own last words if it had any.
    pub fn cause_of_crash(&self) -> Option<String> {
        // A stack trace's frames are indented, and Java announces its options at every start.
        let is_telling = |line: &&str| {
            line.starts_with(|first: char| !first.is_whitespace()) && !line.starts_with("Picked up")
        };
        let last_words = self.attempt.start_of_stderr.lines().rfind(is_telling);
        self.is_crash().then(|| match last_words {
            Some(line) => format!("{} {line}", self.verdict),
            None => self.verdict.to_string(),
        })
    }

    pub fn report(&self) -> String {
        let mut sections = vec![
            Section::new("Script", self.trial.to_string()),
            Section::new("Expected output", &self.expected),
            Section::new("The program's output", &self.attempt.output),
        ];
        sections.extend(self.explanation());
        let sections: String = sections.iter().map(shown).collect();
        format!("{}\n{sections}", self.verdict)
    }

    pub fn to_file(&self) -> FailureFile {
        FailureFile {
            verdict: self.verdict.to_string(),
            strict: self.strictness == Strictness::Exact,
            script: self.trial.to_string(),
            expected: self.expected.clone(),
            output: self.attempt.output.clone(),
        }
    }

    pub fn to_json(&self) -> Value {
        let is_wrong = self.verdict == Verdict::WrongAnswer;
        let blamed = self.blamed_line().filter(|_| is_wrong);
        json!({
            "message": self.verdict.to_string(),
            "script": self.trial.to_string(),
            "expected": self.expected,
            "output": self.attempt.output,
            "stderr": self.attempt.stderr,
            "line": blamed.map(|index| self.trial.line_number(index)),
            "command": blamed.map(|index| self.trial.command(index).to_string()),
            "reason": self.reason().map(|section| section.text),
        })
    }
}

fn compare(expected: &str, found: &str, strictness: Strictness) -> Option<Difference> {
    if found == expected {
        return None;
    }
    let found = match strictness {
        Strictness::Lenient => &with_line_feeds(found),
        Strictness::Exact => found,
    };
    let mut expected_lines = expected.split_terminator('\n').map(String::from);
    let mut found_lines = found.split_terminator('\n').map(String::from);
    let difference = first_difference(&mut expected_lines, &mut found_lines, strictness);
    if difference.is_some() || strictness == Strictness::Lenient {
        return difference;
    }
    // The lines are the same, so only the last line feed can be missing.
    let (index, last_line) = expected.lines().enumerate().last()?;
    Some(Difference::missing_last_line_feed(index, last_line))
}

/// A section's title and the start of its text, with nothing in it that a terminal would act on.
pub fn shown(Section { title, text }: &Section) -> String {
    let mut shown = format!("\n{title}:\n");
    for line in text.lines().take(LINES_SHOWN) {
        let start: String = line.chars().take(CHARACTERS_SHOWN).collect();
        shown += &format!("  {}\n", printable(&start));
    }
    let count = text.lines().count();
    if count == 0 {
        shown += "  (nothing)\n";
    } else if count > LINES_SHOWN {
        shown += &format!("  ({} more lines)\n", count - LINES_SHOWN);
    }
    shown
}
