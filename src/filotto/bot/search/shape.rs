//! What a stone would make along one line, and what its four lines make together.
//!
//! The names are gomoku's. For another h, a "four" is one stone short of a win and a "three" is two
//! short. A window is h cells in a row, and it is open if it holds no one else's stone. Where
//! a row must be exact, it must not touch an own stone either.

use std::ops::RangeInclusive;

use super::layout::AXES;
use super::sight::Line;
use crate::Player;
use crate::filotto::RowRule;
use crate::filotto::bot::excerpt::sight;

/// What one seat plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    AtLeastH,
    ExactlyH,
    /// Black's, in Renju.
    ExactlyHWithoutFouls,
}

impl Goal {
    pub const COUNT: usize = Self::ExactlyHWithoutFouls as usize + 1;

    pub fn of(player: Player, row_rule: RowRule) -> Self {
        if row_rule.has_fouls_for(player) {
            Self::ExactlyHWithoutFouls
        } else if row_rule.is_exact_for(player) {
            Self::ExactlyH
        } else {
            Self::AtLeastH
        }
    }

    pub fn is_exact(self) -> bool {
        self != Self::AtLeastH
    }

    #[inline(always)]
    pub fn has_fouls(self) -> bool {
        self == Self::ExactlyHWithoutFouls
    }

    /// How many cells each way a line has.
    pub fn range(self, h: usize) -> usize {
        sight(h as u64, self.is_exact()) as usize
    }
}

/// "Open" shapes can grow at both ends. Of those, the wider have more ways to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    WideThree,
    OpenThree,
    WideOpenThree,
    Four,
    OpenFour,
    Five,
    /// An overline, or two fours on this one line, by a seat that may make neither.
    Foul,
}

impl Shape {
    pub const COUNT: usize = Self::Foul as usize + 1;

    pub fn of(line: Line, h: usize, goal: Goal) -> Self {
        let cells = LineCells::new(line, h, goal);
        if goal.has_fouls() && cells.run_through_centre() > h {
            return Self::Foul;
        }
        let Some(missing) = cells
            .open_windows()
            .map(|window| cells.missing(window))
            .min()
        else {
            return Self::Dead;
        };
        let stones = h - missing;
        let best_windows = || {
            cells
                .open_windows()
                .filter(|&window| cells.missing(window) == missing)
        };
        let winning_cells = || best_windows().fold(0, |all, window| all | window) & !cells.own;
        match (missing, cells.open_ended_pairs(missing)) {
            (0, _) => Self::Five,
            (1, 0) if goal.has_fouls() && winning_cells().count_ones() > 1 => Self::Foul,
            (1, _) if winning_cells().count_ones() > 1 => Self::OpenFour,
            (1, _) => Self::Four,
            (2, 0) if best_windows().count() > 1 => Self::WideThree,
            (2, 0) => Self::Three,
            (2, 1) => Self::OpenThree,
            (2, _) => Self::WideOpenThree,
            (_, 0) if stones == 1 => Self::One,
            _ if stones == 1 => Self::OpenOne,
            (3, 0) => Self::Two,
            (3, 1) => Self::OpenTwo,
            (3, 2) => Self::WideTwo,
            (3, _) => Self::WidestTwo,
            // With a long h, the first stones of a row must count for something too.
            (_, 1..) if stones > 2 => Self::OpenTwo,
            _ => Self::Two,
        }
    }
}

/// A [`Line`] as sets of cells in a row. Cell h is the centre, and has an own stone.
#[derive(Clone, Copy)]
struct LineCells {
    h: usize,
    goal: Goal,
    own: u32,
    /// Own or free.
    open: u32,
}

impl LineCells {
    fn new(line: Line, h: usize, goal: Goal) -> Self {
        let in_a_row = |cells: u16| {
            let [ahead, behind] = cells.to_le_bytes().map(u32::from);
            ahead << (h + 1) | 1 << h | behind.reverse_bits() >> (u32::BITS as usize - h)
        };
        Self {
            h,
            goal,
            own: in_a_row(line.own),
            open: in_a_row(line.own | line.free),
        }
    }

