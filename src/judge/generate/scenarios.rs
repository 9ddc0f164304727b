//! The scenarios of which a random script is made. Each aims at one kind of fault, and most end
//! with the queries that would show it.

use super::writer::ScriptWriter;
use crate::script::Verb;
use crate::{Cell, Player};

/// Rows are built up to about this length, whatever h is.
const LONGEST_ROW: u64 = 40;
const DIRECTIONS: [(i64, i64); 8] = [
    (1, 0),
    (0, 1),
    (1, 1),
    (1, -1),
    (-1, 0),
    (0, -1),
    (-1, -1),
    (-1, 1),
];

impl ScriptWriter {
    pub fn write_scenario(&mut self) {
        let player = self.random_player();
        let stone = self.earlier_stone();
        match self.rng.below(18) {
            0..4 => self.build_row(player),
            4..6 => self.bridge(player, stone),
            6..9 => {
                let owner = self.board.owner(stone).unwrap_or(player);
                self.erase(stone);
                self.query_around(owner, stone);
            }
            9 => {
                // The cell is taken, or was once.
                self.place(player, stone);
                self.query_around(player, stone);
            }
            10 => {
                let cell = self.cell_near_a_site();
                self.erase(cell);
            }
            11..13 => self.converge(),
            13 if self.rng.one_in(4) => self.sprawl(player),
            _ => self.single_stone(player, stone),
        }
        self.replace_board_if_crowded(player, stone);
    }

    fn random_direction(&mut self) -> (i64, i64) {
        self.rng.pick(&DIRECTIONS)
    }

    /// One new stone, near a site or near an earlier `stone`.
    fn single_stone(&mut self, player: Player, stone: Cell) {
        let cell = if self.rng.one_in(2) {
            self.cell_near_a_site()
        } else {
            self.cell_near(stone, 2)
        };
        self.place(player, cell);
        self.query_around(player, cell);
    }

    /// A row of about h stones, laid in any order, so that it forms by joining. It is then often
    /// cut and mended.
    fn build_row(&mut self, player: Player) {
        let start = self.cell_near_a_site();
        let direction = self.random_direction();
        let h = self.board.rules().win_length().min(LONGEST_ROW);
        let length = self.rng.pick(&[2, 3, h - 1, h, h, h + 1, h + 2, 2 * h + 1]);
        let mut cells: Vec<Cell> = (0..length)
            .map(|steps| start.step(direction, steps))
            .take_while(|&cell| self.is_on_board(cell))
            .collect();
        self.rng.shuffle(&mut cells);
        for (index, &cell) in cells.iter().enumerate() {
            let is_last = index + 1 == cells.len();
            if is_last && self.rng.one_in(2) {
                self.query_around(player, cell);
            }
            self.place(player, cell);
        }
        self.query(Verb::Won, player);
        self.query_around(player, start);
        if self.rng.one_in(2) {
            self.cut_row(player, &cells);
        }
    }

    /// Takes a stone out of a row, and often has someone fill the gap.
    fn cut_row(&mut self, player: Player, row: &[Cell]) {
        let gap = self.rng.pick(row);
        self.erase(gap);
        self.query(Verb::Won, player);
        self.query_around(player, gap);
        if self.rng.one_in(2) {
            let mender = self.random_player();
            self.place(mender, gap);
            self.query_around(player, gap);
        }
    }

    /// A block of some hundred stones, or a row of dozens, for solutions that have room for only
    /// so many.
    fn sprawl(&mut self, player: Player) {
        let start = self.cell_near_a_site();
        let mut direction = self.random_direction();
        let is_winding = !self.rng.one_in(3);
        let steps = if is_winding {
            self.rng.between(100, 299)
        } else {
            self.rng.between(20, 79)
        };
        let mut cell = start;
        for _ in 0..steps {
            let owner = if is_winding && self.rng.one_in(3) {
                self.random_player()
            } else {
                player
            };
            self.place(owner, cell);
            if is_winding && self.rng.one_in(3) {
                direction = self.random_direction();
            }
            let next = cell.step(direction, 1);
            if self.is_on_board(next) {
                cell = next;
            } else {
                direction = self.random_direction();
            }
        }
        self.query(Verb::Won, player);
        self.query_around(player, start);
        self.query_around(player, cell);
    }

    /// Pairs of stones that all make one cell good, for one player or for several.
    fn converge(&mut self) {
        let cell = self.cell_near_a_site();
        let mut player = Player::FIRST;
        for _ in 0..self.rng.between(2, 3) {
            let (dx, dy) = self.random_direction();
            let partner = if self.rng.one_in(2) {
                cell.step((dx, dy), 2)
            } else {
                cell.step((-dx, -dy), 1)
            };
            player = self.random_player();
            self.place(player, cell.step((dx, dy), 1));
            self.place(player, partner);
        }
        let onlooker = self.random_player();
        self.query(Verb::Bad, onlooker);
        self.query_around(player, cell);
    }

    /// A stone that links an old one to a new pair of its owner's, and that is then often taken
    /// away.
    fn bridge(&mut self, player: Player, stone: Cell) {
        let owner = self.board.owner(stone).unwrap_or(player);
        let direction = self.random_direction();
        let pair_direction = self.random_direction();
        let link = stone.step(direction, 1);
        let beyond = stone.step(direction, 2);
        if !self.is_on_board(link) || !self.is_on_board(beyond) {
            return;
        }
        self.place(owner, beyond);
        self.place(owner, beyond.step(pair_direction, 1));
        self.query_around(owner, stone);
        self.place(player, link);
        self.query_around(owner, stone);
        if self.rng.one_in(2) {
            self.erase(link);
            self.query_around(owner, link);
        }
    }
}
