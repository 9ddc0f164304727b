//! Proofs of a win, by a search of threats. The other searches prune, so what they see may be
//! wrong. This one tries every defence.
//!
//! The attacker plays only threats: a move that would win next, or, with two players, an open
//! three.

use std::cmp::Reverse;

use super::layout::Square;
use super::position::Position;
use super::shape::Threat;
use crate::Cell;
use crate::filotto::bot::excerpt::{Excerpt, WINS_LISTED};
use crate::search::budget::Meter;

const MAX_THREATS: usize = 20;
const ATTACKER: usize = 0;
const FIRST_DEFENDER: usize = 1;

/// Every player's moves up to the attacker's win or the defender's foul, the last first.
type ReversedLine = Vec<Square>;

pub struct Prover<'a, 'b, const SEATS: usize> {
    position: &'a mut Position<SEATS>,
    meter: &'a mut Meter<'b>,
    players: usize,
    /// A longer attack would not win before the game's last stone.
    most_threats: usize,
    /// Whether an open three forces a reply. That takes two players, and a position that holds
    /// every stone. Otherwise a defender may have a four somewhere else.
    threes_are_forcing: bool,
}

impl<'a, 'b, const SEATS: usize> Prover<'a, 'b, SEATS> {
    /// `None` unless the position accounts for every player, and for every win that anyone has.
    pub fn new(
        position: &'a mut Position<SEATS>,
        meter: &'a mut Meter<'b>,
        excerpt: &Excerpt,
    ) -> Option<Self> {
        let players = excerpt.players_left();
        if players > SEATS as u64 {
            return None;
        }
        let layout = &position.layout;
        let is_in_view = |&cell: &Cell| {
            layout
                .square(cell)
                .is_some_and(|square| layout.is_in_full_view(square))
        };
        // A full list may have left some wins out.
        let all_in_view = |wins: &[Cell]| wins.len() < WINS_LISTED && wins.iter().all(is_in_view);
        if !excerpt.complete && !excerpt.wins.lists().into_iter().all(all_in_view) {
            return None;
        }
        let later_turns = excerpt
            .stones_left
            .map_or(u64::MAX, |left| left.saturating_sub(1) / players);
        Some(Self {
            position,
            meter,
            players: players as usize,
            most_threats: later_turns.min(MAX_THREATS as u64) as usize,
            threes_are_forcing: players == 2 && excerpt.complete,
        })
    }

    /// A shortest forced win for seat 0, which starts with `first_move` if that is given. It is
    /// every player's moves in turn, against the longest defence.
    ///
    /// The search ends when the share `deadline` of the budget is gone.
    pub fn prove(&mut self, first_move: Option<Square>, deadline: f64) -> Option<Vec<Square>> {
        self.meter.allow_until(deadline);
        let mut line =
            (0..=self.most_threats).find_map(|threats| self.attack(threats, first_move))?;
        line.reverse();
        Some(line)
    }

    /// Whether seat 0 wins against every move of the one defender, who is to move, but perhaps for
    /// `spared`.
    pub fn refutes_all_but(&mut self, spared: Option<Square>, deadline: f64) -> bool {
        self.meter.allow_until(deadline);
        if self.position.has(FIRST_DEFENDER, Threat::Five) {
            return false;
        }
        // These are all the moves that do not lose to the threat that stands.
        let mut defences: Vec<Square> = self.position.squares_of(ATTACKER, Threat::Five).collect();
        if defences.is_empty() {
            if !self.threes_are_forcing || !self.position.has(ATTACKER, Threat::OpenFour) {
                return false;
            }
            self.position
                .replies_to_open_three(ATTACKER, FIRST_DEFENDER, &mut defences);
        }
        defences.retain(|&square| Some(square) != spared);
        let mut is_refuted = |square| {
            // The defender's move comes first, which may cost the attacker a turn.
            (0..self.most_threats)
                .any(|threats| self.prove_after(square, FIRST_DEFENDER, threats).is_some())
        };
        defences.into_iter().all(&mut is_refuted)
    }

    /// A win for the attacker, who is to move.
    fn attack(&mut self, threats_left: usize, only_move: Option<Square>) -> Option<ReversedLine> {
        if let Some(win) = self.position.squares_of(ATTACKER, Threat::Five).next() {
            return Some(vec![win]);
        }
        if threats_left == 0 {
            return None;
        }
        let mut moves = self.attacking_moves(threats_left);
        if let Some(only_move) = only_move {
            moves.retain(|&square| square == only_move);
        }
        moves.sort_by_key(|&square| Reverse(self.position.promise(square, ATTACKER)));
        moves
            .into_iter()
            .find_map(|square| self.prove_after(square, ATTACKER, threats_left - 1))
    }

    fn attacking_moves(&self, threats_left: usize) -> Vec<Square> {
        if self.position.has(FIRST_DEFENDER, Threat::Five) {
            return self
                .position
                .squares_of(FIRST_DEFENDER, Threat::Five)
                .collect();
        }
        let least = if threats_left == 1 {
            Threat::OpenFour
        } else if self.threes_are_forcing {
            Threat::Three
        } else {
            Threat::Four
        };
        self.position.squares_of(ATTACKER, least).collect()
    }

    /// A win for the attacker that starts with this move of `seat`.
    fn prove_after(
        &mut self,
        square: Square,
        seat: usize,
        threats_left: usize,
    ) -> Option<ReversedLine> {
        if self.meter.tick() || !self.position.layout.is_in_full_view(square) {
            return None;
        }
        // A foul is no attack, and as a defence it loses at once.
        if self.position.is_foul(square, seat) {
            return (seat != ATTACKER).then(|| vec![square]);
        }
        self.position.play(square, seat);
        let proof = match (seat + 1) % self.players {
            ATTACKER => self.attack(threats_left, None),
            defender => self.defend(defender, threats_left),
        };
        self.position.undo();
        let mut line = proof?;
        line.push(square);
        Some(line)
    }

    /// The attacker's win against the longest defence of `seat`, if every defence loses.
    fn defend(&mut self, seat: usize, threats_left: usize) -> Option<ReversedLine> {
        if self.position.has(seat, Threat::Five) {
            return None;
        }
        let mut replies: Vec<Square> = self.position.squares_of(ATTACKER, Threat::Five).collect();
        let defenders_to_move = self.players - seat;
        if replies.is_empty()
            && self.threes_are_forcing
            && self.position.has(ATTACKER, Threat::OpenFour)
            && threats_left > 0
        {
            self.position
                .replies_to_open_three(ATTACKER, seat, &mut replies);
        } else if replies.len() < defenders_to_move {
            // They have a move to spare.
            return None;
        }
        let mut longest = Vec::new();
        for square in replies {
            let line = self.prove_after(square, seat, threats_left)?;
            if line.len() > longest.len() {
                longest = line;
            }
        }
        Some(longest)
    }
}
