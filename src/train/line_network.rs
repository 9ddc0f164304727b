//! The networks of `bot::search::network`, for games of h in a row, as candle computes them.

use crate::filotto::RowRule;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use candle_core::Tensor;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::Losses;
use super::cells::{Cells, Features};
use super::learner::Parameters;
use super::operations::{Bags, Targets, cross_entropy, sum_bags};
use super::targets::blend_with_later;
use crate::filotto::bot::excerpt::{Excerpt, ImmediateWins, Participants};
use crate::filotto::bot::search::layout::AXES;
use crate::filotto::bot::search::line_table::LineTable;
use crate::filotto::bot::search::network::refinement::{
    DEEP, DEEP_VALUE, KERNEL, NEAR_QUERY, SHORTLIST_MARGIN, WIDE,
};
use crate::filotto::bot::search::network::{
    Design, HIDDEN, MAX_SEARCHED_SEATS, PLAYERS, POOLING_SCALE, QUERY, VALUE, rows_per_block,
};
use crate::filotto::bot::search::position::{Position, squares_in};
use crate::filotto::bot::search::shape::Goal;
use crate::filotto::row_rule::BLACK;
use crate::{Cell, Player, Rules};

/// This share of the positions is learnt by their shapes alone, which is how the network sees a
/// game with another h.
const SHAPES_ONLY_SHARE: f32 = 0.06;

/// The second look's share of the policy's loss. The first must be good enough to make the shortlist.
const SECOND_LOOK_WEIGHT: f64 = 0.7;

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
    /// Making a lesson takes as long as learning it. One for two players has only 2 kB, and is kept.
    #[serde(skip)]
    pub kept_lesson: OnceLock<Lesson>,
}

/// Turns the searches' shares in a run of a game's positions into targets.
pub fn blend(samples: &mut [Sample], outcome: &[f32], lambda: f32) {
    for (player, &outcome) in outcome.iter().enumerate() {
        let shares = samples.iter_mut().map(|sample| &mut sample.shares[player]);
        blend_with_later(shares, outcome, lambda);
    }
}

/// The lines of a position's active cells, as rows of [`table`].
pub fn features<const SEATS: usize>(
    design: Design,
    position: &Position<SEATS>,
    players: usize,
    knows_classes: bool,
) -> Features {
    let active = position.active_squares().enumerate();
    let squares = Vec::from_iter(active.flat_map(|(index, word)| squares_in(word, index)));
    let first_block = design.first_block(position.line_table(0).goal);
    let mut rows = Vec::with_capacity(squares.len() * players * AXES);
    for &square in &squares {
        for turns in 0..players {
            let finest_row = |&kind| design.rows(first_block + turns, kind, knows_classes).last();
            rows.extend(
                position
                    .kinds(square, turns)
                    .iter()
                    .filter_map(finest_row)
                    .map(|row| row as u16),
            );
        }
    }
    Features {
        squares: squares.into_iter().map(|square| square as u16).collect(),
        rows,
        size: position.layout.size,
        width: position.layout.width,
    }
}

/// The lines' layer, in which each class's row has had its shape's added, and then its biases.
fn table(design: Design, row_rule: RowRule, parameters: &Parameters) -> Result<Tensor> {
    let lines = design.lines();
    let mut shape_rows = vec![None; lines.inputs + 1];
    let players = [BLACK, Player::new(2).expect("not 0")];
    let goal_of = |index: usize| Goal::of(players[index % players.len()], row_rule);
    let block_count = lines.inputs / rows_per_block(design.h);
    for block in 0..block_count {
        // Only in Renju do the goals differ, and there each mover's blocks are in the order of the turns.
        let mover =
            usize::from(block >= design.first_block(goal_of(1)) && goal_of(0) != goal_of(1));
        let turns = block - design.first_block(goal_of(mover));
        for &kind in LineTable::new(design.h, goal_of(mover + turns)).distinct_kinds {
            let mut rows = design.rows(block, kind, true);
            if let (Some(of_shape), Some(of_class)) = (rows.next(), rows.next()) {
                shape_rows[of_class] = Some(of_shape);
            }
        }
    }
    let mut bags = Bags::default();
    for (row, of_shape) in shape_rows.into_iter().enumerate() {
        bags.push([row].into_iter().chain(of_shape));
    }
    sum_bags(&parameters.with_biases_below(lines)?, &Arc::new(bags))
}

pub struct Logits {
    /// `MAX_SEARCHED_SEATS` rows for each position, from the mover on.
    pub values: Tensor,
    /// A row for each cell.
    pub policies: Tensor,
    pub second_look: Option<SecondLook>,
}

pub struct SecondLook {
    /// The cells that get it, by their indices in their positions.
    pub shortlists: Vec<Vec<usize>>,
    /// A row for each of those.
    pub policies: Tensor,
}

