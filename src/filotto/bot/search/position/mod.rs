//! The dense board that searches play on. For each free square and each seat, it knows what a stone
//! there would make. This file keeps that up to date, and `queries.rs` reads it.
//!
//! Seat 0 is the player to move at the root. Moves are taken back in the reverse order, so an
//! occupied square's lines need no updating: they are right again by the time it is free.

mod bitboards;
mod queries;

pub use bitboards::{SQUARES_PER_WORD, squares_in};

use super::hash::mix;
use super::layout::{AXES, Layout, Neighbour, Square};
use super::line_table::{LineKind, LineTable};
use super::shape::{Line, Pattern, Threat, with_shape};
use crate::board::ones;
use crate::filotto::bot::excerpt::Excerpt;
use bitboards::ThreatBitboards;

/// The owner of the walls, whose stones block every seat.
const NO_SEAT: usize = usize::MAX;

/// The kind of each of a square's lines, for each seat.
pub type LineKinds<const SEATS: usize> = [[LineKind; AXES]; SEATS];

/// What a stone on one free square would make, for each seat.
#[derive(Clone, Copy)]
struct SquareState<const SEATS: usize> {
    lines: [[Line; AXES]; SEATS],
    kinds: LineKinds<SEATS>,
    patterns: [Pattern; SEATS],
    threats: [Threat; SEATS],
}

impl<const SEATS: usize> SquareState<SEATS> {
    const DEAD: Self = Self {
        lines: [[0; AXES]; SEATS],
        kinds: [[LineKind::DEAD; AXES]; SEATS],
        patterns: [0; SEATS],
        threats: [Threat::Idle; SEATS],
    };

