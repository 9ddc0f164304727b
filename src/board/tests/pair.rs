//! A board and the model, edited together and compared.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::model::{FullRow, Model};
use crate::board::{BlockInArea, BlockList};

use crate::board::forest::Grid;
use crate::board::prepared::Cluster;
use crate::{Block, Board, Cell, Cells, Player, Rect, Row, Rules};

/// A board's own is random, and a failure must repeat.
pub const GRID: Grid = Grid {
    shift: (1 << 60) / 3,
};

fn block_in(board: &mut Board, cell: Cell, area: Rect) -> Option<BlockInArea> {
    board.prepare_block(cell, usize::MAX);
    board.prepared_block_in(cell, area)
}

fn clusters(board: &mut Board, area: Rect, scale: u32) -> Vec<Cluster> {
    board.prepare_clusters(usize::MAX);
    board.prepared_clusters(area, scale).unwrap()
}

pub struct Pair {
    pub board: Board,
    pub model: Model,
}

#[track_caller]
fn assert_lists<'a>(found: Cells, expected: impl IntoIterator<Item = &'a Cell>, what: &str) {
    let found: Vec<Cell> = found.collect();
    let expected: Vec<Cell> = expected.into_iter().copied().collect();
    assert_eq!(found, expected, "{what}");
}

fn inside(area: Rect, cells: &BTreeSet<Cell>) -> impl Iterator<Item = &Cell> {
    cells.iter().filter(move |&&cell| area.contains(cell))
}

fn bounds<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> Option<Rect> {
    let xs = cells.clone().map(|cell| cell.x);
    let ys = cells.map(|cell| cell.y);
    let min = Cell::new(xs.clone().min()?, ys.clone().min()?);
    let max = Cell::new(xs.max()?, ys.max()?);
    Some(Rect::spanning(min, max))
}

impl Pair {
    pub fn new(rules: Rules) -> Self {
        let mut board = Board::new(rules);
        board.forest.grid = GRID;
        Self {
            board,
            model: Model::new(rules),
        }
    }

    pub fn place(&mut self, player: u64, cell: Cell) {
        let player = Player::new(player).unwrap();
        let was_free = self.model.is_free(cell);
        self.model.stones.entry(cell).or_insert(player);
        assert_eq!(self.board.place(player, cell), Ok(was_free));
    }

    pub fn erase(&mut self, cell: Cell) {
        assert_eq!(self.board.erase(cell), self.model.stones.remove(&cell));
    }

    /// Compares every answer, in a random order, since each kind of question leaves different work
    /// undone.
    pub fn check(&mut self, rng: &mut Rng, area: Rect) {
        let mut checks = [
            Self::check_lists,
            Self::check_rows,
            Self::check_blocks,
            Self::check_block_list,
            Self::check_stones,
            Self::check_clusters,
            Self::check_reasons,
            Self::check_splits,
            Self::check_prepared_block,
            Self::check_prepared_clusters,
        ];
        rng.shuffle(&mut checks);
        for check in checks {
            check(self, rng, area);
        }
    }

    pub fn check_lists(&mut self, rng: &mut Rng, area: Rect) {
        let good_by_player = self.model.good();
        let anyone = Player::new(rng.u64(1..=self.model.rules.players())).unwrap();
        let mut players = rng.choose_multiple(good_by_player.keys().copied(), 3);
        players.push(anyone);
        for player in players {
            let mut others = good_by_player.clone();
            let good = others.remove(&player).unwrap_or_default();
            let bad: BTreeSet<Cell> = others.into_values().flatten().collect();
            let mut own = self.model.stones.clone();
            own.retain(|_, owner| *owner == player);

            let board = &mut self.board;
            assert_lists(
                board.good_cells_in(player, area),
                inside(area, &good),
                "s in",
            );
            assert_lists(board.bad_cells_in(player, area), inside(area, &bad), "b in");
            assert_lists(board.good_cells(player), &good, "s");
            assert_lists(board.bad_cells(player), &bad, "b");
            assert_lists(board.stones(player), own.keys(), "l");
        }
    }

