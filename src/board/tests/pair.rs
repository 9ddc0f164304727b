//! A board and the model, edited together and compared.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::Census;
use crate::{Board, Cell, Cells, Player, Rect, Row, Rules};
use fastrand::Rng;

use super::model::Model;

pub struct Pair {
    pub board: Board,
    pub model: Model,
}

#[track_caller]
fn assert_lists<'a>(found: Cells, expected: impl IntoIterator<Item = &'a Cell>, what: &str) {
    assert_eq!(
        found.collect::<Vec<_>>(),
        expected.into_iter().copied().collect::<Vec<_>>(),
        "{what}"
    );
}

fn ends(rows: Vec<Row>) -> Vec<(Player, Cell, Cell)> {
    rows.into_iter()
        .map(|row| (row.player, row.first, row.last))
        .collect()
}

fn bounds<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> Option<Rect> {
    let (xs, ys) = (cells.clone().map(|cell| cell.x), cells.map(|cell| cell.y));
    Some(Rect::spanning(
        Cell::new(xs.clone().min()?, ys.clone().min()?),
        Cell::new(xs.max()?, ys.max()?),
    ))
}

impl Pair {
    pub fn new(n: u64, k: u64, h: u64) -> Self {
        let rules = Rules::new(n, k, h).unwrap();
        Self {
            board: Board::new(rules),
            model: Model::new(rules),
        }
    }

    pub fn place(&mut self, player: u64, cell: Cell) {
        let (player, free) = (
            Player::new(player).unwrap(),
            !self.model.stones.contains_key(&cell),
        );
        self.model.stones.entry(cell).or_insert(player);
        assert_eq!(self.board.place(player, cell), Ok(free));
    }

    pub fn erase(&mut self, cell: Cell) {
        assert_eq!(self.board.erase(cell), self.model.stones.remove(&cell));
    }

    /// Compares every answer, in a random order, since each kind of question leaves different work undone.
    pub fn check(&mut self, rng: &mut Rng, area: Rect) {
        let mut checks = [
            Self::check_lists,
            Self::check_rows,
            Self::check_blocks,
            Self::check_stones,
            Self::check_reasons,
            Self::check_prepared_block,
            Self::check_prepared_clusters,
        ];
        rng.shuffle(&mut checks);
        for check in checks {
            check(self, rng, area);
        }
    }

    pub fn check_lists(&mut self, rng: &mut Rng, area: Rect) {
        let good = self.model.good();
        let anyone = Player::new(rng.u64(1..=self.model.rules.players())).unwrap();
        for player in rng
            .choose_multiple(good.keys().copied(), 3)
            .into_iter()
            .chain([anyone])
        {
            let own = good.get(&player).cloned().unwrap_or_default();
            let bad: BTreeSet<Cell> = good
                .iter()
                .filter(|(other, _)| **other != player)
                .flat_map(|(_, cells)| cells)
                .copied()
                .collect();
            assert_lists(
                self.board.good_cells_in(player, area),
                own.iter().filter(|&&cell| area.contains(cell)),
                "good in",
            );
            assert_lists(
                self.board.bad_cells_in(player, area),
                bad.iter().filter(|&&cell| area.contains(cell)),
                "bad in",
            );
            assert_lists(self.board.good_cells(player), &own, "s");
            assert_lists(self.board.bad_cells(player), &bad, "b");
            let stones = self
                .model
                .stones
                .iter()
                .filter(|(_, owner)| **owner == player)
                .map(|(cell, _)| cell);
            assert_lists(self.board.stones(player), stones, "l");
        }
    }

