//! The game written straight from its definitions, with no thought for speed.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Cell, Player, Rules};

const AXES: [(i64, i64); 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];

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

    fn step(&self, cell: Cell, (dx, dy): (i64, i64)) -> Option<Cell> {
        self.rules
            .cell(
                cell.x.checked_add_signed(dx)?,
                cell.y.checked_add_signed(dy)?,
            )
            .ok()
    }

    pub fn adjacent(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        AXES.into_iter()
            .flat_map(|(dx, dy)| [(dx, dy), (-dx, -dy)])
            .filter_map(move |way| self.step(cell, way))
    }

    /// The rows that hold `cell` when `player` has a stone there, each as its cells in order.
    pub fn rows(&self, player: Player, cell: Cell) -> Vec<Vec<Cell>> {
        let walk = |way| {
            let cells =
                std::iter::successors(self.step(cell, way), move |&cell| self.step(cell, way));
            cells.take_while(|cell| self.stones.get(cell) == Some(&player))
        };
        let runs = AXES.map(|(dx, dy)| {
            walk((-dx, -dy))
                .chain([cell])
                .chain(walk((dx, dy)))
                .collect::<BTreeSet<_>>()
        });
        runs.into_iter()
            .filter(|run| run.len() >= 3)
            .map(Vec::from_iter)
            .collect()
    }

    pub fn winning_rows(&self) -> BTreeSet<(Player, Cell, Cell)> {
        let rows = self
            .stones
            .iter()
            .flat_map(|(&cell, &player)| self.rows(player, cell));
        let winning = rows.filter(|row| row.len() as u64 >= self.rules.win_length());
        winning
            .map(|row| (self.stones[&row[0]], row[0], row[row.len() - 1]))
            .collect()
    }

    pub fn block(&self, start: Cell) -> BTreeSet<Cell> {
        let (mut block, mut todo) = (BTreeSet::from([start]), vec![start]);
        while let Some(cell) = todo.pop() {
            todo.extend(
                self.adjacent(cell)
                    .filter(|next| self.stones.contains_key(next) && block.insert(*next)),
            );
        }
        block
    }

    pub fn blocks(&self) -> Vec<BTreeSet<Cell>> {
        let mut blocks: Vec<BTreeSet<Cell>> = Vec::new();
        for cell in self.stones.keys() {
            if !blocks.iter().any(|block| block.contains(cell)) {
                blocks.push(self.block(*cell));
            }
        }
        blocks
    }

    /// The free cells where `player`'s stone would make a row that holds a stone of `block`.
    pub fn good_for_block(&self, player: Player, block: &BTreeSet<Cell>) -> BTreeSet<Cell> {
        let near: BTreeSet<Cell> = block.iter().flat_map(|&cell| self.adjacent(cell)).collect();
        let free = near
            .into_iter()
            .filter(|cell| !self.stones.contains_key(cell));
        free.filter(|&cell| {
            self.rows(player, cell)
                .iter()
                .flatten()
                .any(|stone| block.contains(stone))
        })
        .collect()
    }

    /// The good cells of every player who has a stone.
    pub fn good(&self) -> BTreeMap<Player, BTreeSet<Cell>> {
        let mut good: BTreeMap<Player, BTreeSet<Cell>> = BTreeMap::new();
        for (&stone, &player) in &self.stones {
            good.entry(player)
                .or_default()
                .extend(self.good_for_block(player, &BTreeSet::from([stone])));
        }
        good
    }
}
