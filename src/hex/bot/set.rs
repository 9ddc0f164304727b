//! A set of cells, one bit for each in `W` words. Every cell must fit in those words.
//!
//! The searches are built for each of a few values of `W`, so small boards pay for no more.

use std::ops::{BitAnd, BitOr, Sub};

use crate::hex::Spot;

const WORD_BITS: usize = u64::BITS as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);

    /// The remainder changes nothing, but it spares a bounds check.
    #[inline]
    fn word_of(spot: Spot) -> usize {
        spot / WORD_BITS % W
    }

    #[inline]
    pub fn with(mut self, spot: Spot) -> Self {
        self.0[Self::word_of(spot)] |= 1 << (spot % WORD_BITS);
        self
    }

    #[inline]
    pub fn contains(self, spot: Spot) -> bool {
        self.0[Self::word_of(spot)] >> (spot % WORD_BITS) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Spot> {
        std::iter::from_fn(move || {
            let index = self.0.iter().position(|&word| word != 0)?;
            let bit = self.0[index].trailing_zeros() as usize;
            // This clears the lowest bit.
            self.0[index] &= self.0[index] - 1;
            Some(WORD_BITS * index + bit)
        })
    }
}

impl<const W: usize> Default for Set<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> FromIterator<Spot> for Set<W> {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        spots.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const W: usize> BitOr for Set<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const W: usize> Sub for Set<W> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & !other.0[index]))
    }
}

/// Calls a function or a method that is generic over the words in a set of cells, with the fewest
/// that a board needs.
macro_rules! with_set_size {
    ($board:expr, $($function:ident).+($($argument:expr),*)) => {
        match $board.size() {
            ..=8 => $($function).+::<1>($($argument),*),
            9..=11 => $($function).+::<2>($($argument),*),
            12..=16 => $($function).+::<4>($($argument),*),
            _ => $($function).+::<7>($($argument),*),
        }
    };
}

pub(super) use with_set_size;
