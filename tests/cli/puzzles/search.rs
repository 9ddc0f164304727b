//! A plain search. In full, the attacker and each defender try every free cell.

use std::collections::HashMap;

use super::table::Table;

pub struct Search {
    pub table: Table,
    pub attacker: usize,
    /// Whether each of the attacker's moves must threaten to win within two more.
    pub by_threats: bool,
    /// At 0, its answers mean nothing.
    pub nodes_left: u64,
    known: HashMap<(Vec<u8>, usize), bool>,
}

impl Search {
    pub fn new(table: Table, attacker: usize, by_threats: bool, nodes_left: u64) -> Self {
        Self {
            table,
            attacker,
            by_threats,
            nodes_left,
            known: HashMap::new(),
        }
    }

    pub fn after(
        &mut self,
        cell: usize,
        player: usize,
        look: impl FnOnce(&mut Self) -> bool,
    ) -> bool {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        self.table.place(cell, player);
        let found = look(self);
        self.table.lift(cell);
        found
    }

    fn next(&self, player: usize) -> usize {
        player % self.table.k + 1
    }

    /// The likely cells first, and then all the others.
    fn all_cells(&self, likely: &[Vec<usize>]) -> Vec<usize> {
        let mut is_listed = vec![false; self.table.owners.len()];
        let mut cells = [likely.concat(), self.table.free_cells()].concat();
        cells.retain(|&cell| !std::mem::replace(&mut is_listed[cell], true));
        cells
    }

    /// The attacker is to move.
    pub fn wins_in(&mut self, moves: usize) -> bool {
        if moves == 0 || self.nodes_left == 0 {
            return false;
        }
        let wins_now = !self.table.wins(self.attacker).is_empty();
        if wins_now || moves == 1 {
            return wins_now;
        }
        let key = (self.table.owners.clone(), moves);
        if let Some(&wins) = self.known.get(&key) {
            return wins;
        }
        let cells = if self.by_threats {
            [
                self.table.wins(self.next(self.attacker)),
                self.table.within_reach(self.attacker, moves.min(3)),
            ]
            .concat()
        } else {
            self.all_cells(&[self.table.within_reach(self.attacker, 2)])
        };
        let wins = (moves > 2 && self.wins_in(2))
            || cells.into_iter().any(|cell| self.wins_by(cell, moves));
        self.known.insert(key, wins);
        wins
    }

    pub fn wins_by(&mut self, cell: usize, moves: usize) -> bool {
        let (attacker, left) = (self.attacker, moves - 1);
        if self.table.wins(attacker).contains(&cell) {
            return true;
        }
        left > 0
            && !self.table.is_foul(cell, attacker)
            && self.after(cell, attacker, |search| {
                let can_win = |player| player != attacker && !search.table.wins(player).is_empty();
                !(1..=search.table.k).any(can_win)
                    && (!search.by_threats || search.wins_in(left.min(2)))
                    && search.beats_every_defence(search.next(attacker), left)
            })
    }

    fn beats_every_defence(&mut self, defender: usize, moves: usize) -> bool {
        if defender == self.attacker {
            return self.wins_in(moves);
        }
        let (k, next) = (self.table.k, self.next(defender));
        let blocks = self.table.wins(self.attacker);
        let defenders_to_move = (self.attacker + k - defender) % k;
        if blocks.len() > defenders_to_move {
            return true;
        }
        // A cell that is left unblocked wins at once.
        let cells = if blocks.len() == defenders_to_move {
            blocks
        } else if moves == 1 {
            return false;
        } else {
            let likely = [
                blocks,
                self.table.within_reach(self.attacker, 2),
                self.table.within_reach(defender, 2),
            ];
            self.all_cells(&likely)
        };
        cells.into_iter().all(|cell| {
            self.table.is_foul(cell, defender)
                || self.after(cell, defender, |search| {
                    search.beats_every_defence(next, moves)
                })
        })
    }
}
