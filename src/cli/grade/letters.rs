//! A verdict for each command letter, so that one fault does not hide another.
//!
//! The edits print nothing, and can only be seen through a question. So the scripts are first cut
//! down to stones on free cells, and one question is sought that the solution answers rightly
//! there. Each kind of edit is then added and watched through that question. Last, the other
//! questions are tried with the edits that have passed.

use indicatif::ProgressBar;

use crate::cli::judge::{Checker, Outcome, Suite, Verdict};
use crate::judge::Selection;
use crate::script::Verb;

const MAX_KINDS_OF_CHATTER: usize = 8;
pub const UNTESTED: &str = "untested";

/// The simplest come first, as they are the likeliest to be right.
const QUESTIONS: [Verb; 5] = [
    Verb::List,
    Verb::Good,
    Verb::Bad,
    Verb::BlockGood,
    Verb::Won,
];
const EDITS: [Verb; 3] = [Verb::Insert, Verb::Erase, Verb::Create];

#[derive(Default)]
pub enum LetterVerdict {
    /// No script has the letter, or another fault keeps it from being seen.
    #[default]
    Untested,
    Passed,
    /// On this shrunk script.
    Failed(Box<Outcome>),
}

impl LetterVerdict {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Untested => UNTESTED,
            Self::Passed => "ok",
            Self::Failed(failure) => failure.verdict.word(),
        }
    }

    pub fn failure(&self) -> Option<&Outcome> {
        match self {
            Self::Failed(failure) => Some(failure),
            _ => None,
        }
    }
}

/// In the order of [`Verb::ALL`].
pub type LetterVerdicts = [LetterVerdict; Verb::ALL.len()];

pub fn test_letters(suite: &Suite, checker: &mut Checker) -> Result<LetterVerdicts, String> {
    let mut is_in_suite = [false; Verb::ALL.len()];
    for case in suite.cases() {
        case?
            .trial
            .verbs()
            .for_each(|verb| is_in_suite[verb as usize] = true);
    }
    let mut tester = Tester {
        suite,
        checker,
        letters: LetterVerdicts::default(),
        is_in_suite,
        bare: Selection::default(),
    };
    let Some(first_failure) = tester.first_failure(None)? else {
        Verb::ALL.iter().for_each(|&verb| tester.pass(verb));
        return Ok(tester.letters);
    };
    tester.tell_faults_apart()?;
    if tester
        .letters
        .iter()
        .all(|verdict| verdict.failure().is_none())
    {
        // It does not fail every time, or not on scripts that are cut down.
        let failure = tester.shrunk(first_failure)?;
        tester.fail(likeliest_culprit(&failure), failure);
    }
    Ok(tester.letters)
}

struct Tester<'a> {
    suite: &'a Suite,
    checker: &'a mut Checker,
    letters: LetterVerdicts,
    is_in_suite: [bool; Verb::ALL.len()],
    /// Scripts with no question, in a form that the solution can take.
    bare: Selection,
}

