//! The game written straight from its definitions, with no thought for speed.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Cell, Player, Row, Rules};

type Direction = (i64, i64);

const AXES: [Direction; 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];

/// A row with all its cells, in order.
pub struct FullRow {
    pub player: Player,
    pub cells: Vec<Cell>,
}

impl FullRow {
    /// The row as a board gives it.
    pub fn ends(&self) -> Row {
        Row {
            player: self.player,
            first: self.cells[0],
            last: self.cells[self.cells.len() - 1],
        }
    }
}

#[derive(Clone)]
pub struct Model {
    pub rules: Rules,
    pub stones: BTreeMap<Cell, Player>,
}

impl Model {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            stones: BTreeMap::new(),
        }
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        !self.stones.contains_key(&cell)
    }

    fn step(&self, cell: Cell, (dx, dy): Direction) -> Option<Cell> {
        let x = cell.x.checked_add_signed(dx)?;
        let y = cell.y.checked_add_signed(dy)?;
        self.rules.cell(x, y).ok()
    }

    pub fn adjacent(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        AXES.into_iter()
            .flat_map(|(dx, dy)| [(dx, dy), (-dx, -dy)])
            .filter_map(move |direction| self.step(cell, direction))
    }

    /// The stones of `player` that follow `cell` without a gap.
    fn walk(&self, player: Player, mut cell: Cell, direction: Direction) -> Vec<Cell> {
        let mut stones = Vec::new();
        while let Some(next) = self.step(cell, direction)
            && self.stones.get(&next) == Some(&player)
        {
            stones.push(next);
            cell = next;
        }
        stones
    }

    /// The rows that hold `cell` when `player` has a stone there.
    pub fn rows(&self, player: Player, cell: Cell) -> Vec<FullRow> {
        let mut rows = Vec::new();
        for (dx, dy) in AXES {
            let mut cells = vec![cell];
            cells.extend(self.walk(player, cell, (-dx, -dy)));
            cells.extend(self.walk(player, cell, (dx, dy)));
            cells.sort_unstable();
            if cells.len() >= 3 {
                rows.push(FullRow { player, cells });
            }
        }
        rows
    }

    pub fn wins(&self, row: &FullRow) -> bool {
        row.cells.len() as u64 >= self.rules.win_length()
    }

    /// The winning rows that have a stone which `is_wanted`, in order.
    pub fn winning_rows(&self, is_wanted: impl Fn(Cell) -> bool) -> Vec<Row> {
        let mut winning = BTreeSet::new();
        for (&cell, &player) in &self.stones {
            for row in self.rows(player, cell) {
                if is_wanted(cell) && self.wins(&row) {
                    winning.insert(row.ends());
                }
            }
        }
        Vec::from_iter(winning)
    }

    pub fn block(&self, start: Cell) -> BTreeSet<Cell> {
        let mut block = BTreeSet::from([start]);
        let mut stack = vec![start];
        while let Some(cell) = stack.pop() {
            for next in self.adjacent(cell) {
                if !self.is_free(next) && block.insert(next) {
                    stack.push(next);
                }
            }
        }
        block
    }

    /// The blocks of the stones among `cells`, each of them once.
    pub fn blocks_of(&self, cells: impl Iterator<Item = Cell>) -> Vec<BTreeSet<Cell>> {
        let mut blocks: Vec<BTreeSet<Cell>> = Vec::new();
        for cell in cells {
            if !self.is_free(cell) && !blocks.iter().any(|block| block.contains(&cell)) {
                blocks.push(self.block(cell));
            }
        }
        blocks
    }

    /// The free cells where `player`'s stone would make a row that holds a stone of `block`.
    pub fn good_for_block(&self, player: Player, block: &BTreeSet<Cell>) -> BTreeSet<Cell> {
        let meets_block = |row: &FullRow| row.cells.iter().any(|stone| block.contains(stone));
        let mut near: BTreeSet<Cell> = block.iter().flat_map(|&cell| self.adjacent(cell)).collect();
        near.retain(|&cell| self.is_free(cell) && self.rows(player, cell).iter().any(meets_block));
        near
    }

    /// The good cells of every player who has a stone.
    pub fn good(&self) -> BTreeMap<Player, BTreeSet<Cell>> {
        let mut good: BTreeMap<Player, BTreeSet<Cell>> = BTreeMap::new();
        for (&stone, &player) in &self.stones {
            let cells = self.good_for_block(player, &BTreeSet::from([stone]));
            good.entry(player).or_default().extend(cells);
        }
        good
    }
}
