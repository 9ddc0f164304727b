//! Runs a network on a position, incrementally.
//!
//! The channels depend on who is to move, so each seat has its own view of the board. A view is
//! brought up to date only when it is asked, and only near the moves that differ from those it
//! saw last. So moves that are made and taken back between two evaluations cost nothing.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i16x32, i32x16};

use super::refinement::{Refinement, SHORTLIST_MARGIN};
use super::{CHANNELS, Channels, MAX_SEARCHED_SEATS, Network, POOLING_SCALE};
use crate::board::ones;
use crate::filotto::bot::search::layout::Square;
use crate::filotto::bot::search::position::{Move, Position, SQUARES_PER_WORD, squares_in};
use crate::network::{WEIGHT_BITS, relu};

/// A channel has this many bits after the binary point, and so has a query.
const CHANNEL_BITS: u32 = 8;
const CHANNEL_SCALE: f32 = (1 << CHANNEL_BITS) as f32;
const POLICY_BITS: u32 = 6;
/// A move whose policy is this much higher is e times as likely to be the best.
pub const POLICY_PER_LOGIT: f32 = (1 << POLICY_BITS) as f32;

/// No two of them share a line of the processor's cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned(Channels);

/// The board as one seat sees it when it is to move.
struct View<const SEATS: usize> {
    /// Where the weights for its own lines are. Those for the next seats' follow.
    first_weights: usize,
    /// How many seats were playing.
    players: usize,
    /// Which, in the order of their turns.
    seats: [usize; SEATS],
    /// The moves since the root that it has taken in.
    moves: Vec<Move>,
    /// Bitboards of the squares that may have changed, and of those that have channels.
    stale: Vec<u64>,
    active: Vec<u64>,
    channels: Vec<Aligned>,
    /// The sum of the channels, in two halves.
    sums: [[i32; CHANNELS / 2]; 2],
}

pub struct Evaluator<'a, const SEATS: usize> {
    network: &'a Network,
    simd_level: Level,
    /// For each view and each seat from its mover on, the weights of each class.
    line_weights: Vec<Vec<Aligned>>,
    cell_biases: Channels,
    views: [View<SEATS>; SEATS],
    /// Of the position's array.
    width: usize,
    /// These three are of the position that was looked at last.
    mover: usize,
    pooled: [f32; CHANNELS],
    hidden: [f32; CHANNELS],
    policies: Vec<i32>,
}

impl<'a, const SEATS: usize> Evaluator<'a, SEATS> {
    /// The network must have as many seats. It serves this position only.
    pub fn new(network: &'a Network, position: &Position<SEATS>) -> Self {
        let design = network.design;
        let knows_classes = position.line_table(0).h == design.h;
        let goal_of = |seat: usize| position.line_table(seat).goal;
        let weights_of = |mover: usize, turns: usize| {
            let block = design.first_block(goal_of(mover)) + turns;
            let kinds = position
                .line_table((mover + turns) % SEATS)
                .distinct_kinds
                .iter();
            let rows = kinds.map(|&kind| design.rows(block, kind, knows_classes));
            Vec::from_iter(
                rows.map(|rows| Aligned(rescaled_sum(rows.map(|row| &network.lines[row])))),
            )
        };
        // Seats that have one goal share their weights, which spares the processor's cache.
        let distinct_movers = if goal_of(0) == goal_of(SEATS - 1) {
            1
        } else {
            SEATS
        };
        let for_mover = |mover| (0..SEATS).map(move |turns| weights_of(mover, turns));
        let line_weights = (0..distinct_movers).flat_map(for_mover).collect();
        let words = position.layout.size.div_ceil(SQUARES_PER_WORD);
        let view = |mover| View {
            first_weights: mover % distinct_movers * SEATS,
            players: 0,
            seats: [0; SEATS],
            moves: Vec::new(),
            stale: vec![0; words],
            active: vec![0; words],
            channels: vec![Aligned([0; CHANNELS]); position.layout.size],
            sums: Default::default(),
        };
        Self {
            network,
            simd_level: Level::new(),
            line_weights,
            cell_biases: rescaled_sum([&network.cell_biases].into_iter()),
            views: std::array::from_fn(view),
            width: position.layout.width,
            mover: 0,
            pooled: [0.0; CHANNELS],
            hidden: [0.0; CHANNELS],
            policies: Vec::new(),
        }
    }

