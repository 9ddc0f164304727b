//! The last turns of a game that ends on points. The searches look only for a winning row, which by
//! then is seldom to be had.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::layout::Square;
use super::mcts::moves::forced_blocks;
use super::network::MAX_SEARCHED_SEATS;
use super::position::Position;
use super::proof::Prover;
use super::shape::Threat;
use super::{Advice, Bot};
use crate::filotto::bot::excerpt::Excerpt;
use crate::filotto::points;
use crate::{Cell, Player};

/// A bot plays for points in so many of its turns.
pub(super) const TURNS_FOR_POINTS: u64 = 5;
/// In a duel, with the block that fails and the stone that makes it an open four.
pub(super) const STONES_FOR_AN_OPEN_THREE: u64 = 4;
/// The share of the budget in which it first looks for a forced win.
const PROOF_DEADLINE: f64 = 0.5;

impl Bot<'_> {
    /// `None` unless it is time to play for points.
    pub(super) fn play_for_points(self, excerpt: &Excerpt) -> Option<Advice> {
        let players = excerpt.players_left();
        let stones_left = excerpt.stones_left?;
        let is_searched = players <= MAX_SEARCHED_SEATS as u64 && excerpt.is_searched();
        if !is_searched || !excerpt.complete || stones_left > TURNS_FOR_POINTS * players {
            return None;
        }
        let mut position = Position::<MAX_SEARCHED_SEATS>::new(excerpt);
        // An open three wins a duel two turns later, so a search must answer it.
        if players == 2
            && stones_left >= STONES_FOR_AN_OPEN_THREE
            && position.has(1, Threat::OpenFour)
        {
            return None;
        }
        let mut meter = self.meter();
        let prover = Prover::new(&mut position, &mut meter, excerpt);
        let win = prover.and_then(|mut prover| prover.prove(None, PROOF_DEADLINE));

        let rivals_to_move = 1..players.min(stones_left) as usize;
        let blocks = forced_blocks(&position, rivals_to_move.clone());
        let mut moves = blocks
            .filter(|_| !excerpt.is_block_wasted())
            .unwrap_or_else(|| {
                let mut candidates = Vec::new();
                position.candidates(&mut candidates);
                candidates
            });
        moves.retain(|&square| !position.is_foul(square, 0));
        if moves.is_empty() {
            return None;
        }
        let owners: BTreeMap<Cell, Player> = excerpt.stones.iter().copied().collect();
        let in_turn = Vec::from_iter(excerpt.players_in_turn());
        let gain = |square: Square, seat: usize| {
            let is_own = |cell| owners.get(&cell) == Some(&in_turn[seat]);
            points::through(excerpt.rules, position.layout.cell(square), is_own)
        };
        moves.sort_by_cached_key(|&square| {
            let denied = rivals_to_move
                .clone()
                .map(|rival| gain(square, rival))
                .max();
            let worth = 2 * gain(square, 0) + denied.unwrap_or(0);
            Reverse((worth, position.promise(square, 0)))
        });
        Some(Advice::from_squares(
            &position.layout,
            &moves,
            win,
            meter.nodes,
        ))
    }
}
