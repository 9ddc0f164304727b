//! The search for two players: iterative deepening of a selective alpha-beta, with runs of fours at its leaves.

mod transposition;
mod vcf;

use super::layout::Square;
use super::position::{Position, mix};
use super::shape::Threat;
use crate::budget::Meter;
use transposition::{Bound, TranspositionTable};

/// The score of winning now. A later win scores one less for each move.
const WIN: i32 = 30_000;
const MOST_MOVES: usize = 160;
/// Scores beyond this are wins that the search has seen to the end.
pub const DECIDED: i32 = WIN - 2 * MOST_MOVES as i32;
/// Depths are counted in these parts of a move.
const PLY: i32 = 16;

/// For each move of depth left, how far an estimate must be above beta, or below alpha, to be taken for the score.
const SURE_MARGIN: i32 = 62;
const HOPELESS_MARGIN: i32 = 140;
/// A position that is good even after a pass is searched this much less deeply.
const PASS_REDUCTION: i32 = 9 * PLY / 4;
/// The depth that a move uses up if it answers an open three, and if it makes a three or a four.
const FORCED_STEP: i32 = 3 * PLY / 4;
const FORCING_STEP: i32 = PLY / 4;

#[derive(Clone, Copy)]
struct Move {
    spot: Square,
    appeal: i32,
}

pub struct AlphaBeta<'a, 'b> {
    field: &'a mut Position<'b, 2>,
    meter: &'a mut Meter<'b>,
    memory: TranspositionTable,
    /// How well each cell has done lately, for each seat.
    history: Vec<[i16; 2]>,
    /// The moves of every node on the current path.
    moves: Vec<Move>,
    spots: Vec<Square>,
}

impl<'a, 'b> AlphaBeta<'a, 'b> {
    pub fn new(
        field: &'a mut Position<'b, 2>,
        meter: &'a mut Meter<'b>,
        memory_bytes: usize,
    ) -> Self {
        let history = vec![[0; 2]; field.layout.size];
        Self {
            field,
            meter,
            memory: TranspositionTable::new(memory_bytes),
            history,
            moves: Vec::new(),
            spots: Vec::new(),
        }
    }

    /// The best move that is not `excluded`, and its score. `whim` gives each move a small bonus, for variety.
    pub fn best_move(
        &mut self,
        excluded: &[Square],
        until: f64,
        whim: &dyn Fn(Square) -> i32,
    ) -> Option<(Square, i32)> {
        self.meter.allow_until(until);
        self.list_moves(0, 0);
        let mut roots: Vec<Move> = self
            .moves
            .drain(..)
            .filter(|root| !excluded.contains(&root.spot))
            .collect();
        roots.sort_by_key(|root| -root.appeal - whim(root.spot));
        let (mut score, free) = (0, self.field.spots_of(0, Threat::Idle).count() as i32);
        for depth in 1..=(2 * free + 8).min(MOST_MOVES as i32 / 2) {
            let (mut alpha, mut index) = (-WIN, 0);
            while index < roots.len() && !self.meter.is_spent() {
                let (spot, rank) = (roots[index].spot, index);
                let bonus = if alpha.abs() < DECIDED || rank == 0 {
                    whim(spot)
                } else {
                    0
                };
                self.field.play(spot, 0);
                let (full, reduced) = (
                    (depth - 1) * PLY,
                    (depth - 1) * PLY - Self::reduction(depth * PLY, rank, 0) * 2 / 3,
                );
                let floor = (alpha - bonus).max(-WIN);
                let mut found = WIN;
                for depth in [reduced, full]
                    .into_iter()
                    .skip(usize::from(reduced == full))
                    .filter(|_| rank > 0)
                {
                    if found > floor {
                        found = -self.search(-floor - 1, -floor, depth, 1, 1, true);
                    }
                }
                if found > floor {
                    found = -self.search(-WIN, -floor, full, 1, 1, false);
                }
                self.field.undo();
                if self.meter.is_spent() {
                    break;
                }
                if found > floor || rank == 0 {
                    (score, alpha) = (found, found + if found.abs() < DECIDED { bonus } else { 0 });
                    roots[..=index].rotate_right(1);
                }
                index += 1;
            }
            if self.meter.is_spent() || score.abs() > DECIDED && depth > 3 || roots.len() == 1 {
                break;
            }
        }
        roots.first().map(|root| (root.spot, score))
    }

