//! Proofs of a win. The other searches prune, so what they see may be wrong. This one tries every defence.
//!
//! The attacker plays only threats: a move that would win next, or, with two players, an open three.

use super::layout::Square;
use super::position::Position;
use super::shape::Threat;
use super::survey::{Survey, WINS_LISTED};
use crate::budget::Meter;

const MOST_THREATS: usize = 20;

pub struct Prover<'a, 'b, const P: usize> {
    field: &'a mut Position<'b, P>,
    meter: &'a mut Meter<'b>,
    players: usize,
    /// Whether the field holds every stone. If not, a defender may have a four somewhere else.
    complete: bool,
}

impl<'a, 'b, const P: usize> Prover<'a, 'b, P> {
    /// `None` unless the field accounts for every player, and for every win that anyone has.
    pub fn new(
        field: &'a mut Position<'b, P>,
        meter: &'a mut Meter<'b>,
        survey: &Survey,
    ) -> Option<Self> {
        let players = usize::try_from(survey.rules.players())
            .ok()
            .filter(|&players| players <= P)?;
        let in_view = |&cell| {
            field
                .layout
                .spot(cell)
                .is_some_and(|spot| field.layout.is_in_full_view(spot))
        };
        let wins_known = survey.complete
            || survey
                .wins
                .lists()
                .iter()
                .all(|wins| wins.len() < WINS_LISTED && wins.iter().all(in_view));
        wins_known.then_some(Self {
            field,
            meter,
            players,
            complete: survey.complete,
        })
    }
    /// A shortest forced win for seat 0 that starts on one of `firsts`, or anywhere if that is empty.
    /// It is every player's moves in turn, against the longest defence.
    pub fn prove(&mut self, firsts: &[Square], until: f64) -> Option<Vec<Square>> {
        self.meter.allow_until(until);
        let mut line = (0..=MOST_THREATS).find_map(|threats| self.attack(threats, firsts))?;
        line.reverse();
        Some(line)
    }

    /// The moves come last first.
    fn attack(&mut self, threats: usize, only: &[Square]) -> Option<Vec<Square>> {
        if let Some(win) = self.field.spots_of(0, Threat::Five).next() {
            return Some(vec![win]);
        }
        let threes_count = self.players == 2 && self.complete;
        let least = match threats {
            0 => return None,
            _ if self.field.has(1, Threat::Five) => Threat::Idle,
            1 => Threat::OpenFour,
            _ if threes_count => Threat::Three,
            _ => Threat::Four,
        };
        let mut moves: Vec<Square> = match least {
            Threat::Idle => self.field.spots_of(1, Threat::Five).collect(),
            _ => self.field.spots_of(0, least).collect(),
        };
        moves.retain(|spot| only.is_empty() || only.contains(spot));
        moves.sort_by_key(|&spot| -self.field.appeal(spot, 0).0);
        moves.into_iter().find_map(|spot| {
            self.after(spot, 0, |prover| {
                prover.defend(1 % prover.players, threats - 1)
            })
        })
    }

    /// A proof for the position after a move, with that move.
    fn after(
        &mut self,
        spot: Square,
        seat: usize,
        go_on: impl FnOnce(&mut Self) -> Option<Vec<Square>>,
    ) -> Option<Vec<Square>> {
        if self.meter.tick() || !self.field.layout.is_in_full_view(spot) {
            return None;
        }
        self.field.play(spot, seat);
        let line = go_on(self);
        self.field.undo();
        line.map(|mut line| {
            line.push(spot);
            line
        })
    }

    fn defend(&mut self, seat: usize, threats: usize) -> Option<Vec<Square>> {
        if seat == 0 {
            return self.attack(threats, &[]);
        }
        if self.field.has(seat, Threat::Five) {
            return None;
        }
        let mut replies: Vec<Square> = self.field.spots_of(0, Threat::Five).collect();
        if replies.is_empty()
            && self.players == 2
            && self.complete
            && self.field.has(0, Threat::OpenFour)
            && threats > 0
        {
            self.field.defences(0, &mut replies);
            // Any other move loses to the open four, as this one does.
            replies.extend(
                self.field
                    .spots_of(0, Threat::OpenFour)
                    .take(usize::from(replies.is_empty())),
            );
            replies.retain(|&spot| self.field.threat(spot, seat) < Threat::Four);
            replies.extend(self.field.spots_of(seat, Threat::Four));
        } else if replies.len() < self.players - seat {
            // The defenders still to move have a move to spare.
            return None;
        }
        let mut longest = Vec::new();
        for spot in replies {
            let line = self.after(spot, seat, |prover| {
                prover.defend((seat + 1) % prover.players, threats)
            })?;
            longest = if line.len() > longest.len() {
                line
            } else {
                longest
            };
        }
        Some(longest)
    }
}
