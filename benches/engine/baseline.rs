//! The benchmark's baseline: a careful textbook solution, for valid scripts only.
//!
//! A hash map of stones, ordered sets of good cells kept up to date after each edit,
//! ordered maps of runs, and a flood fill for `t`.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};
use std::io::{self, BufRead, BufWriter, Write};
use std::ops::RangeInclusive;

type Cell = (i64, i64);
type Direction = (i64, i64);
type Player = i64;
type FastHash = BuildHasherDefault<MultiplyHasher>;

/// The owner of a free cell.
const NOBODY: Player = 0;
const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
const OUTPUT_BYTES: usize = 1 << 16;

#[derive(Default)]
struct MultiplyHasher(u64);

impl Hasher for MultiplyHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("only integers are hashed")
    }

    fn write_i64(&mut self, word: i64) {
        const FIBONACCI: u128 = 0x9e37_79b9_7f4a_7c15;
        let product = u128::from(self.0 ^ word as u64) * FIBONACCI;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// One line of cells across the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    /// An index into `DIRECTIONS`.
    direction: usize,
    number: i64,
}

/// The lines through a cell, each with the cell's position along it.
fn lines_through((x, y): Cell) -> [(Line, i64); 4] {
    let line = |direction, number| Line { direction, number };
    [
        (line(0, y), x),
        (line(1, x), y),
        (line(2, x - y), x),
        (line(3, x + y), x),
    ]
}

#[derive(Default)]
struct Board {
    n: i64,
    h: i64,
    owners: HashMap<Cell, Player, FastHash>,
    stones: BTreeSet<(Player, Cell)>,
    good: BTreeSet<(Player, Cell)>,
    good_for: BTreeMap<Cell, Vec<Player>>,
    /// The last position of each run of two or more stones, by its line and first position.
    runs: BTreeMap<(Line, i64), i64>,
    winning_runs: HashMap<Player, i64, FastHash>,
}

fn step((x, y): Cell, (dx, dy): Direction, times: i64) -> Cell {
    (x + dx * times, y + dy * times)
}

impl Board {
    fn new(n: i64, h: i64) -> Self {
        Self {
            n,
            h,
            ..Self::default()
        }
    }

    fn owner(&self, cell: Cell) -> Player {
        self.owners.get(&cell).copied().unwrap_or(NOBODY)
    }

    fn contains(&self, (x, y): Cell) -> bool {
        (0..self.n).contains(&x) && (0..self.n).contains(&y)
    }

    fn place(&mut self, player: Player, cell: Cell) {
        if self.owner(cell) == NOBODY {
            self.owners.insert(cell, player);
            self.stones.insert((player, cell));
            self.update_after_edit(player, cell, true);
        }
    }

    fn erase(&mut self, cell: Cell) {
        if let Some(player) = self.owners.remove(&cell) {
            self.stones.remove(&(player, cell));
            self.update_after_edit(player, cell, false);
        }
    }

    fn has_won(&self, player: Player) -> bool {
        self.winning_runs.get(&player).is_some_and(|&runs| runs > 0)
    }

    /// The neighbours through which a stone on the free `cell` would make a row, with their owners.
    fn supports(&self, cell: Cell) -> impl Iterator<Item = (Player, Cell)> {
        DIRECTIONS
            .into_iter()
            .flat_map(|direction| [(direction, 1), (direction, -1)])
            .filter_map(move |(direction, sign)| {
                let owner_at = |steps| self.owner(step(cell, direction, sign * steps));
                let player = owner_at(1);
                let makes_row =
                    player != NOBODY && (owner_at(2) == player || owner_at(-1) == player);
                makes_row.then_some((player, step(cell, direction, sign)))
            })
    }

    /// Works out again for whom `cell` is good.
    fn refresh(&mut self, cell: Cell) {
        for player in self.good_for.remove(&cell).unwrap_or_default() {
            self.good.remove(&(player, cell));
        }
        if self.owner(cell) != NOBODY || !self.contains(cell) {
            return;
        }
        let players: Vec<Player> = self.supports(cell).map(|(player, _)| player).collect();
        if !players.is_empty() {
            self.good
                .extend(players.iter().map(|&player| (player, cell)));
            self.good_for.insert(cell, players);
        }
    }

    fn add_run(&mut self, player: Player, line: Line, first: i64, last: i64) {
        if last > first {
            self.runs.insert((line, first), last);
            if last - first + 1 >= self.h {
                *self.winning_runs.entry(player).or_default() += 1;
            }
        }
    }

    fn remove_run(&mut self, player: Player, line: Line, first: i64, last: i64) {
        if last > first {
            self.runs.remove(&(line, first));
            if last - first + 1 >= self.h {
                *self.winning_runs.entry(player).or_default() -= 1;
            }
        }
    }