/// Each position comes with its number of players.
pub fn logits(
    design: Design,
    row_rule: RowRule,
    parameters: &Parameters,
    positions: Vec<(Arc<Features>, usize)>,
) -> Result<Logits> {
    let mut players = Bags::default();
    positions
        .iter()
        .for_each(|(_, count)| players.push([count - 1]));
    let features = positions
        .into_iter()
        .map(|(features, _)| features)
        .collect();
    let cells = Cells::new(table(design, row_rule, parameters)?, features)?;
    let pooled = (cells.pooled()? * f64::from(POOLING_SCALE))?;
    let for_players = sum_bags(parameters.weights_of(PLAYERS), &Arc::new(players))?;
    let hidden = (parameters.apply(HIDDEN, &pooled)?
        + parameters.add_biases(PLAYERS, &for_players)?)?
    .relu()?;
    let mut values = parameters.apply(VALUE, &hidden)?;
    let policies = cells.products(&parameters.apply(QUERY, &hidden)?)?;
    let mut second_look = None;
    if design.is_refined() {
        let wide = parameters.apply(WIDE, &pooled)?.relu()?;
        let deep = parameters.apply(DEEP, &wide)?.relu()?;
        values = (values + parameters.apply(DEEP_VALUE, &deep)?)?;
        second_look = Some(look_again(parameters, &cells, &hidden, &policies)?);
    }
    Ok(Logits {
        values: values.reshape(((), 1))?,
        policies,
        second_look,
    })
}

fn look_again(
    parameters: &Parameters,
    cells: &Arc<Cells>,
    hidden: &Tensor,
    policies: &Tensor,
) -> Result<SecondLook> {
    let logits = policies.flatten_all()?.to_vec1::<f32>()?;
    let mut shortlists = Vec::new();
    let mut listed = Bags::default();
    for position in 0..hidden.dim(0)? {
        let own = cells.cells_of(position);
        let least = logits[own.clone()].iter().copied().fold(f32::MIN, f32::max) - SHORTLIST_MARGIN;
        let shortlist =
            Vec::from_iter((0..own.len()).filter(|index| logits[own.start + index] >= least));
        shortlist
            .iter()
            .for_each(|index| listed.push([own.start + index]));
        shortlists.push(shortlist);
    }
    let kernel = parameters.with_biases_below(KERNEL)?;
    let corrections = cells.corrections(
        shortlists.clone(),
        &kernel,
        &parameters.apply(NEAR_QUERY, hidden)?,
    )?;
    let policies = (sum_bags(policies, &Arc::new(listed))? + corrections)?;
    Ok(SecondLook {
        shortlists,
        policies,
    })
}

/// A sample as a network reads it.
#[derive(Clone)]
pub struct Lesson {
    features: Arc<Features>,
    /// The sample's policy, by the cells' indices.
    policy: Vec<(usize, f32)>,
}

impl Sample {
    fn lesson<const SEATS: usize>(&self, design: Design, knows_classes: bool) -> Lesson {
        let moves = &self.moves;
        let position = moves.position::<SEATS>();
        let features = features(design, &position, moves.k, knows_classes);
        let by_index = |&(number, weight): &(u16, u32)| {
            let square = position.layout.square(moves.cell(number))? as u16;
            Some((features.squares.binary_search(&square).ok()?, weight as f32))
        };
        Lesson {
            policy: self.policy.iter().filter_map(by_index).collect(),
            features: Arc::new(features),
        }
    }
}

impl Lesson {
    fn weight_of(&self, cell: usize) -> f32 {
        let found = self.policy.iter().find(|&&(own, _)| own == cell);
        found.map_or(0.0, |&(_, weight)| weight)
    }
}

pub fn losses<const SEATS: usize>(
    design: Design,
    row_rule: RowRule,
    parameters: &Parameters,
    samples: &[&Sample],
    rng: &mut Rng,
) -> Result<Losses> {
    let mut lessons = Vec::new();
    let mut values = Targets::default();
    let mut policies = Targets::default();
    for sample in samples {
        let moves = &sample.moves;
        ensure!(
            moves.k <= SEATS && moves.row_rule == row_rule,
            "a position is for another network"
        );
        let knows_classes = moves.h == design.h && rng.f32() >= SHAPES_ONLY_SHARE;
        let lesson = match knows_classes && SEATS == 2 {
            true => sample
                .kept_lesson
                .get_or_init(|| sample.lesson::<SEATS>(design, true))
                .clone(),
            false => sample.lesson::<SEATS>(design, knows_classes),
        };
        let cell_count = lesson.features.squares.len();
        policies.push(
            &Vec::from_iter((0..cell_count).map(|cell| lesson.weight_of(cell))),
            cell_count,
        );
        let mut from_mover = sample.shares.clone();
        from_mover.rotate_left(moves.mover());
        values.push(&from_mover, MAX_SEARCHED_SEATS);
        lessons.push(lesson);
    }
    let positions = lessons
        .iter()
        .zip(samples)
        .map(|(lesson, sample)| (Arc::clone(&lesson.features), sample.moves.k));
    let logits = logits(design, row_rule, parameters, positions.collect())?;
    let mut policy = cross_entropy(&logits.policies, policies)?;
    if let Some(second_look) = logits.second_look {
        let mut targets = Targets::default();
        for (lesson, shortlist) in lessons.iter().zip(&second_look.shortlists) {
            targets.push(
                &Vec::from_iter(shortlist.iter().map(|&cell| lesson.weight_of(cell))),
                shortlist.len(),
            );
        }
        let second = cross_entropy(&second_look.policies, targets)?;
        policy = ((policy * (1.0 - SECOND_LOOK_WEIGHT))? + (second * SECOND_LOOK_WEIGHT)?)?;
    }
    Ok(Losses {
        value: cross_entropy(&logits.values, values)?,
        policy,
    })
}
