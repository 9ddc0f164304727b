//! Tables of what each line is, and of what each pattern threatens.
//!
//! A *line* is the cells that one player sees from a square along one axis. Its *shape*
//! is what a stone on the square would make there, such as an open three. Its *class* is finer, and
//! its *kind* is both together. A square's *pattern* is the shapes of its four lines.

use std::sync::{LazyLock, OnceLock};

use super::shape::{Goal, Pattern, SHAPE_BITS, Shape, Threat};
use super::sight::{Half, Line};

/// Up to this h, every line is in a table.
const LONGEST_TABULATED: usize = 5;

/// A line's class in the high bits, and its shape in the low ones.
///
/// Two lines are of one class if they have the same stones in the same open windows, perhaps in
/// reverse. For an h that is not tabulated, each shape is one class.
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
    let halves = line.halves();
    // Only where rows must be exact are h stones seen on one side. The last class is an overline too.
    if halves
        .iter()
        .any(|half| half.own.count_ones() as usize == h)
    {
        return class_count(h) - 1;
    }
    let [one_half, other_half] = halves.map(|half| half_number(usable_part(half, h)));
    let low = one_half.min(other_half);
    let high = one_half.max(other_half);
    // The pairs are numbered as the cells of a triangle are, row by row.
    high * (high + 1) / 2 + low
}

/// The h − 1 cells of a half, or fewer. Only a seat whose rows must be exact sees a further one.
/// An own stone there rules out as many windows as a block just before its run would.
fn usable_part(half: Half, h: usize) -> Half {
    let outwards_in = (0..h).rev();
    let far_run = outwards_in.take_while(|&index| half.is_own(index)).count();
    half.cut_to(h - 1 - far_run)
}

/// Numbers the halves from 0, the shorter first.
fn half_number(half: Half) -> usize {
    let outwards = 0..half.length();
    outwards.fold(0, |number, index| {
        2 * number + 1 + usize::from(half.is_own(index))
    })
}

type Threats = [Threat; 1 << Pattern::BITS];

#[derive(Clone, Copy)]
pub struct LineTable {
    pub h: usize,
    pub goal: Goal,
    /// For a long h it is empty, and each answer is computed.
    kinds: &'static [LineKind],
    /// One of each class.
    pub distinct_kinds: &'static [LineKind],
    threats: &'static Threats,
}

/// What a [`LineTable`] borrows. It is computed once for each h and goal.
struct Kinds {
    of_lines: Vec<LineKind>,
    of_classes: Vec<LineKind>,
}

impl Kinds {
    fn tabulated(h: usize, goal: Goal) -> Self {
        let halves = Half::all(goal.range(h));
        let mut of_lines = Vec::new();
        let mut of_classes = vec![LineKind::DEAD; class_count(h)];
        for one_half in halves.clone() {
            for other_half in halves.clone() {
                let line = Line::of([one_half, other_half]);
                let kind = LineKind::new(class_of(line, h), Shape::of(line, h, goal));
                of_lines.resize(of_lines.len().max(line.number() + 1), LineKind::DEAD);
                of_lines[line.number()] = kind;
                of_classes[kind.class()] = kind;
            }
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
    pub fn new(h: usize, goal: Goal) -> Self {
        static TABULATED: [[OnceLock<Kinds>; Goal::COUNT]; LONGEST_TABULATED + 1] =
            [const { [const { OnceLock::new() }; _] }; _];
        static OF_SHAPES: LazyLock<Kinds> = LazyLock::new(Kinds::of_shapes);
        static THREATS: [OnceLock<Vec<Threat>>; Goal::COUNT] = [const { OnceLock::new() }; _];
        let kinds = match TABULATED.get(h) {
            Some(kinds) => kinds[goal as usize].get_or_init(|| Kinds::tabulated(h, goal)),
            None => &OF_SHAPES,
        };
        let threat_of = |pattern| Threat::of(pattern, goal);
        let threats =
            THREATS[goal as usize].get_or_init(|| (0..=Pattern::MAX).map(threat_of).collect());
        Self {
            h,
            goal,
            kinds: &kinds.of_lines,
            distinct_kinds: &kinds.of_classes,
            threats: threats.first_chunk().expect("one for each pattern"),
        }
    }

    #[inline(always)]
    pub fn kind(&self, line: Line) -> LineKind {
        match self.kinds.get(line.number()) {
            Some(&kind) => kind,
            None => self.computed_kind(line),
        }
    }

    #[inline(never)]
    fn computed_kind(&self, line: Line) -> LineKind {
        let shape = Shape::of(line, self.h, self.goal);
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
        let goals = [Goal::AtLeastH, Goal::ExactlyH];
        let games = (3..=LONGEST_TABULATED).flat_map(|h| goals.map(|goal| (h, goal)));
        for (h, goal) in games.chain([(5, Goal::ExactlyHWithoutFouls)]) {
            let table = LineTable::new(h, goal);
            let classes = table.distinct_kinds.iter().map(|kind| kind.class());
            assert!(classes.eq(0..class_count(h)), "{h} {goal:?}");
            for kind in table.kinds {
                assert_eq!(*kind, table.distinct_kinds[kind.class()], "{h} {goal:?}");
            }
        }
    }
}
