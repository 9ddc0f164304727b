//! Self-play at five in a row, by alpha-beta.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::Game;
use super::line_network::{self, Moves, Sample};
use crate::filotto::RowRule;
use crate::filotto::bot::search::TABLE_BYTES_PER_NODE;
use crate::filotto::bot::search::alpha_beta::{
    AlphaBeta, BestMove, DECIDED, SCORE_PER_LOGIT, TranspositionTable, Tuning,
};
use crate::filotto::bot::search::layout::Square;
use crate::filotto::bot::search::network::{Design, Network};
use crate::filotto::bot::search::position::Position;
use crate::filotto::bot::search::shape::Threat;
use crate::network::sigmoid;
use crate::search::budget::{Budget, Meter};

/// Freestyle is played on both, and the club rules on the first.
const SIZES: [u16; 2] = [15, 20];
/// A game that lasts longer is a draw.
const MAX_STONES: usize = 120;
/// An opening has so many stones, in a square with such a side.
const OPENING_STONES: RangeInclusive<usize> = 1..=8;
const OPENING_SIDES: RangeInclusive<u16> = 3..=10;
/// An opening is played only if both a quick search and a full one score it within this of even.
const FAIR_SCORE: i32 = 150;
/// A network that has not learnt yet may find no opening fair.
const MOST_OPENINGS_TRIED: usize = 100;
const QUICK_SEARCH_NODES: u64 = 200;
/// In training, this share of the moves is the second best, since a search must judge the positions
/// after poorer moves too.
pub const EXPLORATION_RATE: f32 = 0.05;
const TD_LAMBDA: f32 = 0.75;

/// The seats of a position.
const MOVER: usize = 0;
const OPPONENT: usize = 1;

#[derive(Clone, Copy)]
pub struct Engine<'a> {
    pub network: &'a Network,
    pub tuning: Tuning,
}

impl<'a> Engine<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self {
            network,
            tuning: Tuning::BUILT_IN,
        }
    }

    fn search(
        self,
        position: &mut Position<2>,
        nodes: u64,
        excluded: &[Square],
    ) -> Option<BestMove> {
        let mut meter = Meter::new(Budget::of_nodes(nodes));
        let mut table = TranspositionTable::default();
        table.fit_into((nodes * TABLE_BYTES_PER_NODE) as usize);
        let mut search = AlphaBeta::new(position, self.network, &mut meter, &mut table);
        search.tuning = self.tuning;
        search.best_move(excluded, 1.0, None)
    }
}

pub struct Duel<'a> {
    pub row_rule: RowRule,
    pub challenger: Engine<'a>,
    pub champion: Engine<'a>,
    /// For each move.
    pub nodes: u64,
    pub exploration_rate: f32,
}

pub fn play_pair(duel: &Duel, rng: &mut Rng) -> [Game<Sample>; 2] {
    let opening = fair_opening(duel, rng);
    [0, 1].map(|challenger| play(opening.clone(), duel, challenger, rng))
}

fn fair_opening(duel: &Duel, rng: &mut Rng) -> Moves {
    let sizes = if duel.row_rule.is_freestyle() {
        &SIZES[..]
    } else {
        &SIZES[..1]
    };
    let mut tried = 0;
    loop {
        tried += 1;
        let mut moves = Moves::none(
            sizes[rng.usize(..sizes.len())],
            2,
            Design::GOMOKU.h,
            duel.row_rule,
        );
        moves.scatter(rng.usize(OPENING_STONES), rng.u16(OPENING_SIDES), rng);
        let mut position = moves.position();
        let is_fair = |nodes| {
            let best = duel.champion.search(&mut position, nodes, &[]);
            best.is_some_and(|best| best.score.abs() <= FAIR_SCORE)
        };
        if [QUICK_SEARCH_NODES, duel.nodes].into_iter().all(is_fair) || tried == MOST_OPENINGS_TRIED
        {
            return moves;
        }
    }
}

/// Plays until a search sees the end. `challenger` is that engine's player, from 0.
fn play(mut moves: Moves, duel: &Duel, challenger: usize, rng: &mut Rng) -> Game<Sample> {
    let mut samples: Vec<Sample> = Vec::new();
    // What follows an exploring move says nothing of the positions before it.
    let mut first_since_exploring = 0;
    let mut outcome = vec![0.5; 2];
    while moves.cells.len() < MAX_STONES {
        let mut position = moves.position::<2>();
        let must_block = position.has(OPPONENT, Threat::Five) && !position.has(MOVER, Threat::Five);
        let block = position.squares_of(OPPONENT, Threat::Five).next();
        if must_block
            && let Some(block) = block
            && !position.is_foul(block, MOVER)
        {
            moves
                .cells
                .push(moves.number_of(position.layout.cell(block)));
            continue;
        }
        let engine = if moves.mover() == challenger {
            duel.challenger
        } else {
            duel.champion
        };
        let Some(best) = engine.search(&mut position, duel.nodes, &[]) else {
            // Every answer to a threat is a foul, or else the board is full.
            if position.has(OPPONENT, Threat::OpenFour) {
                outcome = vec![1.0; 2];
                outcome[moves.mover()] = 0.0;
            }
            break;
        };
        let mut chosen = moves.number_of(position.layout.cell(best.square));
        let chance = sigmoid(best.score as f32 / SCORE_PER_LOGIT);
        let mut shares = vec![chance, 1.0 - chance];
        shares.rotate_right(moves.mover());
        samples.push(Sample {
            moves: moves.clone(),
            // When every move loses, the best means little.
            policy: Vec::from_iter((best.score > -DECIDED).then_some((chosen, 1))),
            shares: shares.clone(),
            kept_lesson: Default::default(),
        });
        if best.score.abs() > DECIDED {
            outcome = shares;
            break;
        }
        if rng.f32() < duel.exploration_rate
            && let Some(second) = engine.search(&mut position, QUICK_SEARCH_NODES, &[best.square])
        {
            chosen = moves.number_of(position.layout.cell(second.square));
            line_network::blend(&mut samples[first_since_exploring..], &shares, TD_LAMBDA);
            first_since_exploring = samples.len();
        }
        moves.cells.push(chosen);
    }
    line_network::blend(&mut samples[first_since_exploring..], &outcome, TD_LAMBDA);
    Game {
        challengers_points: outcome[challenger],
        samples,
    }
}
