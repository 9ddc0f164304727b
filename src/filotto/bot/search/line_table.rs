//! Tables of what each line is, and of what each pattern threatens.
//!
//! A *line* is the cells within h − 1 of a square along one axis, as one player sees them. Its *shape*
//! is what a stone on the square would make there, such as an open three. Its *class* is finer, and
//! its *kind* is both together. A square's *pattern* is the shapes of its four lines.

use std::sync::{LazyLock, OnceLock};

use super::shape::{Line, Pattern, SHAPE_BITS, Shape, Threat};

/// Up to this h, every line is in a table.
const LONGEST_TABULATED: usize = 5;

/// A line's class in the high bits, and its shape in the low ones.
///
/// Two lines are of one class if they differ only beyond the nearest cells that block them, or by
/// being reversed. For an h that is not tabulated, each shape is one class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineKind(u16);

impl LineKind {
    pub const DEAD: Self = Self(0);

    fn new(class: usize, shape: Shape) -> Self {
        Self((class << SHAPE_BITS) as u16 | shape as u16)
    }

    #[inline(always)]
    pub fn class(self) -> usize {
        usize::from(self.0 >> SHAPE_BITS)
    }

    /// The number of its [`Shape`].
    #[inline(always)]
    pub fn shape(self) -> usize {
        usize::from(self.0 % (1 << SHAPE_BITS))
    }
}

/// How many classes of lines a tabulated h has: one for each unordered pair of halves.
pub const fn class_count(h: usize) -> usize {
    let halves = (1 << h) - 1;
    halves * (halves + 1) / 2
}

fn class_of(line: Line, h: usize) -> usize {
    let reach = h - 1;
    let one_half = half_number(line, reach, (0..reach).rev());
    let other_half = half_number(line, reach, reach..2 * reach);
    let low = one_half.min(other_half);
    let high = one_half.max(other_half);
    // The pairs are numbered as the cells of a triangle are, row by row.
    high * (high + 1) / 2 + low
}

/// Numbers the halves of lines from 0, by their cells from the centre up to the first that blocks.
fn half_number(line: Line, reach: usize, bits_outwards: impl Iterator<Item = usize>) -> usize {
    let is_set = |bit: usize| line >> bit & 1 == 1;
    let open_bits = bits_outwards.take_while(|bit| !is_set(2 * reach + bit));
    open_bits.fold(0, |number, bit| 2 * number + 1 + usize::from(is_set(bit)))
}

type Threats = [Threat; 1 << Pattern::BITS];

pub struct LineTable {
    pub h: usize,
    /// For a long h it is empty, and each answer is computed.
    kinds: &'static [LineKind],
    /// One of each class.
    pub distinct_kinds: &'static [LineKind],
    threats: &'static Threats,
}

/// What a [`LineTable`] borrows. It is computed once for each h.
struct Kinds {
    of_lines: Vec<LineKind>,
    of_classes: Vec<LineKind>,
}

impl Kinds {
    fn tabulated(h: usize) -> Self {
        let cells = 2 * (h - 1);
        let lines = 1 << (2 * cells);
        let mut of_lines = vec![LineKind::DEAD; lines];
        let mut of_classes = vec![LineKind::DEAD; class_count(h)];
        // No cell is both own and blocked, so most lines never occur.
        for line in (0..lines as Line).filter(|line| line & (line >> cells) == 0) {
            let kind = LineKind::new(class_of(line, h), Shape::of(line, h));
            of_lines[line as usize] = kind;
            of_classes[kind.class()] = kind;
        }
        Self {
            of_lines,
            of_classes,
        }
    }

    fn of_shapes() -> Self {
        let kind = |shape: u16| LineKind(shape << SHAPE_BITS | shape);
        Self {
            of_lines: Vec::new(),
            of_classes: (0..Shape::COUNT as u16).map(kind).collect(),
        }
    }
}

impl LineTable {
    pub fn new(h: usize) -> Self {
        static TABULATED: [OnceLock<Kinds>; LONGEST_TABULATED + 1] = [const { OnceLock::new() }; _];
        static OF_SHAPES: LazyLock<Kinds> = LazyLock::new(Kinds::of_shapes);
        static THREATS: LazyLock<Vec<Threat>> =
            LazyLock::new(|| (0..=Pattern::MAX).map(Threat::of).collect());
        let kinds = match TABULATED.get(h) {
            Some(kinds) => kinds.get_or_init(|| Kinds::tabulated(h)),
            None => &OF_SHAPES,
        };
        Self {
            h,
            kinds: &kinds.of_lines,
            distinct_kinds: &kinds.of_classes,
            threats: THREATS.first_chunk().expect("one for each pattern"),
        }
    }

    #[inline(always)]
    pub fn kind(&self, line: Line) -> LineKind {
        match self.kinds.get(line as usize) {
            Some(&kind) => kind,
            None => self.computed_kind(line),
        }
    }

    #[inline(never)]
    fn computed_kind(&self, line: Line) -> LineKind {
        let shape = Shape::of(line, self.h);
        LineKind::new(shape as usize, shape)
    }

    #[inline(always)]
    pub fn threat(&self, pattern: Pattern) -> Threat {
        self.threats[usize::from(pattern)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_class_occurs_and_all_its_lines_have_one_shape() {
        for h in 3..=LONGEST_TABULATED {
            let table = LineTable::new(h);
            let classes = table.distinct_kinds.iter().map(|kind| kind.class());
            assert!(classes.eq(0..class_count(h)), "{h}");
            for kind in table.kinds {
                assert_eq!(*kind, table.distinct_kinds[kind.class()], "{h}");
            }
        }
    }
}
