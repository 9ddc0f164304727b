//! Scripts of any size that each aim at one cost.
//!
//! A script's length is in step with its stones and its answers are small, so a good solution
//! takes n log n at most. Questions alternate with edits, so that remembering the last answer
//! does not help.

use crate::Cell;
use crate::judge::Trial;
use crate::judge::generate::PortableRng;
use crate::judge::trial::Line;
use crate::script::{Command, Verb};

/// The sum of two coordinates still fits a C `int`.
const BOARD_SIZE: u64 = 1_000_000_000;
const PLAYERS: u64 = 5;
const WIN_LENGTH: u64 = 5;
/// This player has only a few stones. The others fill the board.
const SPARE_PLAYER: u64 = 5;
/// The stones that fill the board lie from here on.
const FAR: u64 = 1000;
/// Scattered stones stand this far apart, so that a small group at each meets no other.
const SPACING: u64 = 16;

pub struct Operation {
    pub name: &'static str,
    pub about: &'static str,
    /// Of the whole script's time, in a good textbook solution.
    pub allowed_exponent: f64,
    write: fn(&mut Writer),
}

const fn linear(name: &'static str, about: &'static str, write: fn(&mut Writer)) -> Operation {
    Operation {
        name,
        about,
        allowed_exponent: 1.0,
        write,
    }
}

impl Operation {
    pub const ALL: &[Self] = &[
        linear("insert", "inserting scattered stones", Writer::inserting),
        linear("erase", "erasing scattered stones", Writer::erasing),
        linear(
            "long-row",
            "building one long row, then cutting and mending it",
            Writer::long_row,
        ),
        linear(
            "giant-block",
            "building and editing one giant block",
            Writer::giant_block,
        ),
        linear(
            "many-blocks",
            "building and joining many small blocks",
            Writer::many_blocks,
        ),
        linear(
            "v",
            "asking again and again whether a player has won",
            Writer::repeated_won,
        ),
        linear(
            "s",
            "listing a few good cells among many stones",
            |writer| writer.repeat_about_a_pair(Verb::Good, 1),
        ),
        linear("b", "listing a few bad cells among many stones", |writer| {
            writer.repeat_about_a_pair(Verb::Bad, 2)
        }),
        linear(
            "l",
            "listing a few stones among many",
            Writer::repeated_list,
        ),
        linear(
            "t",
            "listing the good cells of small blocks among many",
            Writer::repeated_block_good,
        ),
        Self {
            name: "t-giant",
            about: "listing a few good cells of one giant block",
            // A flood fill visits the whole block for each question.
            allowed_exponent: 2.0,
            write: Writer::repeated_giant_block_good,
        },
    ];

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|operation| operation.name == name)
    }

    /// Such an operation's growth is reported, and never fails.
    pub fn may_be_quadratic(&self) -> bool {
        self.allowed_exponent >= 2.0
    }

    /// A script whose board comes to hold about so many stones.
    pub fn script(&self, stones: u64, seed: u64) -> Trial {
        let mut writer = Writer::new(stones, seed);
        (self.write)(&mut writer);
        writer.finish()
    }
}

/// A program's time on this is its time to start.
pub fn empty_script() -> Trial {
    Writer::new(0, 0).finish()
}

struct Writer {
    commands: Vec<Command>,
    stones: u64,
    rng: PortableRng,
}

fn right_of(cell: Cell, steps: u64) -> Cell {
    Cell::new(cell.x + steps, cell.y)
}

/// In a row that is far from the stones that fill the board.
fn cell_near_origin(index: u64) -> Cell {
    Cell::new(10 + index, 10)
}

impl Writer {
    fn new(stones: u64, seed: u64) -> Self {
        let create = Command {
            verb: Verb::Create,
            numbers: [BOARD_SIZE, PLAYERS, WIN_LENGTH],
        };
        Self {
            commands: vec![create],
            stones,
            rng: PortableRng::with_seed(seed),
        }
    }

    fn finish(self) -> Trial {
        let commands = self.commands.into_iter().chain([Command::FINISH]);
        commands.map(Line::from).collect()
    }

    fn push(&mut self, verb: Verb, numbers: [u64; 3]) {
        self.commands.push(Command { verb, numbers });
    }

    fn insert(&mut self, player: u64, Cell { x, y }: Cell) {
        self.push(Verb::Insert, [player, x, y]);
    }

    fn at_cell(&mut self, verb: Verb, Cell { x, y }: Cell) {
        self.push(verb, [x, y, 0]);
    }

    fn ask(&mut self, verb: Verb, player: u64) {
        self.push(verb, [player, 0, 0]);
    }

    /// Cells that are far from each other, in no order.
    fn scattered(&mut self, count: u64) -> Vec<Cell> {
        let places = (BOARD_SIZE - 2 * FAR) / SPACING;
        // Each has a strip of columns to itself.
        let strip = places / count;
        let cell_in = |index| {
            let column = index * strip + self.rng.below(strip);
            Cell::new(
                FAR + column * SPACING,
                FAR + self.rng.below(places) * SPACING,
            )
        };
        let mut cells: Vec<Cell> = (0..count).map(cell_in).collect();
        self.rng.shuffle(&mut cells);
        cells
    }

    /// Gives players 1 and 2 stones that touch no other, and returns their cells.
    fn lone_stones(&mut self, count: u64) -> Vec<Cell> {
        let cells = self.scattered(count);
        for (player, &cell) in [1, 2].into_iter().cycle().zip(&cells) {
            self.insert(player, cell);
        }
        cells
    }

