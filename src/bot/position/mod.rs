//! The dense board that searches play on. For each free square and each seat, it knows what a stone
//! there would make. This file keeps that up to date, and `queries.rs` reads it.
//!
//! Seat 0 is the player to move at the root. Moves are taken back in the reverse order, so an
//! occupied square's lines need no updating: they are right again by the time it is free.

mod queries;

use super::hash::mix;
use super::layout::{AXES, Layout, Square};
use super::network::{Accumulator, Network};
use super::shape::{DEAD_PATTERN, Line, LineTable, Pattern, Threat, with_shape};
use super::survey::Survey;

/// The owner of the walls, whose stones block every seat.
const NO_SEAT: usize = usize::MAX;
const SQUARES_PER_WORD: usize = u64::BITS as usize;

/// What a stone on one square would make, for each seat.
#[derive(Clone, Copy)]
struct SquareState<const SEATS: usize> {
    lines: [[Line; AXES]; SEATS],
    patterns: [Pattern; SEATS],
    threats: [Threat; SEATS],
    attack: [i16; SEATS],
    defence: [i16; SEATS],
    is_free: bool,
}

impl<const SEATS: usize> SquareState<SEATS> {
    const WALL: Self = Self {
        lines: [[0; AXES]; SEATS],
        patterns: [DEAD_PATTERN; SEATS],
        threats: [Threat::Idle; SEATS],
        attack: [0; SEATS],
        defence: [0; SEATS],
        is_free: false,
    };
}

/// What is needed to take one move back.
struct Undo<const SEATS: usize> {
    /// Where the move's part of the journal starts, with the square that was played.
    journal_start: usize,
    accumulators: [Accumulator; SEATS],
    hash: u64,
}

pub struct Position<'a, const SEATS: usize> {
    pub layout: Layout,
    network: &'a Network,
    line_table: LineTable,
    states: Vec<SquareState<SEATS>>,
    /// Bitboards of the free squares, indexed by word, seat and threat.
    bitboards: Vec<[[u64; Threat::COUNT]; SEATS]>,
    /// The number of squares in each bitboard.
    counts: [[u16; Threat::COUNT]; SEATS],
    /// These are kept only with two seats, since only alpha-beta evaluates a position.
    accumulators: [Accumulator; SEATS],
    hash: u64,
    /// The squares as they were before the moves changed them.
    journal: Vec<(Square, SquareState<SEATS>)>,
    undos: Vec<Undo<SEATS>>,
}

impl<'a, const SEATS: usize> Position<'a, SEATS> {
    /// The stones of players beyond the first `SEATS` in turn only stand in the way.
    pub fn new(survey: &Survey, network: &'a Network) -> Self {
        let layout = Layout::new(survey);
        let owners = owners(survey, &layout);
        let words = layout.size.div_ceil(SQUARES_PER_WORD);
        let mut position = Self {
            network,
            line_table: LineTable::new(layout.reach + 1),
            states: vec![SquareState::WALL; layout.size],
            bitboards: vec![[[0; Threat::COUNT]; SEATS]; words],
            counts: [[0; Threat::COUNT]; SEATS],
            accumulators: [Accumulator::default(); SEATS],
            hash: 0,
            journal: Vec::new(),
            undos: Vec::new(),
            layout,
        };
        for (square, owner) in owners.iter().enumerate() {
            if owner.is_none() {
                position.set_up_free_square(square, &owners);
            }
        }
        position
    }

    fn set_up_free_square(&mut self, square: Square, owners: &[Option<usize>]) {
        self.states[square].is_free = true;
        for seat in 0..SEATS {
            let mut pattern = DEAD_PATTERN;
            for axis in 0..AXES {
                let mut line = 0;
                for (neighbour, bit) in self.layout.line(square, axis) {
                    if let Some(owner) = owners[neighbour] {
                        line |= self.stone_bit(seat, owner, bit);
                    }
                }
                self.states[square].lines[seat][axis] = line;
                pattern = with_shape(pattern, axis, self.line_table.shape(line));
            }
            self.add_to_bitboard(square, seat, Threat::Idle);
            self.set_pattern(square, seat, pattern);
        }
    }