    #[inline(always)]
    fn set_line(&mut self, seat: usize, axis: usize, line: Line, table: &LineTable) {
        let kind = table.kind(line);
        self.lines[seat][axis] = line;
        self.kinds[seat][axis] = kind;
        self.patterns[seat] = with_shape(self.patterns[seat], axis, kind.shape());
        self.threats[seat] = table.threat(self.patterns[seat]);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move {
    pub square: Square,
    seat: usize,
}

/// Where a move's entries start in the two journals.
struct Undo {
    states: usize,
    threat_changes: usize,
}

#[derive(Clone, Copy, Default)]
struct ThreatChange {
    square: u16,
    seat: u8,
    old: Threat,
    new: Threat,
}

pub struct Position<const SEATS: usize> {
    pub layout: Layout,
    pub line_table: LineTable,
    is_free: Vec<bool>,
    states: Vec<SquareState<SEATS>>,
    bitboards: ThreatBitboards<SEATS>,
    hash: u64,
    moves: Vec<Move>,
    undos: Vec<Undo>,
    /// The squares as they were before the moves changed them.
    old_states: Vec<(Square, SquareState<SEATS>)>,
    threat_changes: Vec<ThreatChange>,
}

impl<const SEATS: usize> Position<SEATS> {
    /// The stones of players beyond the first `SEATS` in turn only stand in the way.
    pub fn new(excerpt: &Excerpt) -> Self {
        let layout = Layout::new(excerpt);
        let owners = owners(excerpt, &layout);
        let mut position = Self {
            line_table: LineTable::new(layout.reach + 1),
            is_free: owners.iter().map(Option::is_none).collect(),
            states: vec![SquareState::DEAD; layout.size],
            bitboards: ThreatBitboards::new(layout.size),
            hash: 0,
            moves: Vec::new(),
            undos: Vec::new(),
            old_states: Vec::new(),
            threat_changes: Vec::new(),
            layout,
        };
        for (square, owner) in owners.iter().enumerate() {
            if owner.is_none() {
                position.read_lines(square, &owners);
                position.vacate(square);
            }
        }
        position
    }

    fn read_lines(&mut self, square: Square, owners: &[Option<usize>]) {
        for axis in 0..AXES {
            let mut lines = [0; SEATS];
            for (neighbour, bit) in self.layout.line(square, axis) {
                if let Some(owner) = owners[neighbour] {
                    for (seat, line) in lines.iter_mut().enumerate() {
                        *line |= self.stone_in_line(seat, owner) << bit;
                    }
                }
            }
            for (seat, line) in lines.into_iter().enumerate() {
                self.states[square].set_line(seat, axis, line, &self.line_table);
            }
        }
    }

    pub fn play(&mut self, square: Square, seat: usize) {
        let first_change = self.threat_changes.len();
        self.moves.push(Move { square, seat });
        self.undos.push(Undo {
            states: self.old_states.len(),
            threat_changes: first_change,
        });
        self.toggle_hash(square, seat);
        self.occupy(square);
        self.add_to_lines(square, seat);
        for change in &self.threat_changes[first_change..] {
            let (square, seat) = (change.square.into(), change.seat.into());
            self.bitboards
                .transfer(square, seat, change.old, change.new);
        }
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) {
        let (Some(last), Some(undo)) = (self.moves.pop(), self.undos.pop()) else {
            return;
        };
        for change in self.threat_changes.drain(undo.threat_changes..) {
            let (square, seat) = (change.square.into(), change.seat.into());
            self.bitboards
                .transfer(square, seat, change.new, change.old);
        }
        for (square, state) in &self.old_states[undo.states..] {
            self.states[*square] = *state;
        }
        self.old_states.truncate(undo.states);
        self.vacate(last.square);
        self.toggle_hash(last.square, last.seat);
    }

    /// Puts a new stone into the lines of the free squares near it, and journals what changes.
    ///
    /// This is the search's inner loop. Whether a square is free and whether its threat changes are
    /// both hard to predict, so neither is a branch.
    #[inline]
    fn add_to_lines(&mut self, centre: Square, owner: usize) {
        let neighbours = &self.layout.neighbours;
        let mut free_neighbours = 0;
        for (index, neighbour) in neighbours.iter().enumerate() {
            let is_free = self.is_free[centre.wrapping_add(neighbour.offset)];
            free_neighbours |= u64::from(is_free) << index;
        }
        let stone: [Line; SEATS] = std::array::from_fn(|seat| self.stone_in_line(seat, owner));

        // An entry is always written, and the journal grows over it only if it is a change.
        let mut change_count = self.threat_changes.len();
        let room = change_count + neighbours.len() * SEATS;
        self.threat_changes.resize(room, ThreatChange::default());
        for index in ones(free_neighbours) {
            let Neighbour { offset, axis, bit } = neighbours[index as usize];
            let square = centre.wrapping_add(offset);
            let state = &mut self.states[square];
            self.old_states.push((square, *state));
            for (seat, stone) in stone.into_iter().enumerate() {
                let old = state.threats[seat];
                let line = state.lines[seat][axis] | stone << bit;
                state.set_line(seat, axis, line, &self.line_table);
                let new = state.threats[seat];
                self.threat_changes[change_count] = ThreatChange {
                    square: square as u16,
                    seat: seat as u8,
                    old,
                    new,
                };
                change_count += usize::from(old != new);
            }
        }
        self.threat_changes.truncate(change_count);
    }

    #[inline]
    fn occupy(&mut self, square: Square) {
        self.is_free[square] = false;
        for (seat, threat) in self.states[square].threats.into_iter().enumerate() {
            self.bitboards.remove(square, seat, threat);
        }
    }

    #[inline]
    fn vacate(&mut self, square: Square) {
        self.is_free[square] = true;
        for (seat, threat) in self.states[square].threats.into_iter().enumerate() {
            self.bitboards.add(square, seat, threat);
        }
    }

    #[inline]
    fn toggle_hash(&mut self, square: Square, seat: usize) {
        self.hash ^= mix((square * SEATS + seat) as u64);
    }

    /// What a stone of `owner` in the first cell adds to a line of `seat`.
    #[inline(always)]
    fn stone_in_line(&self, seat: usize, owner: usize) -> Line {
        if seat == owner {
            1
        } else {
            1 << (2 * self.layout.reach)
        }
    }
}

/// The seat whose stone is on each square, or `None` if the square is free.
fn owners(excerpt: &Excerpt, layout: &Layout) -> Vec<Option<usize>> {
    let mut owners = vec![Some(NO_SEAT); layout.size];
    for square in layout.squares() {
        owners[square] = None;
    }
    for &(cell, player) in &excerpt.stones {
        if let Some(square) = layout.square(cell) {
            owners[square] = Some(excerpt.seat_of(player));
        }
    }
    owners
}
