//! The free squares, sorted by what each seat would threaten there. A bitboard has a bit for each
//! square, in as many words as that takes.

use std::ops::Range;

use crate::board::ones;
use crate::filotto::bot::search::layout::Square;
use crate::filotto::bot::search::shape::Threat;

pub const SQUARES_PER_WORD: usize = u64::BITS as usize;

pub struct ThreatBitboards<const SEATS: usize> {
    /// Indexed by word, seat and threat.
    words: Vec<[[u64; Threat::COUNT]; SEATS]>,
    /// The number of squares for each seat and threat.
    pub counts: [[u16; Threat::COUNT]; SEATS],
}

impl<const SEATS: usize> ThreatBitboards<SEATS> {
    pub fn new(squares: usize) -> Self {
        Self {
            words: vec![[[0; Threat::COUNT]; SEATS]; squares.div_ceil(SQUARES_PER_WORD)],
            counts: [[0; Threat::COUNT]; SEATS],
        }
    }

    #[inline(always)]
    pub fn add(&mut self, square: Square, seat: usize, threat: Threat) {
        self.toggle(square, seat, threat);
        self.counts[seat][threat as usize] += 1;
    }

    #[inline(always)]
    pub fn remove(&mut self, square: Square, seat: usize, threat: Threat) {
        self.toggle(square, seat, threat);
        self.counts[seat][threat as usize] -= 1;
    }

    #[inline(always)]
    pub fn transfer(&mut self, square: Square, seat: usize, from: Threat, to: Threat) {
        self.remove(square, seat, from);
        self.add(square, seat, to);
    }

    #[inline(always)]
    fn toggle(&mut self, square: Square, seat: usize, threat: Threat) {
        let word = &mut self.words[square / SQUARES_PER_WORD][seat][threat as usize];
        *word ^= 1 << (square % SQUARES_PER_WORD);
    }

    /// The words of the bitboard of the squares where any of `seats` has this threat or a stronger.
    #[inline(always)]
    pub fn union(&self, seats: Range<usize>, least: Threat) -> impl Iterator<Item = u64> {
        self.words.iter().map(move |words| {
            let mut union = 0;
            for by_threat in &words[seats.clone()] {
                for word in &by_threat[least as usize..] {
                    union |= word;
                }
            }
            union
        })
    }
}

/// The squares in the word of a bitboard that has this index.
#[inline(always)]
pub fn squares_in(word: u64, index: usize) -> impl Iterator<Item = Square> {
    ones(word).map(move |bit| index * SQUARES_PER_WORD + bit as usize)
}