    /// The score of a position that the threats on the board settle.
    #[inline]
    fn settled(&self, mover: usize, ply: usize) -> Option<i32> {
        let (field, other, now) = (&self.field, 1 - mover, WIN - ply as i32);
        match field.count(other, Threat::Five) {
            _ if field.count(mover, Threat::Five) > 0 => Some(now - 1),
            2.. => Some(2 - now),
            1 => None,
            0 if field.count(mover, Threat::OpenFour) > 0 => Some(now - 3),
            0 if field.count(mover, Threat::DoubleThree) > 0 && !field.has(other, Threat::Four) => {
                Some(now - 5)
            }
            0 => None,
        }
    }

    /// Pushes the moves worth trying. Against an open three, those are the defences and the mover's own fours.
    fn list_moves(&mut self, mover: usize, first: Square) {
        let (field, other) = (&*self.field, 1 - mover);
        self.spots.clear();
        if field.has(mover, Threat::Five) || field.has(other, Threat::Five) {
            self.spots.extend(field.spots_of(
                if field.has(mover, Threat::Five) {
                    mover
                } else {
                    other
                },
                Threat::Five,
            ));
        } else if field.has(other, Threat::OpenFour) {
            field.defences(other, &mut self.spots);
            self.spots
                .retain(|&spot| field.threat(spot, mover) < Threat::Four);
            // With no defence, any of the dangers will do.
            self.spots.extend(
                field
                    .spots_of(other, Threat::OpenFour)
                    .take(usize::from(self.spots.is_empty())),
            );
            self.spots.extend(field.spots_of(mover, Threat::Four));
        } else {
            self.spots.extend(field.spots(0..2, Threat::Quiet));
        }
        if self.spots.is_empty() {
            self.spots
                .extend(field.spots_of(mover, Threat::Idle).take(1));
        }
        self.moves.extend(self.spots.iter().map(|&spot| {
            let appeal = field.appeal(spot, mover).0
                + field.appeal(spot, other).1
                + i32::from(self.history[spot][mover]) / 28;
            Move {
                spot,
                appeal: if spot == first { i32::MAX } else { appeal },
            }
        }));
    }

    /// How much less deeply a move is searched for coming late in the order, and for looking worse than the best.
    #[inline]
    fn reduction(depth: i32, rank: usize, gap: i32) -> i32 {
        let log = |number: i32| ((number.max(1) * number.max(1)) as u32).ilog2() as i32;
        log(depth / PLY + 1) * log(rank as i32 + 1) * 9 / 16 + gap / 8
    }

