//! Telling which board a script is meant for, before it runs.

use crate::Rules;
use crate::script::command::{Line, Verb};
use crate::script::parse::lines;

const LINES_SAMPLED: usize = 1000;

/// The console has a board on show, which the command line has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// It does not start with `c`, so it acts on the board that is shown.
    UsesShown,
    /// It starts with `c`, and these are the rules of the first one that is accepted.
    Creates(Rules),
    /// It starts with `c`, but none is accepted. As on the command line, it has no board.
    FailsToCreate,
}

impl Opening {
    pub fn of(script: &[u8]) -> Self {
        let mut opening = Self::UsesShown;
        for line in lines(script) {
            if is_meant_to_create(&line) {
                opening = Self::FailsToCreate;
            }
            let Ok(Some(command)) = line.command else {
                continue;
            };
            let [n, k, h] = command.numbers;
            match (command.verb, Rules::new(n, k, h)) {
                (Verb::Create, Ok(rules)) => return Self::Creates(rules),
                (Verb::Finish, _) => break,
                _ if opening == Self::UsesShown => break,
                _ => {}
            }
        }
        opening
    }
}

/// Whether a text was written as a script, however badly: one of its first lines is a command's
/// letter with numbers, or it has only comments.
pub fn is_meant_as_script(text: &str) -> bool {
    let lines = text.split(['\n', '\r']).map(str::trim);
    let mut lines = lines
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .take(LINES_SAMPLED)
        .peekable();
    let is_command = |line: &str| {
        let numbers = line
            .get(1..)
            .filter(|_| Verb::of_letter(line.as_bytes()[0]).is_some());
        // A letter with one number and no space is a move, such as `e5`.
        numbers.is_some_and(|numbers| {
            let is_move = numbers.parse::<u64>().is_ok();
            !is_move
                && numbers
                    .split_whitespace()
                    .all(|word| word.parse::<i128>().is_ok())
        })
    };
    lines.peek().is_none() || lines.any(is_command)
}

/// A mistyped line counts too: `c20 3 4`, `20 3 4`, or `x 20 3 4`.
fn is_meant_to_create(line: &Line) -> bool {
    let text = String::from_utf8_lossy(line.text).to_lowercase();
    let words: Vec<&str> = text.split_whitespace().collect();
    let are_numbers = |words: &[&str]| words.iter().all(|word| word.parse::<i128>().is_ok());
    match words[..] {
        [] => false,
        [first, ..] if first.starts_with('c') => true,
        [first, ..] if first.starts_with('#') => false,
        // With three numbers, these are more likely to have been given a player.
        ["i" | "e" | "t", ..] => false,
        [_, ref numbers @ ..] if numbers.len() == 3 => are_numbers(numbers),
        _ => are_numbers(&words),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_that_tries_to_make_a_board_never_gets_the_shown_one() {
        let new_board = Opening::Creates(Rules::new(9, 2, 4).unwrap());
        for (script, opening) in [
            ("", Opening::UsesShown),
            ("i 1 3 3\nc 9 2 4", Opening::UsesShown),
            ("# c\n\noops\n C 9 2 4", new_board),
            ("c 20 3\ni 1 3 3\nc 9 2 4", new_board),
            ("c 20 3\ni 1 3 3\ne 7 7", Opening::FailsToCreate),
            ("c 20 3 2\ni 1 3 3", Opening::FailsToCreate),
            ("c20 3 4\ni 1 3 3\nf\nc 9 2 4", Opening::FailsToCreate),
            ("20 3 4\ni 1 2 3\ne 7 7", Opening::FailsToCreate),
            ("v 20 3 4\ni 1 2 3", Opening::FailsToCreate),
            ("# 20 3 4\n#c 1 2 3\nt 1 2 3\ni 1 2 3", Opening::UsesShown),
        ] {
            assert_eq!(Opening::of(script.as_bytes()), opening, "{script}");
        }
    }
}
