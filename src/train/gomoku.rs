//! Self-play at gomoku, by alpha-beta.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::line_network::{self, Moves, Sample};

use super::{Game, Match};
use crate::filotto::bot::search::TABLE_BYTES_PER_NODE;
use crate::filotto::bot::search::alpha_beta::{AlphaBeta, BestMove, DECIDED, SCORE_PER_LOGIT};
use crate::filotto::bot::search::layout::Square;
use crate::filotto::bot::search::network::{Design, Network};
use crate::filotto::bot::search::position::Position;
use crate::filotto::bot::search::shape::Threat;
use crate::network::sigmoid;
use crate::search::budget::{Budget, Meter};

const SIZES: [u16; 2] = [15, 20];
/// A game that lasts longer is a draw.
const MAX_STONES: usize = 120;
/// An opening has so many stones, in a square with such a side.
const OPENING_STONES: RangeInclusive<usize> = 1..=8;
const OPENING_SIDES: RangeInclusive<u16> = 3..=10;
/// Of this many random openings, the one that a short search finds fairest is played.
const OPENINGS_COMPARED: usize = 6;
const QUICK_SEARCH_NODES: u64 = 200;
/// This share of the moves is the second best, since a search must judge the positions after poorer
/// moves too.
const EXPLORATION_RATE: f32 = 0.05;
const TD_LAMBDA: f32 = 0.75;

/// The seats of a position.
const MOVER: usize = 0;
const OPPONENT: usize = 1;

pub fn play_pair(contest: &Match<Network>, rng: &mut Rng) -> [Game<Sample>; 2] {
    let opening = opening(&contest.champion, rng);
    [0, 1].map(|challenger| play(opening.clone(), contest, challenger, rng))
}

fn opening(network: &Network, rng: &mut Rng) -> Moves {
    let random_opening = |_| {
        let mut moves = Moves {
            n: SIZES[rng.usize(..SIZES.len())],
            k: 2,
            h: Design::GOMOKU.h,
            cells: Vec::new(),
        };
        moves.scatter(rng.usize(OPENING_STONES), rng.u16(OPENING_SIDES), rng);
        moves
    };
    let unfairness = |moves: &Moves| {
        let best = search(&mut moves.position(), network, QUICK_SEARCH_NODES, &[]);
        best.map_or(i32::MAX, |best| best.score.abs())
    };
    let openings = (0..OPENINGS_COMPARED).map(random_opening);
    openings.min_by_key(unfairness).expect("some openings")
}

fn search(
    position: &mut Position<2>,
    network: &Network,
    nodes: u64,
    excluded: &[Square],
) -> Option<BestMove> {
    let mut meter = Meter::new(Budget::of_nodes(nodes));
    let table_bytes = (nodes * TABLE_BYTES_PER_NODE) as usize;
    AlphaBeta::new(position, network, &mut meter, table_bytes).best_move(excluded, 1.0, None)
}

/// Plays until a search sees the end. `challenger` is that network's player, from 0.
fn play(
    mut moves: Moves,
    contest: &Match<Network>,
    challenger: usize,
    rng: &mut Rng,
) -> Game<Sample> {
    let mut samples: Vec<Sample> = Vec::new();
    // What follows an exploring move says nothing of the positions before it.
    let mut first_since_exploring = 0;
    let mut outcome = vec![0.5; 2];
    while moves.cells.len() < MAX_STONES {
        let mut position = moves.position::<2>();
        let must_block = position.has(OPPONENT, Threat::Five) && !position.has(MOVER, Threat::Five);
        if must_block && let Some(block) = position.squares_of(OPPONENT, Threat::Five).next() {
            moves
                .cells
                .push(moves.number_of(position.layout.cell(block)));
            continue;
        }
        let network = contest.network_of(moves.mover() == challenger);
        let Some(best) = search(&mut position, network, contest.nodes, &[]) else {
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
        });
        if best.score.abs() > DECIDED {
            outcome = shares;
            break;
        }
        if rng.f32() < EXPLORATION_RATE
            && let Some(second) = search(&mut position, network, QUICK_SEARCH_NODES, &[best.square])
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