    pub fn check_rows(&mut self, rng: &mut Rng, area: Rect) {
        let wins = self.model.winning_rows(|_| true);
        assert_eq!(self.board.winning_rows(), wins);
        let wins_in_area = self.model.winning_rows(|stone| area.contains(stone));
        assert_eq!(self.board.winning_rows_in(area), wins_in_area);

        let mut winners: Vec<Player> = wins.iter().map(|row| row.player).collect();
        winners.dedup();
        assert_eq!(self.board.winners(), winners);
        for &player in self.model.stones.values() {
            assert_eq!(self.board.has_won(player), winners.contains(&player));
        }

        if let Some((&stone, &player)) = rng.choice(&self.model.stones) {
            for cell in [stone, area.min()] {
                let rows = self.model.rows(player, cell);
                let expected: Vec<Row> = rows.iter().map(FullRow::ends).collect();
                assert_eq!(self.board.rows_through(player, cell), expected);
            }
        }
    }

    fn check_blocks(&mut self, rng: &mut Rng, area: Rect) {
        let picked = rng.choose_multiple(self.model.stones.keys().copied(), 3);
        for &cell in &picked {
            let block = self.model.block(cell);
            let good = self.model.good_for_block(self.model.stones[&cell], &block);
            // The questions must finish whatever part of the upkeep this leaves.
            while rng.bool() && !self.board.prepare_block(cell, rng.usize(1..4)) {}
            assert_lists(self.board.block_good_cells(cell).unwrap(), &good, "t");
            assert_lists(self.board.block_stones(cell).unwrap(), &block, "block");
            let in_area = block_in(&mut self.board, cell, area).unwrap();
            assert_lists(in_area.stones, inside(area, &block), "block in");
            assert_lists(in_area.good_cells, inside(area, &good), "t in");
            let other = picked[0];
            assert_eq!(self.board.connected(cell, other), block.contains(&other));

            let players: BTreeSet<Player> =
                block.iter().map(|cell| self.model.stones[cell]).collect();
            let summary = Block {
                first: *block.first().unwrap(),
                size: block.len() as u64,
                bounds: bounds(block.iter()).unwrap(),
                players: Vec::from_iter(players),
            };
            assert_eq!(self.board.block(cell), Some(summary));
        }
        if self.model.is_free(area.min()) {
            assert!(self.board.block_good_cells(area.min()).is_none());
        }
    }

    fn check_block_list(&mut self, rng: &mut Rng, _: Rect) {
        // Listing blocks grows the whole forest, so most checks go without it.
        if rng.u8(..4) != 0 {
            return;
        }
        let mut list = BlockList::default();
        while !self.board.list_blocks(&mut list, rng.usize(1..6)) {}
        let blocks = self.model.blocks_of(self.model.stones.keys().copied());
        let firsts: Vec<Cell> = blocks.iter().map(|block| *block.first().unwrap()).collect();
        assert_eq!(list.firsts(), firsts);
    }

    /// At each step of the upkeep the answer is right or absent, and after the last it is right.
    fn check_prepared_block(&mut self, rng: &mut Rng, area: Rect) {
        let listed = |block: BlockInArea| {
            (
                Vec::from_iter(block.stones),
                Vec::from_iter(block.good_cells),
            )
        };
        let mut cells = rng.choose_multiple(self.model.stones.keys().copied(), 2);
        cells.push(area.min());
        for cell in cells {
            let expected = block_in(&mut self.board.clone(), cell, area).map(listed);
            loop {
                if let Some(early) = self.board.prepared_block_in(cell, area) {
                    assert_eq!(Some(listed(early)), expected);
                }
                if self.board.prepare_block(cell, rng.usize(1..4)) {
                    break;
                }
            }
            let found = self.board.prepared_block_in(cell, area).map(listed);
            assert_eq!(found, expected);
        }
    }

    /// At each step of the upkeep the answer is right or absent, and after the last it is right.
    fn check_prepared_clusters(&mut self, rng: &mut Rng, area: Rect) {
        let scale = rng.u32(3..7);
        let expected = clusters(&mut self.board.clone(), area, scale);
        loop {
            if let Some(early) = self.board.prepared_clusters(area, scale) {
                assert_eq!(early, expected);
            }
            if self.board.prepare_clusters(rng.usize(1..4)) {
                break;
            }
        }
        assert_eq!(self.board.prepared_clusters(area, scale), Some(expected));
    }

