//! What one seat sees from a square: in each direction, the cells up to the first that blocks it.

use super::layout::{STEPS_PER_DIRECTION, Star};

const BITS_PER_AXIS: usize = 2 * STEPS_PER_DIRECTION;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sight {
    pub free: Star,
    pub own: Star,
}

/// The part of a [`Sight`] that lies on one axis: a byte for each half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub free: u16,
    pub own: u16,
}

/// The part of a [`Line`] that lies in one direction. The lowest bit is the nearest cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Half {
    pub free: u8,
    pub own: u8,
}

impl Sight {
    #[inline(always)]
    pub fn line(self, axis: usize) -> Line {
        Line {
            free: (self.free >> (BITS_PER_AXIS * axis)) as u16,
            own: (self.own >> (BITS_PER_AXIS * axis)) as u16,
        }
    }

    /// With an own stone on a cell that was free.
    #[inline(always)]
    pub fn with_stone(self, bit: u32) -> Self {
        Self {
            free: self.free ^ 1 << bit,
            own: self.own | 1 << bit,
        }
    }

    /// With someone else's there, which hides all beyond it.
    #[inline(always)]
    pub fn with_block(self, bit: u32) -> Self {
        let last_of_direction = bit | (STEPS_PER_DIRECTION as u32 - 1);
        let hidden = (Star::MAX << bit) & (Star::MAX >> (Star::BITS - 1 - last_of_direction));
        Self {
            free: self.free & !hidden,
            own: self.own & !hidden,
        }
    }

    pub fn half(self, direction: usize) -> Half {
        Half {
            free: (self.free >> (STEPS_PER_DIRECTION * direction)) as u8,
            own: (self.own >> (STEPS_PER_DIRECTION * direction)) as u8,
        }
    }

    /// It must not have seen anything in that direction yet.
    pub fn add_half(&mut self, direction: usize, half: Half) {
        self.free |= Star::from(half.free) << (STEPS_PER_DIRECTION * direction);
        self.own |= Star::from(half.own) << (STEPS_PER_DIRECTION * direction);
    }
}

/// The bit under which a square of a star sees that star's centre.
#[inline(always)]
pub fn way_back(bit: u32) -> u32 {
    bit ^ STEPS_PER_DIRECTION as u32
}

#[inline(always)]
pub fn axis_of(bit: u32) -> usize {
    (bit % Star::BITS) as usize / BITS_PER_AXIS
}

/// All the bits of one axis.
pub fn star_along(axis: usize) -> Star {
    Star::from(u16::MAX) << (BITS_PER_AXIS * axis)
}

impl Line {
    pub fn of([first, second]: [Half; 2]) -> Self {
        Self {
            free: u16::from_le_bytes([first.free, second.free]),
            own: u16::from_le_bytes([first.own, second.own]),
        }
    }

    pub fn halves(self) -> [Half; 2] {
        let (free, own) = (self.free.to_le_bytes(), self.own.to_le_bytes());
        [0, 1].map(|side| Half {
            free: free[side],
            own: own[side],
        })
    }

    /// No two lines share it, if their halves are shorter than a byte.
    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(self.free) + 2 * usize::from(self.own)
    }
}

impl Half {
    /// Every half that has at most so many cells.
    pub fn all(longest: usize) -> impl Iterator<Item = Self> + Clone {
        let with_cells = |cells: u8| {
            (0..=cells).map(move |own| Self {
                free: cells & !own,
                own,
            })
        };
        (0..=longest).map(first_cells).flat_map(with_cells)
    }

    pub fn length(self) -> usize {
        (self.free | self.own).count_ones() as usize
    }

    pub fn is_own(self, index: usize) -> bool {
        self.own >> index & 1 == 1
    }

    /// At most so many of its cells.
    pub fn cut_to(self, length: usize) -> Self {
        Self {
            free: self.free & first_cells(length),
            own: self.own & first_cells(length),
        }
    }

    /// What is seen from one step further back, past a cell that is free or else own.
    pub fn behind(self, is_free: bool) -> Self {
        Self {
            free: self.free << 1 | u8::from(is_free),
            own: self.own << 1 | u8::from(!is_free),
        }
    }
}

fn first_cells(count: usize) -> u8 {
    ((1_u32 << count) - 1) as u8
}