    /// The logits of each player's chance to win first. `seats` are those that play, from the mover
    /// on, and the logits are in the same order.
    #[inline]
    pub fn evaluate(
        &mut self,
        position: &Position<SEATS>,
        seats: &[usize],
    ) -> [f32; MAX_SEARCHED_SEATS] {
        self.look_at(position, seats);
        dispatch!(self.simd_level, _simd => self.values())
    }

    /// The part of an evaluation that [`Self::policies`] needs.
    #[inline]
    pub fn look_at(&mut self, position: &Position<SEATS>, seats: &[usize]) {
        self.mover = seats[0];
        self.views[self.mover].find_stale_squares(position, seats);
        dispatch!(self.simd_level, simd => {
            self.update_view(simd, position);
            self.update_hidden();
        });
    }

    /// How good a move on each of these squares looks, in the position that was looked at last.
    #[inline]
    pub fn policies(&mut self, squares: &[Square]) -> &[i32] {
        dispatch!(self.simd_level, simd => self.rate(simd, squares));
        &self.policies
    }

    #[inline(always)]
    fn update_view<S: Simd>(&mut self, simd: S, position: &Position<SEATS>) {
        let view = &mut self.views[self.mover];
        let mut sums = view.sums.map(|half| i32x16::load_array(simd, half));
        let biases = i16x32::load_array(simd, self.cell_biases);
        // With a fixed number of seats the loop over them is unrolled. A seat that has retired adds nothing.
        let lines: [_; SEATS] = std::array::from_fn(|turns| {
            let weights = &self.line_weights[view.first_weights + turns][..];
            (turns < view.players).then(|| (position.kinds_of(view.seats[turns]), weights))
        });
        for (index, active) in position.active_squares().enumerate() {
            let stale = std::mem::take(&mut view.stale[index]);
            let was_active = std::mem::replace(&mut view.active[index], active);
            for square in squares_in(was_active & !active, index) {
                let zeros = i16x32::splat(simd, 0);
                set_channels(&mut view.channels[square], zeros, &mut sums);
            }
            for square in squares_in(stale & active, index) {
                let mut channels = biases;
                for (kinds_at, weights) in lines.iter().flatten() {
                    for kind in kinds_at(square) {
                        channels += i16x32::load_array_ref(simd, &weights[kind.class()].0);
                    }
                }
                set_channels(&mut view.channels[square], channels.max(0), &mut sums);
            }
        }
        view.sums = [sums[0].to_array(), sums[1].to_array()];
    }

    #[inline(always)]
    fn update_hidden(&mut self) {
        let view = &self.views[self.mover];
        let mut pooled = [0.0; CHANNELS];
        for (pooled, &sum) in pooled.iter_mut().zip(view.sums.as_flattened()) {
            *pooled = sum as f32 * (POOLING_SCALE / CHANNEL_SCALE);
        }
        let mut hidden = self.network.hidden.apply(&pooled);
        for (unit, for_players) in hidden
            .iter_mut()
            .zip(&self.network.players[view.players - 1])
        {
            *unit += for_players;
        }
        self.hidden = relu(hidden);
        self.pooled = pooled;
    }

    #[inline(always)]
    fn values(&self) -> [f32; MAX_SEARCHED_SEATS] {
        let mut values = self.network.value.apply(&self.hidden);
        if let Some(refinement) = &self.network.refinement {
            for (value, deeper) in values.iter_mut().zip(refinement.values(&self.pooled)) {
                *value += deeper;
            }
        }
        values
    }

