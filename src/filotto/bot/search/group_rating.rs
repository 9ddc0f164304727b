//! Rating a position of three players or more. Only exact searches find fault with a move, since
//! the tree search's chances say too little. `docs/internals/review.md` explains it.

use super::forcing::{ForcedWin, Forcing};
use super::layout::Square;
use super::mcts::{Mcts, RatedMove};
use super::position::Position;
use super::proof::Prover;
use super::shape::Threat;
use super::turn_order::TurnOrder;
use super::{Bot, network_for};
use crate::filotto::bot::excerpt::Excerpt;
use crate::play::Move;
use crate::play::analysis::{Analysis, Candidate, Evaluation, Finding, Slip};
use crate::search::budget::Meter;
use crate::{Cell, Player};

/// The shares of the budget at which these searches end: for a proof, for the position's forced
/// winner, for the one after the played move, and for a safer move. The tree search has the rest.
const PROOF_DEADLINE: f64 = 0.1;
const POSITION_DEADLINE: f64 = 0.3;
const PLAYED_DEADLINE: f64 = 0.55;
const ALTERNATIVE_DEADLINE: f64 = 0.85;
/// How many moves are tried as the safer one.
const ALTERNATIVES: usize = 24;
/// A forced win can be spoilt only by letting someone else win at once.
const CHANCE_OF_A_FORCED_WIN: f32 = 0.97;

/// The others gang up on whoever leads. So a lead that the tree search sees comes true only in this
/// part, and up to this part of an even share.
const LEAD_REALISED: f32 = 0.5;
const LARGEST_LEAD: f32 = 0.25;

/// What the exact searches have found.
#[derive(Default)]
struct Exact {
    /// As the position stands, and after the played move.
    winner: Option<ForcedWin>,
    winner_after_played: Option<ForcedWin>,
    /// With the better line.
    slip: Option<(Slip, Vec<Square>)>,
}

impl Bot<'_> {
    /// The mover has no win at once.
    pub(super) fn analyse_group<const SEATS: usize>(
        self,
        excerpt: &Excerpt,
        played: Option<Cell>,
        count: usize,
    ) -> Analysis {
        let mut position = Position::<SEATS>::new(excerpt);
        let mut meter = self.meter();
        let players: Vec<Player> = excerpt.players_in_turn().take(SEATS).collect();
        let played_square = played.and_then(|cell| position.layout.square(cell));
        let proof = prove(&mut position, &mut meter, excerpt, played_square);
        let is_proven = proof.is_some();
        let is_proof_cut_short = meter.is_spent();
        let mut forcing = Forcing {
            position: &mut position,
            meter: &mut meter,
            players: players.len(),
            stones_left: excerpt.stones_left,
        };
        let sees_everything = excerpt.complete && excerpt.players_left() <= SEATS as u64;
        let mut exact = Exact::of_position(&mut forcing, proof, sees_everything);
        // Where the exact search is blind, only the prover could have cleared the played move.
        let may_have_won = is_proven && is_proof_cut_short && !sees_everything;
        if played.is_some() && !may_have_won {
            exact.judge(&mut forcing, played_square, &players, sees_everything);
        }

        let layout = position.layout.clone();
        let forced = |win: &ForcedWin| favouring(players[win.seat], &players);
        let mut candidates = Vec::new();
        match &exact.winner {
            Some(win) if is_proven => candidates.push(Candidate::new(
                layout.cells(&win.line),
                Evaluation::proven_win(excerpt.mover),
            )),
            Some(win) => candidates.push(Candidate::new(layout.cells(&win.line), forced(win))),
            // Nothing that was tried avoids it, so the position was no better than the move.
            None if exact
                .winner_after_played
                .as_ref()
                .is_some_and(|win| win.seat != 0)
                && exact.slip.is_none() => {}
            None => {
                let turns = TurnOrder::new(players.len(), false);
                let search = Mcts::new(&mut position, network_for(excerpt), turns, played_square);
                let moves = search.rate_moves(&mut meter, self.memory_bytes);
                let candidate = |rated: &RatedMove<SEATS>| {
                    Candidate::new(
                        layout.cells(&rated.line),
                        calibrated(&rated.shares, &players, excerpt),
                    )
                };
                candidates.extend(moves.iter().take(count).map(candidate));
            }
        }
        let rates_played = |candidate: &Candidate| candidate.first_move() == played.map(Into::into);
        if let Some((cell, win)) = played.zip(exact.winner_after_played.as_ref())
            && !candidates.iter().any(rates_played)
        {
            candidates.push(Candidate::new([cell], forced(win)));
        }
        let finding = exact.slip.map(|(slip, line)| Finding {
            slip,
            better: layout.cells(&line).into_iter().map(Move::from).collect(),
        });
        Analysis {
            finding,
            ..Analysis::of(candidates)
        }
    }
}