    pub fn play(&mut self, square: Square, mover: usize) {
        self.undos.push(Undo {
            journal_start: self.journal.len(),
            accumulators: self.accumulators,
            hash: self.hash,
        });
        self.hash ^= mix((square * SEATS + mover) as u64);
        self.journal.push((square, self.states[square]));
        self.states[square].is_free = false;
        for seat in 0..SEATS {
            self.set_pattern(square, seat, DEAD_PATTERN);
            self.remove_from_bitboard(square, seat, Threat::Idle);
        }
        let reach = self.layout.reach;
        for (axis, stride) in self.layout.strides.into_iter().enumerate() {
            for steps in 1..=reach {
                self.add_to_line(square - steps * stride, axis, mover, reach - 1 + steps);
                self.add_to_line(square + steps * stride, axis, mover, reach - steps);
            }
        }
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) {
        let Some(undo) = self.undos.pop() else {
            return;
        };
        self.accumulators = undo.accumulators;
        self.hash = undo.hash;
        let (played, _) = self.journal[undo.journal_start];
        for seat in 0..SEATS {
            self.add_to_bitboard(played, seat, Threat::Idle);
        }
        for index in undo.journal_start..self.journal.len() {
            let (square, restored) = self.journal[index];
            let undone_threats = self.states[square].threats;
            self.states[square] = restored;
            for (seat, undone) in undone_threats.into_iter().enumerate() {
                self.change_threat(square, seat, undone, restored.threats[seat]);
            }
        }
        self.journal.truncate(undo.journal_start);
    }

    /// Puts a new stone into one line of a square near it.
    #[inline(always)]
    fn add_to_line(&mut self, square: Square, axis: usize, mover: usize, bit: usize) {
        let before = self.states[square];
        if !before.is_free {
            return;
        }
        self.journal.push((square, before));
        for seat in 0..SEATS {
            let line = before.lines[seat][axis] | self.stone_bit(seat, mover, bit);
            self.states[square].lines[seat][axis] = line;
            let pattern = with_shape(before.patterns[seat], axis, self.line_table.shape(line));
            if pattern != before.patterns[seat] {
                self.set_pattern(square, seat, pattern);
            }
        }
    }

    /// What a stone of `owner` at `bit` adds to a line of `seat`.
    #[inline(always)]
    fn stone_bit(&self, seat: usize, owner: usize, bit: usize) -> Line {
        let offset = if seat == owner {
            0
        } else {
            2 * self.layout.reach
        };
        1 << (offset + bit)
    }

    /// Sets a pattern, and all that follows from it.
    #[inline(always)]
    fn set_pattern(&mut self, square: Square, seat: usize, pattern: Pattern) {
        let state = &mut self.states[square];
        let old = self.network.value(state.patterns[seat]);
        let new = self.network.value(pattern);
        state.patterns[seat] = pattern;
        state.threats[seat] = new.threat;
        state.attack[seat] = new.attack;
        state.defence[seat] = new.defence;
        if SEATS == 2 {
            let sums = &mut self.accumulators[seat];
            *sums = std::array::from_fn(|unit| {
                sums[unit]
                    .wrapping_add(new.units[unit])
                    .wrapping_sub(old.units[unit])
            });
        }
        self.change_threat(square, seat, old.threat, new.threat);
    }

    #[inline(always)]
    fn change_threat(&mut self, square: Square, seat: usize, old: Threat, new: Threat) {
        if old != new {
            self.remove_from_bitboard(square, seat, old);
            self.add_to_bitboard(square, seat, new);
        }
    }

    #[inline(always)]
    fn add_to_bitboard(&mut self, square: Square, seat: usize, threat: Threat) {
        self.toggle(square, seat, threat, 1);
    }

    #[inline(always)]
    fn remove_from_bitboard(&mut self, square: Square, seat: usize, threat: Threat) {
        self.toggle(square, seat, threat, -1);
    }

    #[inline(always)]
    fn toggle(&mut self, square: Square, seat: usize, threat: Threat, count_change: i16) {
        let word = &mut self.bitboards[square / SQUARES_PER_WORD][seat][threat as usize];
        *word ^= 1 << (square % SQUARES_PER_WORD);
        let count = &mut self.counts[seat][threat as usize];
        *count = count.wrapping_add_signed(count_change);
    }
}

/// The seat whose stone is on each square, or `None` if the square is free.
fn owners(survey: &Survey, layout: &Layout) -> Vec<Option<usize>> {
    let mut owners = vec![Some(NO_SEAT); layout.size];
    for square in layout.squares() {
        owners[square] = None;
    }
    for &(cell, player) in &survey.stones {
        if let Some(square) = layout.square(cell) {
            owners[square] = Some(survey.seat_of(player));
        }
    }
    owners
}
