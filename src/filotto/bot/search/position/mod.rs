//! The dense board that searches play on. For each free square and each seat, it knows what a stone
//! there would make. This file keeps that up to date, and `queries.rs` reads it.
//!
//! Seat 0 is the player to move at the root. Moves are taken back in the reverse order, so an
//! occupied square's lines need no updating: they are right again by the time it is free.

mod bitboards;
mod fouls;
mod queries;
mod setup;

pub use bitboards::{SQUARES_PER_WORD, squares_in};

use super::hash::mix;
use super::layout::{AXES, Layout, Square, Star};
use super::line_table::{LineKind, LineTable};
use super::shape::{Pattern, Threat, with_shape};
use super::sight::{Sight, axis_of, way_back};
use crate::board::ones;
use bitboards::ThreatBitboards;

/// A move changes at most so many squares for a seat.
const STAR_SQUARES: usize = Star::BITS as usize;

/// What one seat's stone on one free square would make.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Prospect {
    sight: Sight,
    kinds: [LineKind; AXES],
    pattern: Pattern,
    threat: Threat,
    /// With this, a copy in the journal knows where it belongs.
    square: u32,
}

impl Prospect {
    const DEAD: Self = Self {
        sight: Sight { free: 0, own: 0 },
        kinds: [LineKind::DEAD; AXES],
        pattern: 0,
        threat: Threat::Idle,
        square: 0,
    };

    /// Takes a sight that differs from its own on one axis.
    #[inline(always)]
    fn see(&mut self, sight: Sight, axis: usize, table: &LineTable) {
        let kind = table.kind(sight.line(axis));
        self.sight = sight;
        self.kinds[axis] = kind;
        self.pattern = with_shape(self.pattern, axis, kind.shape());
        self.threat = table.threat(self.pattern);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move {
    pub square: Square,
    seat: usize,
    /// The squares around it whose lines it has changed.
    pub changed: Star,
}

/// What one move has changed for one seat.
struct Journal {
    /// So many of them are in use.
    count: usize,
    old_prospects: [Prospect; STAR_SQUARES],
    /// A bit for each of those whose threat has changed.
    changed_threats: u64,
    old_counts: [u32; Threat::COUNT],
}

impl Journal {
    const EMPTY: Self = Self {
        count: 0,
        old_prospects: [Prospect::DEAD; _],
        changed_threats: 0,
        old_counts: [0; _],
    };

    /// Each square whose threat has changed, with the one that it had.
    #[inline(always)]
    fn old_threats(&self) -> impl Iterator<Item = (Square, Threat)> {
        ones(self.changed_threats).map(|index| {
            let old = &self.old_prospects[index as usize % STAR_SQUARES];
            (old.square as Square, old.threat)
        })
    }
}

/// The board as one seat sees it.
struct Outlook {
    table: LineTable,
    prospects: Vec<Prospect>,
    bitboards: ThreatBitboards,
    /// One for each move since the root, and some that are kept to be used again.
    journals: Vec<Journal>,
}

pub struct Position<const SEATS: usize> {
    pub layout: Layout,
    outlooks: [Outlook; SEATS],
    /// The bitboard of the free squares.
    free: Vec<u64>,
    hash: u64,
    moves: Vec<Move>,
}

impl<const SEATS: usize> Position<SEATS> {
    pub fn play(&mut self, square: Square, mover: usize) {
        let ply = self.moves.len();
        let mut changed = 0;
        for (seat, outlook) in self.outlooks.iter_mut().enumerate() {
            changed |= if seat == mover {
                outlook.add_stone(&self.layout, square, ply, Sight::with_stone)
            } else {
                outlook.add_stone(&self.layout, square, ply, Sight::with_block)
            };
        }
        self.moves.push(Move {
            square,
            seat: mover,
            changed,
        });
        self.toggle(square, mover);
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) {
        let Some(last) = self.moves.pop() else {
            return;
        };
        for outlook in &mut self.outlooks {
            outlook.remove_stone(last.square, self.moves.len());
        }
        self.toggle(last.square, last.seat);
    }

    #[inline]
    fn toggle(&mut self, square: Square, seat: usize) {
        self.free[square / SQUARES_PER_WORD] ^= 1 << (square % SQUARES_PER_WORD);
        self.hash ^= stone_hash(square, seat);
    }
}

#[inline]
fn stone_hash(square: Square, seat: usize) -> u64 {
    mix((square as u64) << u32::BITS | seat as u32 as u64)
}

impl Outlook {
    /// Shows a new stone to the free squares that see it, which are those that it sees, and returns them.
    ///
    /// This is the search's inner loop. Whether a square's threat changes is hard to predict, so
    /// that is only noted in it, with no branch.
    #[inline(always)]
    fn add_stone(
        &mut self,
        layout: &Layout,
        centre: Square,
        ply: usize,
        with_it: impl Fn(Sight, u32) -> Sight,
    ) -> Star {
        if ply == self.journals.len() {
            self.add_journal();
        }
        let table = self.table;
        let journal = &mut self.journals[ply];
        let prospects = &mut self.prospects[..];
        let in_sight = prospects[centre].sight.free;
        journal.old_counts = self.bitboards.counts;
        self.bitboards.remove(centre, prospects[centre].threat);
        let mut count = 0;
        let mut changed_threats = 0;
        for bit in ones(in_sight) {
            let prospect = &mut prospects[layout.square_from(centre, bit)];
            let old = prospect.threat;
            journal.old_prospects[count % STAR_SQUARES] = *prospect;
            prospect.see(with_it(prospect.sight, way_back(bit)), axis_of(bit), &table);
            changed_threats |= u64::from(old != prospect.threat) << count;
            count += 1;
        }
        journal.count = count;
        journal.changed_threats = changed_threats;
        for (square, old) in journal.old_threats() {
            self.bitboards
                .transfer(square, old, prospects[square].threat);
        }
        in_sight
    }

    #[cold]
    fn add_journal(&mut self) {
        self.journals.push(Journal::EMPTY);
    }

    #[inline(always)]
    fn remove_stone(&mut self, centre: Square, ply: usize) {
        let journal = &self.journals[ply];
        let prospects = &mut self.prospects[..];
        for (square, old) in journal.old_threats() {
            self.bitboards.toggle(square, prospects[square].threat);
            self.bitboards.toggle(square, old);
        }
        for old in &journal.old_prospects[..journal.count] {
            prospects[old.square as Square] = *old;
        }
        self.bitboards.toggle(centre, prospects[centre].threat);
        self.bitboards.counts = journal.old_counts;
    }
}
