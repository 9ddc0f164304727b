//! An exact search for who must win a group's game, if everyone takes a win and makes the blocks
//! that are theirs to make. Any other move is free, and every one is tried.
//!
//! Here a seat is a colour, counted in turn from the mover, who is 0.
//!
//! `proof::Prover` assumes less: to it the others are one side, who would even let a third player win.

use std::cmp::Reverse;

use super::layout::Square;
use super::mcts::moves::{forced_blocks, rival_to_stop};
use super::position::Position;
use super::shape::Threat;
use crate::search::budget::Meter;

/// The winner's moves before the last.
const MAX_THREATS: usize = 4;
/// The others' free moves, each of which multiplies the work by the free cells.
const MAX_FREE_MOVES: usize = 2;

/// Every seat's moves up to a win, the last first.
type ReversedLine = Vec<Square>;

pub struct ForcedWin {
    pub seat: usize,
    /// Everyone's moves in turn, against the longest defence.
    pub line: Vec<Square>,
}

#[derive(Clone, Copy)]
struct Attack {
    attacker: usize,
    threats_left: usize,
    free_moves_left: usize,
    /// Until the game's last stone.
    moves_left: u64,
}

pub struct Forcing<'a, 'b, const SEATS: usize> {
    pub position: &'a mut Position<SEATS>,
    pub meter: &'a mut Meter<'b>,
    pub players: usize,
    pub stones_left: Option<u64>,
}

impl<const SEATS: usize> Forcing<'_, '_, SEATS> {
    /// The quickest that is found before the meter is spent. Seat 0 is to move.
    pub fn winner(&mut self) -> Option<ForcedWin> {
        self.winner_from(0)
    }

    /// The same, after a move of seat 0. `None` is a move that is too far away to matter.
    pub fn winner_after(&mut self, square: Option<Square>) -> Option<ForcedWin> {
        self.after(square, |search| search.winner_from(1))
    }

    /// The blocks of which seat 0 must make one, if it has to.
    pub fn blocks_due(&self) -> Option<Vec<Square>> {
        forced_blocks(self.position, self.rivals_of(0, self.moves_left()))
    }

    /// The first rival who has more wins, together with those before them, than can still be
    /// blocked after this move of seat 0. One of those rivals then wins in this round.
    pub fn unstoppable_after(&mut self, square: Option<Square>) -> Option<usize> {
        self.after(square, |search| {
            // The mover's turn is gone, so whoever still had to be blocked by them no longer can be.
            let rivals = search.rivals_of(0, search.moves_left());
            rival_to_stop(search.position, rivals).map(|(rival, _)| rival)
        })
    }

    fn after<T>(&mut self, square: Option<Square>, look: impl FnOnce(&mut Self) -> T) -> T {
        let Some(square) = square else {
            return look(self);
        };
        self.position.play(square, 0);
        let found = look(self);
        self.position.undo();
        found
    }

    fn moves_left(&self) -> u64 {
        self.stones_left.unwrap_or(u64::MAX)
    }

    /// Those who move after a seat in this round, if the game lasts that long.
    fn rivals_of(&self, seat: usize, moves_left: u64) -> impl Iterator<Item = usize> + use<SEATS> {
        let players = self.players;
        let turns = 1..moves_left.min(players as u64) as usize;
        turns.map(move |turn| (seat + turn) % players)
    }

    fn winner_from(&mut self, mover: usize) -> Option<ForcedWin> {
        for threats_left in 0..=MAX_THREATS {
            for attacker in 0..self.players {
                let attack = Attack {
                    attacker,
                    threats_left,
                    free_moves_left: MAX_FREE_MOVES,
                    moves_left: self.moves_left().saturating_sub(mover as u64),
                };
                if let Some(mut line) = self.search(mover, attack) {
                    line.reverse();
                    return Some(ForcedWin {
                        seat: attacker,
                        line,
                    });
                }
            }
        }
        None
    }

    fn search(&mut self, mover: usize, attack: Attack) -> Option<ReversedLine> {
        if attack.moves_left == 0 {
            return None;
        }
        if let Some(win) = self.position.squares_of(mover, Threat::Five).next() {
            return (mover == attack.attacker).then(|| vec![win]);
        }
        if !self.position.has(attack.attacker, Threat::Four) {
            return None;
        }
        let blocks = forced_blocks(self.position, self.rivals_of(mover, attack.moves_left));
        match blocks {
            _ if mover == attack.attacker => self.any_threat(blocks, attack),
            Some(blocks) => self.every_defence(mover, blocks, attack),
            None => self.every_free_move(mover, attack),
        }
    }

    fn any_threat(&mut self, blocks: Option<Vec<Square>>, attack: Attack) -> Option<ReversedLine> {
        let attacker = attack.attacker;
        let attack = Attack {
            threats_left: attack.threats_left.checked_sub(1)?,
            ..attack
        };
        let mut moves =
            blocks.unwrap_or_else(|| self.position.squares_of(attacker, Threat::Four).collect());
        self.sort_by_promise(&mut moves, attacker);
        moves
            .into_iter()
            .find_map(|square| self.search_after(square, attacker, attack))
    }

    fn every_free_move(&mut self, mover: usize, attack: Attack) -> Option<ReversedLine> {
        let attack = Attack {
            free_moves_left: attack.free_moves_left.checked_sub(1)?,
            ..attack
        };
        // An attack that fails even against a pass is dismissed at little cost.
        let against_a_pass = self.search(self.next(mover), attack.a_move_later())?;
        // The least threat takes in every free square. Those at the rim of a part of the board are too far off to matter.
        let mut moves = Vec::from_iter(self.position.squares_of(mover, Threat::Idle));
        moves.retain(|&square| self.position.layout.is_in_full_view(square));
        self.sort_by_promise(&mut moves, attack.attacker);
        moves.sort_by_key(|square| !against_a_pass.contains(square));
        self.every_defence(mover, moves, attack)
    }

    /// The win against the longest of them, if none stops it.
    fn every_defence(
        &mut self,
        mover: usize,
        moves: Vec<Square>,
        attack: Attack,
    ) -> Option<ReversedLine> {
        let mut longest = Vec::new();
        for square in moves {
            let line = self.search_after(square, mover, attack)?;
            if line.len() > longest.len() {
                longest = line;
            }
        }
        Some(longest).filter(|line| !line.is_empty())
    }

    fn search_after(
        &mut self,
        square: Square,
        mover: usize,
        attack: Attack,
    ) -> Option<ReversedLine> {
        if self.meter.tick() {
            return None;
        }
        self.position.play(square, mover);
        let line = self.search(self.next(mover), attack.a_move_later());
        self.position.undo();
        let mut line = line?;
        line.push(square);
        Some(line)
    }

    fn next(&self, seat: usize) -> usize {
        (seat + 1) % self.players
    }

    pub fn sort_by_promise(&self, moves: &mut [Square], seat: usize) {
        moves.sort_by_key(|&square| Reverse(self.position.promise(square, seat)));
    }
}

impl Attack {
    fn a_move_later(self) -> Self {
        Self {
            moves_left: self.moves_left - 1,
            ..self
        }
    }
}