    fn run_through_centre(self) -> usize {
        let from_centre = (self.own >> self.h).trailing_ones();
        let before_centre = (self.own << (u32::BITS as usize - self.h)).leading_ones();
        (from_centre + before_centre) as usize
    }

    fn is_open(self, window: u32) -> bool {
        let just_beyond = (window << 1 | window >> 1) & !window;
        let is_overlong = self.goal.is_exact() && just_beyond & self.own != 0;
        window & !self.open == 0 && !is_overlong
    }

    fn open_windows(self) -> impl Iterator<Item = u32> {
        let windows = (1..=self.h).map(move |start| run(start, self.h));
        windows.filter(move |&window| self.is_open(window))
    }

    /// How many of some cells hold no own stone.
    fn missing(self, cells: u32) -> usize {
        (cells & !self.own).count_ones() as usize
    }

    /// Counts the pairs of open windows that each lack `missing` stones, and differ only in their
    /// free ends.
    fn open_ended_pairs(self, missing: usize) -> usize {
        let starts_a_pair = |&start: &usize| {
            let both = run(start, self.h + 1);
            let shared = run(start + 1, self.h - 1);
            let ends = both & !shared;
            let are_open = self.is_open(run(start, self.h)) && self.is_open(run(start + 1, self.h));
            are_open && ends & self.own == 0 && self.missing(shared) + 1 == missing
        };
        (1..self.h).filter(starts_a_pair).count()
    }
}

/// The set of `length` cells from `start` on.
fn run(start: usize, length: usize) -> u32 {
    ((1 << length) - 1) << start
}

/// The shapes on a cell's four lines, [`SHAPE_BITS`] bits each.
pub type Pattern = u16;

pub const SHAPE_BITS: usize = 4;
const SHAPE_MASK: Pattern = (1 << SHAPE_BITS) - 1;

/// The number of the [`Shape`] on one axis.
#[inline(always)]
pub fn shape_on(pattern: Pattern, axis: usize) -> usize {
    usize::from((pattern >> (SHAPE_BITS * axis)) & SHAPE_MASK)
}

/// The pattern with another shape, given by its number, on one axis.
#[inline(always)]
pub fn with_shape(pattern: Pattern, axis: usize, shape: usize) -> Pattern {
    let shift = SHAPE_BITS * axis;
    (pattern & !(SHAPE_MASK << shift)) | ((shape as Pattern) << shift)
}

/// What a stone on a cell would do, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// It shares no window with another own stone.
    #[default]
    Idle,
    Quiet,
    /// A sure foul, or a double three, which is legal only if one of them is not real. It ranks
    /// below every attack, and above all that cannot be a foul.
    LikelyFoul,
    Three,
    DoubleThree,
    /// A four that leads nowhere.
    Four,
    /// A four that also prepares another. For Black in Renju, also any four with two threes.
    FourAndMore,
    FourAndThree,
    /// Two ways to win next, on one line or on two.
    OpenFour,
    Five,
}

impl Threat {
    pub const COUNT: usize = Self::Five as usize + 1;

    pub fn of(pattern: Pattern, goal: Goal) -> Self {
        let at_least = |least: Shape| lines_with(pattern, least..=Shape::Five);
        if goal.has_fouls() {
            match Suspicion::of(pattern) {
                Suspicion::None => {}
                // If it is legal, it must be answered. A search that plays it finds out the rest.
                Suspicion::TwoThrees if at_least(Shape::Four) > 0 => return Self::FourAndMore,
                Suspicion::TwoThrees | Suspicion::Foul => return Self::LikelyFoul,
            }
        }
        // A line with a four also counts among those with at least an open three, or an open two.
        match (at_least(Shape::Four), at_least(Shape::OpenThree)) {
            _ if at_least(Shape::Five) > 0 => Self::Five,
            _ if at_least(Shape::OpenFour) > 0 => Self::OpenFour,
            (2.., _) => Self::OpenFour,
            (1, 2..) => Self::FourAndThree,
            (1, _) if at_least(Shape::OpenTwo) > 1 => Self::FourAndMore,
            (1, _) => Self::Four,
            (0, 2..) => Self::DoubleThree,
            (0, 1) => Self::Three,
            (0, 0) if at_least(Shape::Two) > 0 => Self::Quiet,
            (0, 0) => Self::Idle,
        }
    }
}

