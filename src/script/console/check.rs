//! Finding the lines of a script that would be rejected, without running it.

use crate::script::command::{Command, Verb};
use crate::script::parse::lines;
use crate::script::{Diagnostic, Opening, Problem};
use crate::{RuleError, Rules};

/// What the console would reject, while it shows a board with these rules.
pub fn rejections(script: &[u8], shown_rules: Rules) -> Vec<Diagnostic> {
    let mut rules = (Opening::of(script) == Opening::UsesShown).then_some(shown_rules);
    let mut diagnostics = Vec::new();
    for (line, read) in (1..).zip(lines(script)) {
        let checked = match read.command {
            Ok(None) => continue,
            Ok(Some(command)) if command.verb == Verb::Finish => break,
            Ok(Some(command)) => rules_after(command, rules),
            Err(problem) => Err(*problem),
        };
        match checked {
            Ok(next) => rules = Some(next),
            Err(problem) => diagnostics.push(Diagnostic { line, problem }),
        }
    }
    diagnostics
}

fn rules_after(command: Command, rules: Option<Rules>) -> Result<Rules, Problem> {
    if command.verb == Verb::Create {
        let [n, k, h] = command.numbers;
        return Ok(Rules::new(n, k, h)?);
    }
    let rules = rules.ok_or(Problem::NoBoard)?;
    check_arguments(command, rules)?;
    Ok(rules)
}

fn check_arguments(command: Command, rules: Rules) -> Result<(), RuleError> {
    let names_a_player = !matches!(command.verb, Verb::Erase | Verb::BlockGood);
    if names_a_player {
        let [player, ..] = command.numbers;
        rules.player(player)?;
    }
    if let Some(cell) = command.cell() {
        rules.cell(cell.x, cell.y)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_line(rng: &mut fastrand::Rng) -> String {
        if rng.u16(..600) == 0 {
            return "f\n".into();
        }
        let verbs = ["c", "i", "e", "l", "s", "t", "b", "v", "#", ""];
        let mut line = String::from(verbs[rng.usize(..verbs.len())]);
        for _ in 0..rng.u8(..4) {
            line += &format!(" {}", rng.i8(-1..6));
        }
        line + "\n"
    }

    #[test]
    fn it_foresees_exactly_what_a_run_rejects() {
        for seed in 0..50 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut script = String::from(if rng.bool() { "c 3 2 3\n" } else { "c 3 2\n" });
            for _ in 0..500 {
                script += &random_line(&mut rng);
            }
            let mut rejected = Vec::new();
            let reject = |diagnostic| rejected.push(diagnostic);
            crate::script::run(script.as_bytes(), Vec::new(), reject).unwrap();
            let shown_rules = Rules::new(1, 1, 3).unwrap();
            assert_eq!(rejections(script.as_bytes(), shown_rules), rejected);
        }
    }
}