    pub fn check_rows(&mut self, rng: &mut Rng, area: Rect) {
        let wins = self.model.winning_rows();
        assert_eq!(
            ends(self.board.winning_rows()),
            Vec::from_iter(wins.iter().copied())
        );
        let winners: BTreeSet<Player> = wins.iter().map(|row| row.0).collect();
        assert_eq!(
            self.board.winners(),
            Vec::from_iter(winners.iter().copied())
        );
        for &player in self.model.stones.values() {
            assert_eq!(self.board.has_won(player), winners.contains(&player));
        }
        let in_area = |&&(player, first, last): &&(Player, Cell, Cell)| {
            let rows = self.model.rows(player, first);
            rows.iter()
                .filter(|row| row.ends_with(&[last]))
                .flatten()
                .any(|&cell| area.contains(cell))
        };
        assert_eq!(
            ends(self.board.winning_rows_in(area)),
            Vec::from_iter(wins.iter().filter(in_area).copied())
        );
        if let Some((&stone, &player)) = rng.choice(&self.model.stones) {
            for cell in [stone, area.min()] {
                let rows = self
                    .model
                    .rows(player, cell)
                    .into_iter()
                    .map(|row| (player, row[0], row[row.len() - 1]));
                assert_eq!(
                    ends(self.board.rows_through(player, cell)),
                    rows.collect::<Vec<_>>()
                );
            }
        }
    }

    pub fn check_blocks(&mut self, rng: &mut Rng, area: Rect) {
        let picked = rng.choose_multiple(self.model.stones.clone(), 3);
        for &(cell, player) in &picked {
            let block = self.model.block(cell);
            let good = self.model.good_for_block(player, &block);
            while rng.bool() && !self.board.prepare_block(cell, rng.usize(1..4)) {}
            assert_lists(self.board.block_good_cells(cell).unwrap(), &good, "t");
            assert_lists(self.board.block_stones(cell).unwrap(), &block, "block");
            let (stones_in, good_in) = self.board.block_in(cell, area).unwrap();
            assert_lists(
                stones_in,
                block.iter().filter(|&&cell| area.contains(cell)),
                "block in",
            );
            assert_lists(
                good_in,
                good.iter().filter(|&&cell| area.contains(cell)),
                "t in",
            );
            assert_eq!(
                self.board.connected(cell, picked[0].0),
                block.contains(&picked[0].0)
            );

            let summary = self.board.block(cell).unwrap();
            let players = Vec::from_iter(
                block
                    .iter()
                    .map(|cell| self.model.stones[cell])
                    .collect::<BTreeSet<_>>(),
            );
            let expected = (
                block.first().copied(),
                block.len() as u64,
                bounds(block.iter()),
                players,
            );
            assert_eq!(
                (
                    Some(summary.first),
                    summary.size,
                    Some(summary.bounds),
                    summary.players
                ),
                expected
            );
        }
        if !self.model.stones.contains_key(&area.min()) {
            assert!(self.board.block_good_cells(area.min()).is_none());
        }
        if rng.u8(..4) == 0 {
            let mut census = Census::default();
            while !self.board.take_census(&mut census, rng.usize(1..6)) {}
            assert_eq!(
                census.firsts(),
                Vec::from_iter(
                    self.model
                        .blocks()
                        .iter()
                        .map(|block| *block.first().unwrap())
                )
            );
        }
    }