/// One that starts with the played move comes before any other.
fn prove<const SEATS: usize>(
    position: &mut Position<SEATS>,
    meter: &mut Meter,
    excerpt: &Excerpt,
    played: Option<Square>,
) -> Option<Vec<Square>> {
    let mut prover = Prover::new(position, meter, excerpt)?;
    let any = prover.prove(None, PROOF_DEADLINE)?;
    let with_played = played.and_then(|square| prover.prove(Some(square), POSITION_DEADLINE));
    with_played.or(Some(any))
}

impl Exact {
    fn of_position<const SEATS: usize>(
        forcing: &mut Forcing<SEATS>,
        proof: Option<Vec<Square>>,
        sees_everything: bool,
    ) -> Self {
        forcing.meter.allow_until(POSITION_DEADLINE);
        let proven = proof.map(|line| ForcedWin { seat: 0, line });
        let winner = proven.or_else(|| sees_everything.then(|| forcing.winner())?);
        Self {
            winner,
            ..Self::default()
        }
    }

    fn judge<const SEATS: usize>(
        &mut self,
        forcing: &mut Forcing<SEATS>,
        played: Option<Square>,
        players: &[Player],
        sees_everything: bool,
    ) {
        let own_win = self.winner.as_ref().filter(|win| win.seat == 0);
        if own_win.is_some_and(|win| win.line.first() == played.as_ref()) {
            return;
        }
        forcing.meter.allow_until(PLAYED_DEADLINE);
        self.winner_after_played = sees_everything
            .then(|| forcing.winner_after(played))
            .flatten();
        let winner_after = self.winner_after_played.as_ref();
        // A search that is cut short has usually been on its way to a proof.
        let may_still_win = winner_after.map_or(forcing.meter.is_spent(), |win| win.seat == 0);
        forcing.meter.allow_until(ALTERNATIVE_DEADLINE);
        self.slip = if let Some(win) = own_win {
            (!may_still_win).then(|| (Slip::MissedWin, win.line.clone()))
        } else if let Some((rival, block)) = missed_block(forcing, played) {
            let rival = players[rival].number();
            Some((Slip::MissedBlock { rival }, vec![block]))
        } else if let Some(win) = winner_after.filter(|win| win.seat != 0 && self.winner.is_none())
        {
            let rival = players[win.seat].number();
            safer_move(forcing, win).map(|safer| (Slip::Gift { rival }, vec![safer]))
        } else {
            None
        };
    }
}

/// A block that would have saved the round, with the rival whom it stops.
fn missed_block<const SEATS: usize>(
    forcing: &mut Forcing<SEATS>,
    played: Option<Square>,
) -> Option<(usize, Square)> {
    let unstoppable = forcing.unstoppable_after(played)?;
    let mut blocks = forcing.blocks_due()?;
    blocks.retain(|&block| forcing.unstoppable_after(Some(block)).is_none());
    // Where a block of theirs would do, the rival who has got through is the one to name.
    (1..=unstoppable).rev().find_map(|rival| {
        let stops_rival = |&&block: &&Square| forcing.position.threat(block, rival) == Threat::Five;
        Some((rival, *blocks.iter().find(stops_rival)?))
    })
}

/// A move after which a whole search finds no forced win for a rival.
fn safer_move<const SEATS: usize>(forcing: &mut Forcing<SEATS>, win: &ForcedWin) -> Option<Square> {
    let mut moves = forcing.blocks_due().unwrap_or_else(|| {
        let mut candidates = Vec::new();
        forcing.position.candidates(&mut candidates);
        candidates
    });
    forcing.sort_by_promise(&mut moves, win.seat);
    moves.into_iter().take(ALTERNATIVES).find(|&square| {
        let is_safe = forcing.unstoppable_after(Some(square)).is_none()
            && forcing
                .winner_after(Some(square))
                .is_none_or(|win| win.seat == 0);
        is_safe && !forcing.meter.is_spent()
    })
}

fn favouring(winner: Player, players: &[Player]) -> Evaluation {
    let rest = (1.0 - CHANCE_OF_A_FORCED_WIN) / (players.len() - 1) as f32;
    let chance = |player| {
        if player == winner {
            CHANCE_OF_A_FORCED_WIN
        } else {
            rest
        }
    };
    Evaluation::estimate(players.iter().map(|&player| (player, chance(player))))
}

/// The tree search's shares, from the mover on, as chances that come true.
fn calibrated(shares: &[f32], players: &[Player], excerpt: &Excerpt) -> Evaluation {
    let shares = &shares[..players.len()];
    let even = 1.0 / players.len() as f32;
    let mean = shares.iter().sum::<f32>() * even;
    let weights = Vec::from_iter(shares.iter().map(|share| {
        let lead = LEAD_REALISED * (share - mean);
        even + lead.clamp(-LARGEST_LEAD * even, LARGEST_LEAD * even)
    }));
    // Those who are modelled share what is theirs by right.
    let modelled = players.len() as f32 / excerpt.players_left() as f32;
    let total: f32 = weights.iter().sum();
    let chances = weights.iter().map(|weight| modelled * weight / total);
    Evaluation::estimate(players.iter().copied().zip(chances))
}
