//! Cutting a script down to some of its commands, to tell which of them a solution gets wrong.

use std::collections::HashSet;

use super::Trial;
use super::shrink::is_create;
use super::trial::Line;
use crate::script::Verb;

/// A solution with an array of all the cells has room for this many a side.
const LARGEST_SMALL_BOARD: u64 = 1000;

/// The commands to keep. Every script keeps one `c`, its `i`s on free cells, and its `f`. So here
/// `c` stands for a second board, and `i` for a stone on a taken cell.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    verbs: Vec<Verb>,
    /// For a solution that cannot take an `f`.
    pub omits_finish: bool,
    /// For one that cannot take a huge board.
    pub omits_huge_boards: bool,
}

impl Selection {
    pub fn with(&self, verb: Verb) -> Self {
        Self {
            verbs: [&self.verbs[..], &[verb]].concat(),
            ..*self
        }
    }

    fn has(&self, verb: Verb) -> bool {
        self.verbs.contains(&verb)
    }

    /// `None` if no board is left.
    ///
    /// Cutting an edit never frees a cell, so no `t` comes to stand on a free one.
    pub fn of(&self, trial: &Trial) -> Option<Trial> {
        let (finish, body) = match trial.lines.split_last() {
            Some((last, body)) if last.command.verb == Verb::Finish => (Some(*last), body),
            _ => (None, &trial.lines[..]),
        };
        let finish = finish.filter(|_| !self.omits_finish);
        let mut boards: Vec<&[Line]> = body.chunk_by(|_, next| !is_create(next)).collect();
        boards.retain(|board| {
            !self.omits_huge_boards || board[0].command.numbers[0] <= LARGEST_SMALL_BOARD
        });
        let longest = *boards.iter().max_by_key(|board| board.len())?;
        let body = if self.has(Verb::Create) {
            &boards.concat()
        } else {
            longest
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
        Some(kept.into_iter().chain(finish).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_selected_is_kept() {
        let script = "c 9 2 3/l 1/c 8 2 3/i 1 0 0/i 2 0 0/l 1/e 0 0/i 2 0 0/t 0 0/f/";
        let trial: Trial = script.replace('/', "\n").parse().unwrap();
        let kept = |verbs: &[Verb]| {
            Selection {
                verbs: verbs.into(),
                ..Selection::default()
            }
            .of(&trial)
            .unwrap()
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