impl Tester<'_> {
    fn tell_faults_apart(&mut self) -> Result<(), String> {
        if !self.test_bare_scripts()? {
            return Ok(());
        }
        let mut untried = QUESTIONS.into_iter();
        let mut passed = Vec::new();
        let mut edits = self.bare.clone();
        for question in untried.by_ref() {
            if self.test_letter(question, &edits)? {
                edits = self.test_edits(question)?;
                passed.push(question);
                break;
            }
        }
        for question in untried {
            if self.test_letter(question, &edits)? {
                passed.push(question);
            }
        }
        self.test_together(passed, &edits)
    }

    /// Tries scripts with no question, and returns whether any question can be tested.
    fn test_bare_scripts(&mut self) -> Result<bool, String> {
        while let Some(failure) = self.shrunk_failure(&self.bare.clone())? {
            let (culprit, is_avoided) = self.avoid(&failure)?;
            self.fail(culprit, failure);
            if !is_avoided {
                return Ok(false);
            }
        }
        self.pass(Verb::Finish);
        Ok(true)
    }

    /// For a failure on a script with no question: the letter to blame, and whether it has found
    /// a way to keep that fault out of the later tests.
    fn avoid(&mut self, failure: &Outcome) -> Result<(Verb, bool), String> {
        if let Some(word) = chatter_before_finish(failure) {
            self.checker.chatter.push(word);
            return Ok((
                last_command(failure),
                self.checker.chatter.len() <= MAX_KINDS_OF_CHATTER,
            ));
        }
        if failure.fails_only_at_finish() && !has_crashed_before_finish(failure) {
            self.checker.overlooks_finish = true;
            return Ok((Verb::Finish, true));
        }
        let mut without_finish = self.bare.clone();
        without_finish.omits_finish = true;
        if !self.bare.omits_finish && self.passes_when_cut(failure, &without_finish)? {
            self.bare = without_finish;
            return Ok((Verb::Finish, true));
        }
        let mut on_small_boards = self.bare.clone();
        on_small_boards.omits_huge_boards = true;
        if on_small_boards.of(&failure.trial).is_none() {
            self.bare = on_small_boards;
            return Ok((Verb::Create, true));
        }
        let has_reached_finish = failure.has_right_output() && !self.bare.omits_finish;
        Ok((
            if has_reached_finish {
                Verb::Finish
            } else {
                last_command(failure)
            },
            false,
        ))
    }

    fn passes_when_cut(
        &mut self,
        failure: &Outcome,
        selection: &Selection,
    ) -> Result<bool, String> {
        match selection.of(&failure.trial) {
            Some(trial) => Ok(self.checker.failure_on(trial)?.is_none()),
            None => Ok(false),
        }
    }

    /// Returns those that pass.
    fn test_edits(&mut self, question: Verb) -> Result<Selection, String> {
        let mut passed = self.bare.clone();
        for edit in EDITS {
            if self.test_letter(edit, &passed.with(question))? {
                passed = passed.with(edit);
            }
        }
        Ok(passed)
    }

    /// One question may spoil the answer to another.
    fn test_together(&mut self, mut questions: Vec<Verb>, edits: &Selection) -> Result<(), String> {
        while !questions.is_empty() {
            let all = questions
                .iter()
                .fold(edits.clone(), |all, &question| all.with(question));
            let Some(failure) = self.shrunk_failure(&all)? else {
                break;
            };
            let culprit = likeliest_culprit(&failure);
            self.fail(culprit, failure);
            let Some(index) = questions.iter().position(|&question| question == culprit) else {
                break;
            };
            questions.remove(index);
        }
        Ok(())
    }

    /// Adds one letter to what has passed, and returns whether that passes too.
    fn test_letter(&mut self, verb: Verb, passed: &Selection) -> Result<bool, String> {
        if !self.is_in_suite[verb as usize] {
            return Ok(false);
        }
        let Some(failure) = self.shrunk_failure(&passed.with(verb))? else {
            self.pass(verb);
            return Ok(true);
        };
        let needs_letter = passed.of(&failure.trial).as_ref() != Some(&failure.trial);
        self.fail(
            if needs_letter {
                verb
            } else {
                likeliest_culprit(&failure)
            },
            failure,
        );
        Ok(false)
    }

    fn pass(&mut self, verb: Verb) {
        let verdict = &mut self.letters[verb as usize];
        if self.is_in_suite[verb as usize] && verdict.failure().is_none() {
            *verdict = LetterVerdict::Passed;
        }
    }

    /// A letter keeps its first failure.
    fn fail(&mut self, verb: Verb, failure: Outcome) {
        let verdict = &mut self.letters[verb as usize];
        if verdict.failure().is_none() {
            *verdict = LetterVerdict::Failed(Box::new(failure));
        }
    }

    /// With no selection, the scripts are run whole.
    fn first_failure(&mut self, selection: Option<&Selection>) -> Result<Option<Outcome>, String> {
        for case in self.suite.cases() {
            let whole = case?.trial;
            let trial = match selection {
                Some(selection) => selection.of(&whole),
                None => Some(whole),
            };
            if let Some(trial) = trial
                && let Some(failure) = self.checker.failure_on(trial)?
            {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn shrunk_failure(&mut self, selection: &Selection) -> Result<Option<Outcome>, String> {
        let failure = self.first_failure(Some(selection))?;
        failure.map(|failure| self.shrunk(failure)).transpose()
    }

    fn shrunk(&self, failure: Outcome) -> Result<Outcome, String> {
        self.checker.shrink(failure, &ProgressBar::hidden())
    }
}

/// The first word of a line such as "inserted" or "Welcome", if it comes before the `f` and cannot
/// be taken for a part of an answer.
fn chatter_before_finish(failure: &Outcome) -> Option<String> {
    let output = &failure.attempt.output;
    let word = output.split_whitespace().next()?;
    let is_like_an_answer = word.parse::<i64>().is_ok()
        || Verb::ALL
            .iter()
            .any(|verb| word == verb.letter().to_string());
    let has_finished = output.lines().skip(1).any(|line| line.trim() == "f");
    (has_finished && !is_like_an_answer).then(|| word.into())
}

/// With no question in the script, a crash at an edit looks just like a missing `f`.
fn has_crashed_before_finish(failure: &Outcome) -> bool {
    matches!(failure.verdict, Verdict::Crash(_)) && failure.attempt.output.trim().is_empty()
}

/// A shrunk script that crashes or hangs ends with the command that does it.
fn last_command(failure: &Outcome) -> Verb {
    let last = failure.trial.verbs().rfind(|&verb| verb != Verb::Finish);
    last.unwrap_or(Verb::Finish)
}

fn likeliest_culprit(failure: &Outcome) -> Verb {
    let blamed = failure
        .blamed_verb()
        .filter(|_| failure.verdict == Verdict::WrongAnswer);
    blamed.unwrap_or_else(|| last_command(failure))
}