    #[inline(always)]
    fn rate<S: Simd>(&mut self, simd: S, squares: &[Square]) {
        let reals = self.network.query.apply(&self.hidden);
        let quantised = |reals: &[f32]| -> i32x16<S> {
            (f32x16::from_slice(simd, reals) * CHANNEL_SCALE).to_int()
        };
        let (low, high) = reals.split_at(CHANNELS / 2);
        let query = quantised(low).saturating_narrow(quantised(high));
        let channels = &self.views[self.mover].channels;
        self.policies.resize(squares.len(), 0);
        for (policy, &square) in self.policies.iter_mut().zip(squares) {
            let cell = i16x32::load_array_ref(simd, &channels[square].0);
            let product = simd.pairwise_dot_product_i16x32(query, cell).reduce_sum();
            *policy = product >> (2 * CHANNEL_BITS - POLICY_BITS);
        }
        if let Some(refinement) = &self.network.refinement {
            self.refine(simd, refinement, squares);
        }
    }

    /// The best move keeps its policy, so that those off the shortlist stay as far behind it.
    #[inline(always)]
    fn refine<S: Simd>(&mut self, simd: S, refinement: &Refinement, squares: &[Square]) {
        let best = self.policies.iter().copied().fold(i32::MIN, i32::max);
        let Some(best_index) = self.policies.iter().position(|&policy| policy == best) else {
            return;
        };
        let query = refinement.near_query.apply(&self.hidden);
        let channels = &self.views[self.mover].channels[..];
        let least = best - (SHORTLIST_MARGIN * POLICY_PER_LOGIT) as i32;
        let channels_at = |square: Square| &channels[square].0;
        let of_best = refinement.correction(
            simd,
            &query,
            (squares[best_index], self.width),
            channels_at,
            1.0 / CHANNEL_SCALE,
        );
        for (policy, &square) in self.policies.iter_mut().zip(squares) {
            if *policy >= least {
                let correction = refinement.correction(
                    simd,
                    &query,
                    (square, self.width),
                    channels_at,
                    1.0 / CHANNEL_SCALE,
                );
                *policy += ((correction - of_best) * POLICY_PER_LOGIT) as i32;
            }
        }
    }
}

impl<const SEATS: usize> View<SEATS> {
    #[inline]
    fn find_stale_squares(&mut self, position: &Position<SEATS>, seats: &[usize]) {
        // At first, and when a retirement has changed the order of the turns, nothing holds.
        if !self.seats[..self.players].iter().eq(seats) {
            self.players = seats.len();
            self.seats[..seats.len()].copy_from_slice(seats);
            self.stale.fill(u64::MAX);
        }
        let pairs = self.moves.iter().zip(position.moves());
        let shared = pairs.take_while(|(seen, made)| seen == made).count();
        let made = &position.moves()[shared..];
        for step in self.moves[shared..].iter().chain(made) {
            let mut mark = |square: Square| {
                self.stale[square / SQUARES_PER_WORD] |= 1 << (square % SQUARES_PER_WORD);
            };
            ones(step.changed).for_each(|bit| mark(position.layout.square_from(step.square, bit)));
            mark(step.square);
        }
        self.moves.truncate(shared);
        self.moves.extend_from_slice(made);
    }
}

/// Replaces a square's channels, and its part in their sums.
#[inline(always)]
fn set_channels<S: Simd>(stored: &mut Aligned, channels: i16x32<S>, sums: &mut [i32x16<S>; 2]) {
    let (low, high) = (channels - i16x32::load_array_ref(channels.simd, &stored.0)).widen();
    sums[0] += low;
    sums[1] += high;
    channels.store_array(&mut stored.0);
}

/// The sum of some rows of weights, in the units of a channel.
fn rescaled_sum<'a>(rows: impl Iterator<Item = &'a Channels>) -> Channels {
    const DROPPED_BITS: u32 = WEIGHT_BITS - CHANNEL_BITS;
    const HALF: i32 = 1 << (DROPPED_BITS - 1);
    let mut sums = [HALF; CHANNELS];
    for row in rows {
        for (sum, &weight) in sums.iter_mut().zip(row) {
            *sum += i32::from(weight);
        }
    }
    sums.map(|sum| (sum >> DROPPED_BITS) as i16)
}
