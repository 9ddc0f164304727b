//! The networks of `bot::network`, for games of h in a row, as candle computes them.

use crate::filotto::RowRule;
use std::sync::Arc;

use anyhow::{Result, ensure};
use candle_core::Tensor;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::Losses;
use super::learner::Parameters;
use super::operations::{Bags, Targets, cross_entropy, matrix, sum_bags};
use super::targets::blend_with_later;
use crate::filotto::bot::excerpt::{Excerpt, ImmediateWins, Participants};
use crate::filotto::bot::search::layout::Square;
use crate::filotto::bot::search::network::{
    CHANNELS, Design, HIDDEN, MAX_SEARCHED_SEATS, PLAYERS, POOLING_SCALE, QUERY, VALUE,
};
use crate::filotto::bot::search::position::{Position, squares_in};
use crate::network::Layer;
use crate::{Cell, Player, Rules};

/// This share of the positions is learnt by their shapes alone, which is how the network sees a
/// game with another h.
const SHAPES_ONLY_SHARE: f32 = 0.06;

/// A game on a small board, in which nobody has won.
#[derive(Clone, Serialize, Deserialize)]
pub struct Moves {
    pub n: u16,
    pub k: usize,
    pub h: usize,
    #[serde(default, skip_serializing_if = "RowRule::is_freestyle")]
    pub row_rule: RowRule,
    /// The cells are numbered row by row.
    pub cells: Vec<u16>,
}

impl Moves {
    pub fn none(n: u16, k: usize, h: usize, row_rule: RowRule) -> Self {
        Self {
            n,
            k,
            h,
            row_rule,
            cells: Vec::new(),
        }
    }

    /// The player to move, from 0.
    pub fn mover(&self) -> usize {
        self.cells.len() % self.k
    }

    pub fn number_of(&self, cell: Cell) -> u16 {
        cell.y as u16 * self.n + cell.x as u16
    }

    fn cell(&self, number: u16) -> Cell {
        Cell::new((number % self.n).into(), (number / self.n).into())
    }

    pub fn position<const SEATS: usize>(&self) -> Position<SEATS> {
        let rules =
            Rules::new(self.n.into(), self.k as u64, self.h as u64).expect("a game's rules");
        let player = |index: usize| Player::new((1 + index % self.k) as u64).expect("not 0");
        let stone = |(index, &number)| (self.cell(number), player(index));
        Position::new(&Excerpt {
            rules,
            row_rule: self.row_rule,
            mover: player(self.mover()),
            participants: Participants::default(),
            patches: vec![rules.area()],
            stones: self.cells.iter().enumerate().map(stone).collect(),
            complete: true,
            wins: ImmediateWins::default(),
            long_row_moves: Vec::new(),
            forbidden: Vec::new(),
            free_cell: None,
            stones_left: None,
            swap2: None,
        })
    }

    /// Adds random stones until there are so many. They fall in a square of this side, which lies
    /// anywhere on the board.
    pub fn scatter(&mut self, stones: usize, side: u16, rng: &mut Rng) {
        let left = rng.u16(..=self.n - side);
        let bottom = rng.u16(..=self.n - side);
        while self.cells.len() < stones {
            let cell = (bottom + rng.u16(..side)) * self.n + left + rng.u16(..side);
            if !self.cells.contains(&cell) {
                self.cells.push(cell);
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Sample {
    pub moves: Moves,
    /// The moves that the search favoured, each with its weight.
    pub policy: Vec<(u16, u32)>,
    /// Each player's share of the prize, from the first player on.
    pub shares: Vec<f32>,
}

/// Turns the searches' shares in a run of a game's positions into targets.
pub fn blend(samples: &mut [Sample], outcome: &[f32], lambda: f32) {
    for (player, &outcome) in outcome.iter().enumerate() {
        let shares = samples.iter_mut().map(|sample| &mut sample.shares[player]);
        blend_with_later(shares, outcome, lambda);
    }
}

/// The features of some positions. Their active cells follow each other.
#[derive(Default)]
pub struct Batch {
    /// For each cell, its rows of the lines' weights.
    lines: Bags,
    /// For each cell, its position.
    positions: Bags,
    /// For each position.
    cells: Bags,
    /// For each position, its row of the weights for the number of players.
    players: Bags,
}

pub struct Logits {
    /// `MAX_SEARCHED_SEATS` rows for each position, from the mover on.
    pub values: Tensor,
    /// A row for each cell.
    pub policies: Tensor,
}

impl Batch {
    /// Returns the position's active squares.
    pub fn push<const SEATS: usize>(
        &mut self,
        design: Design,
        position: &Position<SEATS>,
        players: usize,
        knows_classes: bool,
    ) -> Vec<Square> {
        let active = position.active_squares().enumerate();
        let squares = Vec::from_iter(active.flat_map(|(index, word)| squares_in(word, index)));
        let start = self.lines.count();
        let first_block = design.first_block(position.line_table(0).goal);
        for &square in &squares {
            for turns in 0..players {
                for &kind in position.kinds(square, turns) {
                    self.lines
                        .extend(design.rows(first_block + turns, kind, knows_classes));
                }
            }
            self.lines.close();
            self.positions.push([self.cells.count()]);
        }
        self.cells.push(start..self.lines.count());
        self.players.push([players - 1]);
        squares
    }

    pub fn logits(self, design: Design, parameters: &Parameters) -> Result<Logits> {
        let sum_rows = |layer: Layer, bags: Bags| {
            let sums = sum_bags(parameters.weights_of(layer), &Arc::new(bags))?;
            parameters.add_biases(layer, &sums)
        };
        let channels = sum_rows(design.lines(), self.lines)?.relu()?;
        let pooled = (sum_bags(&channels, &Arc::new(self.cells))? * f64::from(POOLING_SCALE))?;
        let for_players = sum_rows(PLAYERS, self.players)?;
        let hidden = (parameters.apply(HIDDEN, &pooled)? + for_players)?.relu()?;
        let queries = parameters.apply(QUERY, &hidden)?;
        let products = (sum_bags(&queries, &Arc::new(self.positions))? * channels)?;
        Ok(Logits {
            values: parameters.apply(VALUE, &hidden)?.reshape(((), 1))?,
            policies: products.matmul(&matrix(vec![1.0; CHANNELS], 1)?)?,
        })
    }
}

pub fn losses<const SEATS: usize>(
    design: Design,
    parameters: &Parameters,
    samples: &[&Sample],
    rng: &mut Rng,
) -> Result<Losses> {
    let mut batch = Batch::default();
    let mut values = Targets::default();
    let mut policies = Targets::default();
    for Sample {
        moves,
        policy,
        shares,
    } in samples
    {
        ensure!(moves.k <= SEATS, "a position is for another network");
        let position = moves.position::<SEATS>();
        let knows_classes = moves.h == design.h && rng.f32() >= SHAPES_ONLY_SHARE;
        let squares = batch.push(design, &position, moves.k, knows_classes);

        let mut weights = vec![0.0; squares.len()];
        for &(number, weight) in policy {
            let square = position.layout.square(moves.cell(number));
            if let Some(index) = square.and_then(|square| squares.binary_search(&square).ok()) {
                weights[index] = weight as f32;
            }
        }
        policies.push(&weights, squares.len());
        let mut from_mover = shares.clone();
        from_mover.rotate_left(moves.mover());
        values.push(&from_mover, MAX_SEARCHED_SEATS);
    }
    let logits = batch.logits(design, parameters)?;
    Ok(Losses {
        value: cross_entropy(&logits.values, values)?,
        policy: cross_entropy(&logits.policies, policies)?,
    })
}