    /// A cell has a reason exactly when `s` or `t` lists it, and each reason is a true one.
    fn check_reasons(&mut self, rng: &mut Rng, area: Rect) {
        let Some((&stone, &owner)) = rng.choice(&self.model.stones) else {
            return;
        };
        let block = self.model.block(stone);
        let good: Vec<Cell> = self.board.good_cells(owner).collect();
        let block_good: Vec<Cell> = self.board.block_good_cells(stone).unwrap().collect();
        let mut cells = vec![stone, area.min()];
        cells.extend(self.model.adjacent(stone));
        cells.extend(rng.choose_multiple(good.iter().copied(), 2));
        for cell in cells {
            let mut reasons = self.board.reasons(cell);
            let expected = self.possible_rows(cell);
            assert_eq!(reasons.len(), expected.len());
            for (reason, row) in reasons.iter().zip(&expected) {
                assert_eq!(reason.row, row.ends());
                assert_eq!(reason.wins, self.model.wins(row));
            }

            reasons.retain(|reason| reason.row.player == owner);
            assert_eq!(!reasons.is_empty(), good.contains(&cell));
            let mut drawn_on = reasons.iter().flat_map(|reason| &reason.blocks);
            let draws_on_block = drawn_on.any(|stone| block.contains(stone));
            assert_eq!(draws_on_block, block_good.contains(&cell));
        }
    }

    /// The rows that anyone would make on `cell`, by player.
    fn possible_rows(&self, cell: Cell) -> Vec<FullRow> {
        let model = &self.model;
        if !model.is_free(cell) {
            return Vec::new();
        }
        let owners = model
            .adjacent(cell)
            .filter_map(|cell| model.stones.get(&cell));
        let players = BTreeSet::from_iter(owners).into_iter();
        players
            .flat_map(|&player| model.rows(player, cell))
            .collect()
    }

    fn check_splits(&mut self, rng: &mut Rng, _: Rect) {
        let Some(&stone) = rng.choice(self.model.stones.keys()) else {
            return;
        };
        let mut model = self.model.clone();
        model.stones.remove(&stone);
        let parts = model.blocks_of(model.adjacent(stone));
        assert_eq!(self.board.parts_without(stone), Some(parts.len()));

        let mut board = self.board.clone();
        board.erase(stone);
        let beside = board.blocks_beside(stone);
        assert_eq!(beside.len(), parts.len());
        for part in parts {
            assert!(beside.iter().any(|cell| part.contains(cell)));
        }
    }

    fn check_stones(&mut self, _: &mut Rng, area: Rect) {
        let stones = &self.model.stones;
        assert_eq!(self.board.stone_count(), stones.len() as u64);
        let cell_count = u128::from(self.model.rules.size()).pow(2);
        assert_eq!(self.board.is_full(), stones.len() as u128 == cell_count);
        let corner = area.max();
        assert_eq!(self.board.owner(corner), stones.get(&corner).copied());
        assert_eq!(self.board.bounds(), bounds(stones.keys()));

        let mut expected = stones.clone();
        expected.retain(|&cell, _| area.contains(cell));
        assert_lists(self.board.occupied_in(area), expected.keys(), "occupied in");
        let mut found: Vec<_> = self.board.stones_in(area).collect();
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(expected));
    }

    /// Each cluster counts the stones of a square of its own, and every stone in `area` is in one.
    fn check_clusters(&mut self, rng: &mut Rng, area: Rect) {
        let scale = if rng.bool() {
            rng.u32(3..7)
        } else {
            rng.u32(3..64)
        };
        let square_of = |cell: Cell| (cell.x >> scale, cell.y >> scale);
        let mut counts = BTreeMap::new();
        for &stone in self.model.stones.keys() {
            *counts.entry(square_of(stone)).or_insert(0) += 1;
        }
        let mut covered = BTreeSet::new();
        for cluster in clusters(&mut self.board, area, scale) {
            let square = square_of(cluster.near);
            assert_eq!(counts.get(&square), Some(&cluster.size));
            assert!(covered.insert(square), "two clusters share a square");
        }
        for &stone in self.model.stones.keys() {
            assert!(!area.contains(stone) || covered.contains(&square_of(stone)));
        }
    }
}