    /// The positions of the run that holds the stone at `at`.
    fn run_at(&self, line: Line, at: i64) -> RangeInclusive<i64> {
        match self.runs.range((line, i64::MIN)..=(line, at)).next_back() {
            Some((&(_, first), &last)) if last >= at => first..=last,
            _ => at..=at,
        }
    }

    /// Brings runs and good cells up to date once `player`'s stone on `cell` was added or removed.
    fn update_after_edit(&mut self, player: Player, cell: Cell, added: bool) {
        self.refresh(cell);
        for (line, at) in lines_through(cell) {
            let direction = DIRECTIONS[line.direction];
            let is_own = |steps| self.owner(step(cell, direction, steps)) == player;
            let [two_before, before, after, two_after] = [-2, -1, 1, 2].map(is_own);

            let first = if before {
                *self.run_at(line, at - 1).start()
            } else {
                at
            };
            let last = if after {
                *self.run_at(line, at + 1).end()
            } else {
                at
            };
            if added {
                self.remove_run(player, line, first, at - 1);
                self.remove_run(player, line, at + 1, last);
                self.add_run(player, line, first, last);
            } else {
                self.remove_run(player, line, first, last);
                self.add_run(player, line, first, at - 1);
                self.add_run(player, line, at + 1, last);
            }

            // Another cell is affected only if a third stone would complete a row with these two.
            for (steps, is_affected) in [
                (-2, before),
                (-1, two_before || after),
                (1, before || two_after),
                (2, after),
            ] {
                if is_affected {
                    self.refresh(step(cell, direction, steps));
                }
            }
        }
    }

    fn bad_cells(&self, player: Player) -> Vec<Cell> {
        self.good_for
            .iter()
            .filter(|(_, players)| players.iter().any(|&other| other != player))
            .map(|(&cell, _)| cell)
            .collect()
    }

    fn good_in_block(&self, start: Cell, player: Player) -> Vec<Cell> {
        let mut block: HashSet<Cell, FastHash> = HashSet::from_iter([start]);
        let mut stack = vec![start];
        let mut good_beside = BTreeSet::new();
        while let Some(cell) = stack.pop() {
            let neighbours = DIRECTIONS
                .into_iter()
                .flat_map(|direction| [step(cell, direction, 1), step(cell, direction, -1)]);
            for next in neighbours {
                if self.owner(next) == NOBODY {
                    if self.good.contains(&(player, next)) {
                        good_beside.insert(next);
                    }
                } else if block.insert(next) {
                    stack.push(next);
                }
            }
        }
        let is_supported_from_block = |&cell: &Cell| {
            self.supports(cell)
                .any(|(owner, stone)| owner == player && block.contains(&stone))
        };
        good_beside
            .into_iter()
            .filter(is_supported_from_block)
            .collect()
    }
}

fn of_player(set: &BTreeSet<(Player, Cell)>, player: Player) -> Vec<Cell> {
    set.range((player, (0, 0))..(player + 1, (0, 0)))
        .map(|&(_, cell)| cell)
        .collect()
}

fn print_list(out: &mut impl Write, line: &str, cells: Vec<Cell>) -> io::Result<()> {
    writeln!(out, "{}", line.trim_end_matches(['\r', '\n']))?;
    for (x, y) in cells {
        writeln!(out, "{x} {y}")?;
    }
    Ok(())
}

pub fn main() -> io::Result<()> {
    let mut input = io::stdin().lock();
    let mut out = BufWriter::with_capacity(OUTPUT_BYTES, io::stdout().lock());
    let mut board = Board::default();
    let mut line = String::new();
    loop {
        line.clear();
        if input.read_line(&mut line)? == 0 {
            break;
        }
        let mut words = line.split_ascii_whitespace();
        let Some(verb) = words.next() else { continue };
        let mut numbers = [0; 3];
        for (number, word) in numbers.iter_mut().zip(words) {
            *number = word.parse().expect("a number");
        }
        match (verb, numbers) {
            ("c", [n, _, h]) => board = Board::new(n, h),
            ("i", [player, x, y]) => board.place(player, (x, y)),
            ("e", [x, y, _]) => board.erase((x, y)),
            ("v", [player, ..]) => writeln!(out, "{}", u8::from(board.has_won(player)))?,
            ("l", [player, ..]) => print_list(&mut out, &line, of_player(&board.stones, player))?,
            ("s", [player, ..]) => print_list(&mut out, &line, of_player(&board.good, player))?,
            ("b", [player, ..]) => print_list(&mut out, &line, board.bad_cells(player))?,
            ("t", [x, y, _]) => {
                let owner = board.owner((x, y));
                if owner != NOBODY {
                    print_list(&mut out, &line, board.good_in_block((x, y), owner))?;
                }
            }
            _ => {
                writeln!(out, "f")?;
                break;
            }
        }
    }
    out.flush()
}
