//! Self-play among several players, by Monte Carlo tree search.

use crate::filotto::RowRule;
use fastrand::Rng;

use super::line_network::{self, Moves, Sample};
use super::targets::draw_by_visits;
use super::{Game, Match};
use crate::filotto::bot::search::FEW_SEATS;
use crate::filotto::bot::search::layout::Square;
use crate::filotto::bot::search::mcts::Mcts;
use crate::filotto::bot::search::mcts::moves::{Style, moves as likely_moves, shape_logit};
use crate::filotto::bot::search::network::Network;
use crate::filotto::bot::search::position::Position;
use crate::filotto::bot::search::shape::Threat;
use crate::filotto::bot::search::turn_order::TurnOrder;
use crate::search::budget::{Budget, Meter};

/// The n, k and h of a game, and how often it is played. Most are the presets, or smaller and so
/// quicker.
type Schedule = &'static [((u16, usize, usize), usize)];

pub const GROUP_SCHEDULE: Schedule = &[
    ((11, 3, 4), 3),
    ((13, 3, 4), 8),
    ((15, 3, 4), 32),
    ((15, 4, 4), 2),
    ((17, 4, 4), 6),
    ((9, 2, 4), 1),
    ((9, 4, 3), 6),
    ((15, 3, 5), 1),
];
pub const CROWD_SCHEDULE: Schedule = &[
    ((21, 5, 4), 18),
    ((23, 6, 4), 3),
    ((31, 6, 4), 6),
    ((25, 7, 4), 1),
    ((25, 8, 4), 1),
    ((13, 7, 3), 2),
    // In a search for places, players retire.
    ((17, 4, 4), 1),
    ((15, 3, 4), 1),
];
/// A game is a draw once each player has this many stones.
const MAX_TURNS: usize = 40;
/// The root's logits are divided by this, and then up to so much is added at random.
const TEMPERATURE: f32 = 1.25;
const NOISE: f32 = 1.0;
/// The power of their visits by which moves are drawn.
const INVERSE_TEMPERATURE: i32 = 3;
const TD_LAMBDA: f32 = 0.85;
/// Five or more players who all search draw nearly every game, and a draw teaches nothing. So this
/// share of their moves is a plain attack, with no search.
const ATTACKING_SHARE: f32 = 0.6;
/// Up to this much is added at random to the logit of such a move.
const ATTACKING_NOISE: f32 = 2.0;

/// The mover's seat in a position.
const MOVER: usize = 0;

pub fn play_pair<const SEATS: usize>(
    schedule: Schedule,
    contest: &Match<Network>,
    rng: &mut Rng,
) -> [Game<Sample>; 2] {
    let (n, k, h) = random_rules(schedule, rng);
    let mut opening = Moves::none(n, k, h, RowRule::Freestyle);
    opening.scatter(rng.usize(1..=k), rng.u16(3..=n), rng);
    // The challenger has every other seat, and then the rest.
    [0, 1].map(|parity| {
        let is_challenger = |player: usize| player % 2 == parity;
        play::<SEATS>(opening.clone(), contest, &is_challenger, rng)
    })
}

fn random_rules(schedule: Schedule, rng: &mut Rng) -> (u16, usize, usize) {
    let repeated = |&(rules, times)| std::iter::repeat_n(rules, times);
    let lots: Vec<_> = schedule.iter().flat_map(repeated).collect();
    lots[rng.usize(..lots.len())]
}

fn play<const SEATS: usize>(
    mut moves: Moves,
    contest: &Match<Network>,
    is_challenger: &dyn Fn(usize) -> bool,
    rng: &mut Rng,
) -> Game<Sample> {
    let players = moves.k;
    let mut samples = Vec::new();
    let mut outcome = vec![1.0 / players as f32; players];
    while moves.cells.len() < MAX_TURNS * players {
        let mut position = moves.position::<SEATS>();
        if position.has(MOVER, Threat::Five) {
            outcome.fill(0.0);
            outcome[moves.mover()] = 1.0;
            break;
        }
        let layout = position.layout.clone();
        let number_of = |square| moves.number_of(layout.cell(square));
        let turns = TurnOrder::new(players, false);
        if players > FEW_SEATS
            && rng.f32() < ATTACKING_SHARE
            && let Some(square) = attacking_move(&position, &turns, rng)
        {
            moves.cells.push(number_of(square));
            continue;
        }
        let network = contest.network_of(is_challenger(moves.mover()));
        let mut search = Mcts::new(&mut position, network, turns, None);
        if let Some(square) = search.only_move() {
            moves.cells.push(number_of(square));
            continue;
        }
        search.add_root_noise(TEMPERATURE, NOISE, rng);
        let mut meter = Meter::new(Budget::of_nodes(contest.nodes));
        let rated = search.rate_moves(&mut meter, usize::MAX);
        let Some(best) = rated.first() else {
            break;
        };
        let mut shares = best.shares[..players].to_vec();
        shares.rotate_right(moves.mover());
        let visits: Vec<u32> = rated.iter().map(|rated| rated.visits).collect();
        let cells: Vec<u16> = rated.iter().map(|rated| number_of(rated.line[0])).collect();
        let chosen = cells[draw_by_visits(&visits, INVERSE_TEMPERATURE, rng)];
        samples.push(Sample {
            moves: moves.clone(),
            // A short search spreads its visits widely, so their squares make a better target.
            policy: cells
                .into_iter()
                .zip(visits.iter().map(|count| count.saturating_pow(2)))
                .collect(),
            shares,
            kept_lesson: Default::default(),
        });
        moves.cells.push(chosen);
    }
    line_network::blend(&mut samples, &outcome, TD_LAMBDA);
    let challengers = (0..players).filter(|&player| is_challenger(player));
    Game {
        challengers_points: challengers.map(|player| outcome[player]).sum(),
        samples,
    }
}

/// A block if one is needed, and otherwise a move that makes a good shape for the mover.
fn attacking_move<const SEATS: usize>(
    position: &Position<SEATS>,
    turns: &TurnOrder<SEATS>,
    rng: &mut Rng,
) -> Option<Square> {
    let rated = |square| {
        let logit = shape_logit(position, square, turns.mover());
        (square, logit + ATTACKING_NOISE * rng.f32())
    };
    let candidates = likely_moves(position, turns, Style::Careful)
        .into_iter()
        .map(rated);
    let best = candidates.max_by(|(_, one), (_, other)| one.total_cmp(other));
    best.map(|(square, _)| square)
}