    fn search(
        &mut self,
        mut alpha: i32,
        beta: i32,
        depth: i32,
        ply: usize,
        mover: usize,
        may_pass: bool,
    ) -> i32 {
        let other = 1 - mover;
        if let Some(score) = self.settled(mover, ply) {
            return score;
        }
        if self.meter.tick() || ply >= MOST_MOVES {
            return 0;
        }
        if self.field.count(other, Threat::Five) > 0 {
            let block = self
                .field
                .spots_of(other, Threat::Five)
                .next()
                .unwrap_or_default();
            self.field.play(block, mover);
            let score = -self.search(-beta, -alpha, depth, ply + 1, other, true);
            self.field.undo();
            return score;
        }
        if !self.field.has(mover, Threat::Quiet)
            && !self.field.has(other, Threat::Quiet)
            && !self.field.has(mover, Threat::Idle)
        {
            return 0;
        }
        let (estimate, threatened) = (
            self.field.score(mover),
            self.field.count(other, Threat::OpenFour) > 0,
        );
        if depth <= 0 {
            return if estimate >= beta {
                estimate
            } else {
                self.run_of_fours(mover, ply).unwrap_or(estimate)
            };
        }
        if alpha >= WIN - ply as i32 - 5 {
            return alpha;
        }

        let (hash, exact) = (
            self.field.hash() ^ mix(u64::MAX - 1 - mover as u64),
            beta - alpha > 1,
        );
        let known = self.memory.recall(hash);
        if let Some(entry) = known {
            let score = shifted(entry.score.into(), -(ply as i32));
            let enough = i32::from(entry.depth) >= depth && !exact || score.abs() > DECIDED;
            let proves = match entry.bound {
                Bound::Exact => true,
                Bound::Lower => {
                    score >= beta && (score > DECIDED || i32::from(entry.depth) >= depth)
                }
                Bound::Upper => {
                    score <= alpha && (score < -DECIDED || i32::from(entry.depth) >= depth)
                }
            };
            if enough && proves {
                return score;
            }
        }
        if known.is_none()
            && let Some(win) = self.run_of_fours(mover, ply)
        {
            self.memory
                .store(hash, depth, shifted(win, ply as i32), Bound::Lower, None);
            return win;
        }
        if !exact && beta.abs() < DECIDED {
            if !threatened && estimate - SURE_MARGIN * depth / PLY >= beta {
                return estimate;
            }
            if estimate + HOPELESS_MARGIN * depth / PLY <= alpha && depth < 4 * PLY {
                return estimate;
            }
            if may_pass && !threatened && estimate >= beta && depth >= PASS_REDUCTION {
                let score = -self.search(
                    -beta,
                    1 - beta,
                    depth - PASS_REDUCTION - depth / 4,
                    ply + 1,
                    other,
                    false,
                );
                if score >= beta {
                    return score.min(DECIDED - 1);
                }
            }
        }
        let first = known.map_or(0, |entry| entry.best.into());
        // Without a move from an earlier search, the order is a guess, and the search costs more than it is worth.
        let depth = if first == 0 && depth >= 4 * PLY {
            depth - 3 * PLY / 4
        } else {
            depth
        };

        let start = self.moves.len();
        self.list_moves(mover, first);
        let count = self.moves.len() - start;
        let enough_moves = 9 + depth * depth / (PLY * PLY);
        let (mut best_score, mut best, mut top_appeal) = (-WIN, None, None);
        for rank in 0..count {
            if rank as i32 >= enough_moves && best_score > -DECIDED {
                break;
            }
            let rest = &mut self.moves[start + rank..];
            let next = (0..rest.len())
                .max_by_key(|&index| rest[index].appeal)
                .unwrap_or(0);
            rest.swap(0, next);
            let Move { spot, appeal } = rest[0];
            let gap = if spot == first {
                0
            } else {
                *top_appeal.get_or_insert(appeal) - appeal
            };
            let mut reduction = Self::reduction(depth, rank, gap);
            if threatened {
                reduction = reduction * 5 / 8;
            }
            let step = match (self.field.threat(spot, mover) >= Threat::Three, threatened) {
                (true, _) => {
                    reduction -= 3 * PLY / 4;
                    FORCING_STEP
                }
                (false, true) => FORCED_STEP,
                (false, false) => PLY,
            };
            if exact {
                reduction = reduction * 13 / 16;
            }

            self.field.play(spot, mover);
            let mut score = alpha + 1;
            if rank > 0 && reduction >= PLY / 2 {
                score = -self.search(
                    -alpha - 1,
                    -alpha,
                    depth - step - reduction,
                    ply + 1,
                    other,
                    true,
                );
            }
            if score > alpha && (rank > 0 || !exact) {
                score = -self.search(-alpha - 1, -alpha, depth - step, ply + 1, other, true);
            }
            if score > alpha && exact {
                score = -self.search(-beta, -alpha, depth - step, ply + 1, other, false);
            }
            self.field.undo();
            if self.meter.is_spent() {
                self.moves.truncate(start);
                return 0;
            }
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(spot));
                if score >= beta {
                    self.reward(mover, start, rank, depth);
                    break;
                }
            }
        }
        self.moves.truncate(start);
        let bound = match best {
            None => Bound::Upper,
            Some(_) if best_score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        self.memory
            .store(hash, depth, shifted(best_score, ply as i32), bound, best);
        best_score
    }

    /// Remembers that the move of this rank was good enough, and that those before it were not.
    fn reward(&mut self, mover: usize, start: usize, rank: usize, depth: i32) {
        const MOST: i32 = 2048;
        let bonus = (depth * depth / 32 + 16).min(MOST / 4);
        for (index, tried) in self.moves[start..=start + rank].iter().enumerate() {
            let (record, change) = (
                &mut self.history[tried.spot][mover],
                if index == rank { bonus } else { -bonus / 2 },
            );
            *record += (change - i32::from(*record) * change.abs() / MOST) as i16;
        }
    }
}

/// The table counts a win from its own position, and the search from the root.
#[inline]
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED {
        score + score.signum() * plies
    } else {
        score
    }
}
