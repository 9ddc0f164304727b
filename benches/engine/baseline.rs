//! The benchmark's baseline: a careful textbook solution, for valid scripts only.
//!
//! A hash map of stones, ordered sets of good cells kept up to date after each edit,
//! ordered maps of runs, and a flood fill for `t`.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};
use std::io::{self, BufRead, BufWriter, Write};

type Cell = (i64, i64);
type Fast = BuildHasherDefault<Mix>;
const DIRECTIONS: [Cell; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Default)]
struct Mix(u64);

impl Hasher for Mix {
    fn write(&mut self, _: &[u8]) {
        unreachable!("only integers are hashed")
    }
    fn write_i64(&mut self, word: i64) {
        let product = u128::from(self.0 ^ word as u64) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }
    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Default)]
struct Board {
    n: i64,
    h: i64,
    owner: HashMap<Cell, i64, Fast>,
    stones: BTreeSet<(i64, Cell)>,
    good: BTreeSet<(i64, Cell)>,
    good_for: BTreeMap<Cell, Vec<i64>>,
    /// Runs of two or more stones: (direction, line, first position) -> last position.
    runs: BTreeMap<(usize, i64, i64), i64>,
    winning_runs: HashMap<i64, i64, Fast>,
}

fn step((x, y): Cell, (dx, dy): Cell, times: i64) -> Cell {
    (x + dx * times, y + dy * times)
}

impl Board {
    fn at(&self, cell: Cell) -> i64 {
        self.owner.get(&cell).copied().unwrap_or(0)
    }

    /// The neighbours through which a stone on the free `cell` would make a row, with their owners.
    fn supports(&self, cell: Cell) -> impl Iterator<Item = (i64, Cell)> {
        DIRECTIONS
            .into_iter()
            .flat_map(move |d| [1, -1].map(|side| (d, side)))
            .filter_map(move |(d, side)| {
                let near = step(cell, d, side);
                let m = self.at(near);
                (m != 0
                    && (self.at(step(cell, d, 2 * side)) == m
                        || self.at(step(cell, d, -side)) == m))
                    .then_some((m, near))
            })
    }

    fn refresh(&mut self, cell: Cell) {
        for m in self.good_for.remove(&cell).unwrap_or_default() {
            self.good.remove(&(m, cell));
        }
        if self.at(cell) != 0 || !(0..self.n).contains(&cell.0) || !(0..self.n).contains(&cell.1) {
            return;
        }
        let players: Vec<i64> = self.supports(cell).map(|(m, _)| m).collect();
        if !players.is_empty() {
            self.good.extend(players.iter().map(|&m| (m, cell)));
            self.good_for.insert(cell, players);
        }
    }

    fn record(&mut self, m: i64, (d, line, first): (usize, i64, i64), last: i64, add: bool) {
        if last > first {
            if add {
                self.runs.insert((d, line, first), last)
            } else {
                self.runs.remove(&(d, line, first))
            };
            if last - first + 1 >= self.h {
                *self.winning_runs.entry(m).or_default() += if add { 1 } else { -1 };
            }
        }
    }

    fn run_at(&self, d: usize, line: i64, at: i64) -> (i64, i64) {
        match self
            .runs
            .range((d, line, i64::MIN)..=(d, line, at))
            .next_back()
        {
            Some((&(_, _, first), &last)) if last >= at => (first, last),
            _ => (at, at),
        }
    }

    /// Brings runs and good cells up to date once `m`'s stone on `cell` was added or removed.
    fn edited(&mut self, m: i64, cell: Cell, added: bool) {
        self.refresh(cell);
        let (x, y) = cell;
        for (d, (line, at)) in [(y, x), (x, y), (x - y, x), (x + y, x)]
            .into_iter()
            .enumerate()
        {
            let own = [-2, -1, 1, 2].map(|i| self.at(step(cell, DIRECTIONS[d], i)) == m);
            let first = if own[1] {
                self.run_at(d, line, at - 1).0
            } else {
                at
            };
            let last = if own[2] {
                self.run_at(d, line, at + 1).1
            } else {
                at
            };
            if !added {
                self.record(m, (d, line, first), last, false);
            }
            self.record(m, (d, line, first), at - 1, !added);
            self.record(m, (d, line, at + 1), last, !added);
            if added {
                self.record(m, (d, line, first), last, true);
            }
            for (i, touched) in [
                (-2, own[1]),
                (-1, own[0] || own[2]),
                (1, own[1] || own[3]),
                (2, own[2]),
            ] {
                if touched {
                    self.refresh(step(cell, DIRECTIONS[d], i));
                }
            }
        }
    }

    fn good_in_block(&self, start: Cell, m: i64) -> Vec<Cell> {
        let mut block: HashSet<Cell, Fast> = HashSet::from_iter([start]);
        let (mut todo, mut rim) = (vec![start], BTreeSet::new());
        while let Some(cell) = todo.pop() {
            for next in DIRECTIONS
                .into_iter()
                .flat_map(|d| [step(cell, d, 1), step(cell, d, -1)])
            {
                if self.at(next) == 0 {
                    if self.good.contains(&(m, next)) {
                        rim.insert(next);
                    }
                } else if block.insert(next) {
                    todo.push(next);
                }
            }
        }
        rim.into_iter()
            .filter(|&c| {
                self.supports(c)
                    .any(|(p, near)| p == m && block.contains(&near))
            })
            .collect()
    }
}

fn of_player(set: &BTreeSet<(i64, Cell)>, m: i64) -> Vec<Cell> {
    set.range((m, (0, 0))..(m + 1, (0, 0)))
        .map(|&(_, cell)| cell)
        .collect()
}

pub fn main() -> io::Result<()> {
    let (mut input, mut out) = (
        io::stdin().lock(),
        BufWriter::with_capacity(1 << 16, io::stdout().lock()),
    );
    let (mut board, mut line) = (Board::default(), String::new());
    while {
        line.clear();
        input.read_line(&mut line)? > 0
    } {
        let mut words = line.split_ascii_whitespace();
        let Some(op) = words.next() else { continue };
        let [a, b, c] = [(); 3].map(|()| {
            words
                .next()
                .map_or(0, |w| w.parse::<i64>().expect("a number"))
        });
        let cells = match op {
            "c" => {
                board = Board {
                    n: a,
                    h: c,
                    ..Board::default()
                };
                continue;
            }
            "i" => {
                if board.at((b, c)) == 0 {
                    board.owner.insert((b, c), a);
                    board.stones.insert((a, (b, c)));
                    board.edited(a, (b, c), true);
                }
                continue;
            }
            "e" => {
                if let Some(m) = board.owner.remove(&(a, b)) {
                    board.stones.remove(&(m, (a, b)));
                    board.edited(m, (a, b), false);
                }
                continue;
            }
            "v" => {
                writeln!(
                    out,
                    "{}",
                    u8::from(board.winning_runs.get(&a).is_some_and(|&runs| runs > 0))
                )?;
                continue;
            }
            "l" => of_player(&board.stones, a),
            "s" => of_player(&board.good, a),
            "b" => board
                .good_for
                .iter()
                .filter(|(_, ms)| ms.iter().any(|&m| m != a))
                .map(|(&c, _)| c)
                .collect(),
            "t" if board.at((a, b)) == 0 => continue,
            "t" => board.good_in_block((a, b), board.at((a, b))),
            _ => {
                writeln!(out, "f")?;
                break;
            }
        };
        writeln!(out, "{}", line.trim_end_matches(['\r', '\n']))?;
        for (x, y) in cells {
            writeln!(out, "{x} {y}")?;
        }
    }
    out.flush()
}