    /// At each step of the upkeep the answer is right or absent, and after the last it is right.
    pub fn check_prepared_block(&mut self, rng: &mut Rng, area: Rect) {
        let listed =
            |(stones, good): (Cells, Cells)| (Vec::from_iter(stones), Vec::from_iter(good));
        let mut cells = rng.choose_multiple(self.model.stones.keys().copied(), 2);
        cells.push(area.min());
        for cell in cells {
            let expected = self.board.clone().block_in(cell, area).map(listed);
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
    pub fn check_prepared_clusters(&mut self, rng: &mut Rng, area: Rect) {
        let scale = rng.u32(3..7);
        let expected = self.board.clone().clusters(area, scale);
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
    pub fn check_reasons(&mut self, rng: &mut Rng, area: Rect) {
        let Some((&stone, &owner)) = rng.choice(&self.model.stones) else {
            return;
        };
        let block = self.model.block(stone);
        let (good, block_good): (Vec<Cell>, Vec<Cell>) = (
            self.board.good_cells(owner).collect(),
            self.board.block_good_cells(stone).unwrap().collect(),
        );
        let listed = rng.choose_multiple(good.iter().copied(), 2);
        for cell in self
            .model
            .adjacent(stone)
            .chain([stone, area.min()])
            .chain(listed)
        {
            let reasons = self.board.reasons(cell);
            let own = Vec::from_iter(reasons.iter().filter(|reason| reason.row.player == owner));
            assert_eq!(!own.is_empty(), good.contains(&cell));
            assert_eq!(
                own.iter()
                    .flat_map(|reason| &reason.blocks)
                    .any(|stone| block.contains(stone)),
                block_good.contains(&cell)
            );
            if self.model.stones.contains_key(&cell) {
                assert_eq!(reasons, []);
                continue;
            }
            let players = BTreeSet::from_iter(
                self.model
                    .adjacent(cell)
                    .filter_map(|cell| self.model.stones.get(&cell)),
            );
            let rows = players.into_iter().flat_map(|&player| {
                self.model
                    .rows(player, cell)
                    .into_iter()
                    .map(move |row| (player, row))
            });
            let expected = rows.map(|(player, row)| {
                (
                    player,
                    row[0],
                    row[row.len() - 1],
                    row.len() as u64 >= self.model.rules.win_length(),
                )
            });
            assert!(
                reasons
                    .iter()
                    .map(|reason| (
                        reason.row.player,
                        reason.row.first,
                        reason.row.last,
                        reason.wins
                    ))
                    .eq(expected)
            );
        }

        self.model.stones.remove(&stone);
        let mut parts: Vec<BTreeSet<Cell>> = Vec::new();
        for cell in self
            .model
            .adjacent(stone)
            .filter(|cell| self.model.stones.contains_key(cell))
        {
            if !parts.iter().any(|part| part.contains(&cell)) {
                parts.push(self.model.block(cell));
            }
        }
        self.model.stones.insert(stone, owner);
        assert_eq!(self.board.parts_without(stone), Some(parts.len()));
        let mut without = self.board.clone();
        without.erase(stone);
        let beside = without.blocks_beside(stone);
        assert!(
            beside.len() == parts.len()
                && parts
                    .iter()
                    .all(|part| beside.iter().any(|cell| part.contains(cell)))
        );
    }

    pub fn check_stones(&mut self, rng: &mut Rng, area: Rect) {
        let stones = &self.model.stones;
        assert_eq!(self.board.stone_count(), stones.len() as u64);
        assert_eq!(
            self.board.is_full(),
            stones.len() as u128 == u128::from(self.model.rules.size()).pow(2)
        );
        assert_eq!(
            self.board.owner(area.max()),
            stones.get(&area.max()).copied()
        );
        let mut found: Vec<_> = self.board.stones_in(area).collect();
        found.sort_unstable();
        assert_eq!(
            found,
            Vec::from_iter(
                stones
                    .clone()
                    .into_iter()
                    .filter(|&(cell, _)| area.contains(cell))
            )
        );
        assert_lists(
            self.board.occupied_in(area),
            found.iter().map(|(cell, _)| cell),
            "occupied in",
        );
        assert_eq!(self.board.bounds(), bounds(stones.keys()));

        let scale = if rng.bool() {
            rng.u32(3..7)
        } else {
            rng.u32(3..64)
        };
        let square = |cell: Cell| (cell.x >> scale, cell.y >> scale);
        let mut counts = BTreeMap::new();
        stones
            .keys()
            .for_each(|&cell| *counts.entry(square(cell)).or_insert(0) += 1);
        let clusters = self.board.clusters(area, scale);
        let found: BTreeMap<_, _> = clusters
            .iter()
            .map(|cluster| (square(cluster.near), cluster.size))
            .collect();
        assert_eq!(found.len(), clusters.len());
        assert!(
            found
                .iter()
                .all(|(square, size)| counts.get(square) == Some(size))
        );
        assert!(
            stones
                .keys()
                .filter(|&&cell| area.contains(cell))
                .all(|&cell| found.contains_key(&square(cell)))
        );
    }
}
