//! The free squares, sorted by what one seat would threaten there. A bitboard has a bit for each
//! square, in as many words as that takes.

use crate::board::ones;
use crate::filotto::bot::search::layout::Square;
use crate::filotto::bot::search::shape::Threat;

pub const SQUARES_PER_WORD: usize = u64::BITS as usize;

pub struct ThreatBitboards {
    /// Indexed by word and threat.
    words: Vec<[u64; Threat::COUNT]>,
    /// The number of squares for each threat.
    pub counts: [u32; Threat::COUNT],
}

impl ThreatBitboards {
    pub fn new(squares: usize) -> Self {
        Self {
            words: vec![[0; Threat::COUNT]; squares.div_ceil(SQUARES_PER_WORD)],
            counts: [0; Threat::COUNT],
        }
    }

    #[inline(always)]
    pub fn add(&mut self, square: Square, threat: Threat) {
        self.toggle(square, threat);
        self.counts[threat as usize] += 1;
    }

    #[inline(always)]
    pub fn remove(&mut self, square: Square, threat: Threat) {
        self.toggle(square, threat);
        self.counts[threat as usize] -= 1;
    }

    #[inline(always)]
    pub fn transfer(&mut self, square: Square, from: Threat, to: Threat) {
        self.remove(square, from);
        self.add(square, to);
    }

    /// It leaves the counts as they are.
    #[inline(always)]
    pub fn toggle(&mut self, square: Square, threat: Threat) {
        self.words[square / SQUARES_PER_WORD][threat as usize] ^= 1 << (square % SQUARES_PER_WORD);
    }

    /// One word of the bitboard of the squares that have exactly this threat.
    #[inline(always)]
    pub fn word(&self, index: usize, threat: Threat) -> u64 {
        self.words[index][threat as usize]
    }

    /// The words of the bitboard of the squares that have this threat or a stronger.
    #[inline(always)]
    pub fn at_least(&self, least: Threat) -> impl Iterator<Item = u64> {
        let union = |words: &[u64]| words.iter().fold(0, |union, word| union | word);
        self.words
            .iter()
            .map(move |words| union(&words[least as usize..]))
    }
}

/// The squares in the word of a bitboard that has this index.
#[inline(always)]
pub fn squares_in(word: u64, index: usize) -> impl Iterator<Item = Square> {
    ones(word).map(move |bit| index * SQUARES_PER_WORD + bit as usize)
}
