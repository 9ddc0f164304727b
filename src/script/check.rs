//! Finding the lines of a script that would be rejected, without running it.

use super::command::{Command, Verb};
use super::parse::first_line;
use super::{Diagnostic, Problem};
use crate::{RuleError, Rules};

/// What a run would reject, on a board that has these `rules` until the script makes another.
pub(crate) fn rejections(mut script: &[u8], mut rules: Rules) -> Vec<Diagnostic> {
    let (mut diagnostics, mut line) = (Vec::new(), 0);
    while !script.is_empty() {
        let read = first_line(script);
        (script, line) = (&script[read.length..], line + 1);
        let checked = match read.command {
            Ok(None) => continue,
            Ok(Some(Command {
                verb: Verb::Finish, ..
            })) => break,
            Ok(Some(command)) => rules_after(command, rules).map_err(Problem::Rule),
            Err(problem) => Err(*problem),
        };
        match checked {
            Ok(next) => rules = next,
            Err(problem) => diagnostics.push(Diagnostic { line, problem }),
        }
    }
    diagnostics
}

fn rules_after(command: Command, rules: Rules) -> Result<Rules, RuleError> {
    match (command.verb, command.numbers) {
        (Verb::Create, [n, k, h]) => return Rules::new(n, k, h),
        (Verb::Erase | Verb::BlockGood, _) => {}
        (_, [player, ..]) => _ = rules.player(player)?,
    }
    command
        .cell()
        .map_or(Ok(rules), |cell| rules.cell(cell.x, cell.y).map(|_| rules))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_foresees_exactly_what_a_run_rejects() {
        for seed in 0..50 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut script = String::from("c 3 2 3\n");
            for _ in 0..500 {
                let verb = if rng.u16(..600) == 0 {
                    "f"
                } else {
                    ["c", "i", "e", "l", "s", "t", "b", "v", "#", ""][rng.usize(..10)]
                };
                let numbers: String = (0..rng.u8(..4))
                    .map(|_| format!(" {}", rng.i8(-1..6)))
                    .collect();
                script += &format!("{verb}{numbers}\n");
            }
            let mut rejected = Vec::new();
            crate::script::run(script.as_bytes(), Vec::new(), |diagnostic| {
                rejected.push(diagnostic)
            })
            .unwrap();
            assert_eq!(
                rejections(script.as_bytes(), Rules::new(1, 1, 3).unwrap()),
                rejected
            );
        }
    }
}