    /// A full square in which no two neighbours have one owner, so that it has no good cell.
    fn square(&mut self) -> Vec<Cell> {
        let side = self.stones.isqrt();
        let cells: Vec<Cell> = (0..side * side)
            .map(|index| Cell::new(FAR + index % side, FAR + index / side))
            .collect();
        for &cell in &cells {
            self.insert(owner_in_square(cell), cell);
        }
        cells
    }

    /// Asks a question once for each stone, while the stone at `toggled` comes and goes.
    fn repeat(&mut self, player: u64, toggled: Cell, mut ask: impl FnMut(&mut Self)) {
        for _ in 0..self.stones / 2 {
            self.insert(player, toggled);
            ask(self);
            self.at_cell(Verb::Erase, toggled);
            ask(self);
        }
    }

    fn inserting(&mut self) {
        let cells = self.lone_stones(self.stones);
        // Only the stones beside the taken cells may be listed.
        for &cell in cells.iter().step_by(cells.len() / 8) {
            self.insert(SPARE_PLAYER, cell);
            self.insert(SPARE_PLAYER, right_of(cell, 1));
        }
        self.ask(Verb::List, SPARE_PLAYER);
    }

    fn erasing(&mut self) {
        let mut cells = self.lone_stones(self.stones);
        self.rng.shuffle(&mut cells);
        for cell in cells.into_iter().skip(8) {
            self.at_cell(Verb::Erase, cell);
        }
        self.ask(Verb::List, 1);
        self.ask(Verb::List, 2);
    }

    fn long_row(&mut self) {
        let length = self.stones;
        self.commands[0].numbers = [BOARD_SIZE, PLAYERS, length];
        let cell_at = |index| Cell::new(FAR + index, FAR + index);
        for index in 0..length {
            self.insert(1, cell_at(index));
        }
        for _ in 0..length / 4 {
            let cut = cell_at(self.rng.below(length));
            self.at_cell(Verb::Erase, cut);
            self.insert(1, cut);
        }
        self.ask(Verb::Won, 1);
        self.at_cell(Verb::Erase, cell_at(length / 2));
        self.ask(Verb::Won, 1);
    }

    fn giant_block(&mut self) {
        let cells = self.square();
        for _ in 0..self.stones / 4 {
            let cell = self.rng.pick(&cells);
            self.at_cell(Verb::Erase, cell);
            self.insert(owner_in_square(cell), cell);
        }
        self.insert(SPARE_PLAYER, Cell::new(FAR - 1, FAR));
        self.insert(SPARE_PLAYER, Cell::new(FAR - 2, FAR));
        self.at_cell(Verb::BlockGood, Cell::new(FAR - 1, FAR));
    }

    fn many_blocks(&mut self) {
        let firsts = self.scattered(self.stones / 4);
        // Two blocks at each place, which the last stone joins.
        for (player, offset) in [(1, 0), (1, 1), (2, 3), (3, 2)] {
            for &first in &firsts {
                self.insert(player, right_of(first, offset));
            }
        }
        for &first in &firsts[..4] {
            self.at_cell(Verb::BlockGood, first);
        }
    }

    fn repeated_won(&mut self) {
        self.lone_stones(self.stones);
        for index in 1..WIN_LENGTH {
            self.insert(1, cell_near_origin(index));
        }
        self.repeat(1, cell_near_origin(0), |writer| writer.ask(Verb::Won, 1));
    }

    /// Player 1 has many stones, and at most two good cells.
    fn repeat_about_a_pair(&mut self, verb: Verb, player: u64) {
        self.lone_stones(self.stones);
        self.insert(1, cell_near_origin(1));
        self.repeat(1, cell_near_origin(0), |writer| writer.ask(verb, player));
    }

    fn repeated_list(&mut self) {
        self.lone_stones(self.stones);
        self.insert(SPARE_PLAYER, cell_near_origin(1));
        self.repeat(SPARE_PLAYER, cell_near_origin(0), |writer| {
            writer.ask(Verb::List, SPARE_PLAYER)
        });
    }

    fn repeated_block_good(&mut self) {
        let firsts = self.scattered(self.stones / 2);
        for &first in &firsts {
            self.insert(1, first);
            self.insert(1, right_of(first, 1));
        }
        self.repeat(SPARE_PLAYER, cell_near_origin(0), |writer| {
            let first = writer.rng.pick(&firsts);
            writer.at_cell(Verb::BlockGood, first);
        });
    }

    fn repeated_giant_block_good(&mut self) {
        self.square();
        let beside = Cell::new(FAR - 1, FAR);
        self.insert(SPARE_PLAYER, beside);
        self.repeat(SPARE_PLAYER, Cell::new(FAR - 2, FAR), |writer| {
            writer.at_cell(Verb::BlockGood, beside)
        });
    }
}

fn owner_in_square(cell: Cell) -> u64 {
    1 + cell.x % 2 + 2 * (cell.y % 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_script_keeps_to_the_exam_and_holds_its_stones_and_has_small_answers() {
        for operation in Operation::ALL {
            for stones in [32, 33, 1000, 4096] {
                let case = format!("{} {stones}", operation.name);
                let trial = operation.script(stones, stones);
                assert_eq!(trial.unspecified_lines(), Some(0), "{case}");
                let mut numbers = trial.lines.iter().flat_map(|line| line.command.numbers);
                assert!(
                    numbers.all(|number| number <= i32::MAX as u64 / 2),
                    "{case}"
                );
                let (mut most_stones, mut longest_answer) = (0, 0);
                let _ = trial.replay(|_, board, printed| {
                    most_stones = board.stone_count().max(most_stones);
                    longest_answer = printed.max(longest_answer);
                });
                assert!(
                    (stones * 3 / 4..stones + 12).contains(&most_stones),
                    "{case}"
                );
                assert!((1..12).contains(&longest_answer), "{case}");
            }
        }
    }
}
