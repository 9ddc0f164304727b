//! Cutting a script down to some of its commands, to tell which of them a solution gets wrong.

use std::collections::HashSet;

use super::Trial;
use super::shrink::is_create;
use super::trial::Line;
use crate::script::Verb;

/// The commands to keep. Every script keeps one `c`, its `i`s on free cells, and its `f`. So here
/// `c` stands for a second board, and `i` for a stone on a taken cell.
#[derive(Clone, Debug, Default)]
pub struct Selection(Vec<Verb>);

impl Selection {
    pub fn with(&self, verb: Verb) -> Self {
        Self([&self.0[..], &[verb]].concat())
    }

    fn has(&self, verb: Verb) -> bool {
        self.0.contains(&verb)
    }

    /// Cutting an edit never frees a cell, so no `t` comes to stand on a free one.
    pub fn of(&self, trial: &Trial) -> Trial {
        let (finish, body) = match trial.lines.split_last() {
            Some((last, body)) if last.command.verb == Verb::Finish => (Some(*last), body),
            _ => (None, &trial.lines[..]),
        };
        let body = if self.has(Verb::Create) {
            body
        } else {
            longest_board(body)
        };
        let mut taken = HashSet::new();
        let mut kept = Vec::new();
        for line in body {
            let (verb, cell) = (line.command.verb, line.command.cell());
            let is_basic = verb == Verb::Create || (verb == Verb::Insert && !taken.contains(&cell));
            if !is_basic && !self.has(verb) {
                continue;
            }
            match verb {
                Verb::Create => taken.clear(),
                Verb::Insert => _ = taken.insert(cell),
                Verb::Erase => _ = taken.remove(&cell),
                _ => {}
            }
            kept.push(*line);
        }
        kept.into_iter().chain(finish).collect()
    }
}

fn longest_board(lines: &[Line]) -> &[Line] {
    let boards = lines.chunk_by(|_, next| !is_create(next));
    boards.max_by_key(|board| board.len()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_selected_is_kept() {
        let script = "c 9 2 3/l 1/c 8 2 3/i 1 0 0/i 2 0 0/l 1/e 0 0/i 2 0 0/t 0 0/f/";
        let trial: Trial = script.replace('/', "\n").parse().unwrap();
        let kept = |verbs: &[Verb]| {
            Selection(verbs.into())
                .of(&trial)
                .to_string()
                .replace('\n', "/")
        };
        assert_eq!(kept(&[]), "c 8 2 3/i 1 0 0/f/");
        assert_eq!(
            kept(&[Verb::Erase, Verb::BlockGood]),
            "c 8 2 3/i 1 0 0/e 0 0/i 2 0 0/t 0 0/f/"
        );
        assert_eq!(
            kept(&[Verb::Create, Verb::List]),
            "c 9 2 3/l 1/c 8 2 3/i 1 0 0/l 1/f/"
        );
        assert_eq!(kept(&[Verb::Insert]), "c 8 2 3/i 1 0 0/i 2 0 0/i 2 0 0/f/");
    }
}