/// What its pattern tells of whether Black's stone in Renju is a foul.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspicion {
    None,
    /// It is one if two of them are real.
    TwoThrees,
    Foul,
}

impl Suspicion {
    #[inline]
    pub fn of(pattern: Pattern) -> Self {
        if lines_with(pattern, Shape::Five..=Shape::Five) > 0 {
            Self::None
        } else if lines_with(pattern, Shape::Foul..=Shape::Foul) > 0
            || lines_with(pattern, Shape::Four..=Shape::OpenFour) > 1
        {
            Self::Foul
        } else if lines_with(pattern, OPEN_THREES) > 1 {
            Self::TwoThrees
        } else {
            Self::None
        }
    }
}

pub const OPEN_THREES: RangeInclusive<Shape> = Shape::OpenThree..=Shape::WideOpenThree;

#[inline(always)]
pub fn has_shape(pattern: Pattern, axis: usize, shapes: RangeInclusive<Shape>) -> bool {
    (*shapes.start() as usize..=*shapes.end() as usize).contains(&shape_on(pattern, axis))
}

#[inline(always)]
fn lines_with(pattern: Pattern, shapes: RangeInclusive<Shape>) -> usize {
    (0..AXES)
        .filter(|&axis| has_shape(pattern, axis, shapes.clone()))
        .count()
}

#[cfg(test)]
mod tests {
    use super::super::sight::Half;
    use super::*;

    /// Reads a drawing in which `*` is the centre, `x` an own stone and `o` someone else's.
    fn line_of(drawn: &str) -> Line {
        let half = |outwards: String| {
            let open = outwards.split('o').next().unwrap();
            let from_afar = open.chars().rev();
            from_afar.fold(Half::default(), |half, symbol| half.behind(symbol == '.'))
        };
        let (behind, ahead) = drawn.split_once('*').unwrap();
        Line::of([half(ahead.into()), half(behind.chars().rev().collect())])
    }

    #[test]
    fn a_row_that_would_be_too_long_counts_for_nothing_or_as_a_foul() {
        for (drawn, if_exact, with_fouls) in [
            ("...xx*xx...", Shape::Five, Shape::Five),
            ("...xx*xxx..", Shape::Dead, Shape::Foul),
            ("xxxxx*.....", Shape::Dead, Shape::Foul),
            (".x.xx*x....", Shape::Four, Shape::Four),
            ("..x.x*x.x..", Shape::OpenFour, Shape::Foul),
            ("x..xx*..x..", Shape::Three, Shape::Three),
        ] {
            let shape = |goal| Shape::of(line_of(drawn), 5, goal);
            assert_eq!(shape(Goal::ExactlyH), if_exact, "{drawn}");
            assert_eq!(shape(Goal::ExactlyHWithoutFouls), with_fouls, "{drawn}");
        }
    }

    #[test]
    fn lines_have_the_shapes_that_players_call_them() {
        for (drawn, shape) in [
            ("..xx*xxx.", Shape::Five),
            ("..xx*x...", Shape::OpenFour),
            (".x.x*x.x.", Shape::OpenFour),
            (".oxx*x...", Shape::Four),
            ("..xx*.x..", Shape::Four),
            ("..xx*....", Shape::WideOpenThree),
            ("o.xx*....", Shape::OpenThree),
            ("...x*.x..", Shape::OpenThree),
            ("o.xx*.o..", Shape::Three),
            ("...x*....", Shape::WidestTwo),
            ("..ox*....", Shape::Two),
            ("....*....", Shape::OpenOne),
            (".oxx*xo..", Shape::Dead),
            (".x*..", Shape::OpenFour),
            ("...*...", Shape::OpenOne),
            ("..xxx*x....", Shape::OpenFour),
        ] {
            let h = drawn.len() / 2 + 1;
            assert_eq!(
                Shape::of(line_of(drawn), h, Goal::AtLeastH),
                shape,
                "{drawn}"
            );
        }
    }
}
