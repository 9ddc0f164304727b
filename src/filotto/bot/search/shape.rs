//! What a stone would make along one line, and what its four lines make together.
//!
//! The names are gomoku's. For another h, a "four" is one stone short of a win and a "three" is two
//! short. A window is h cells in a row, and it is open if it holds no one else's stone.

use super::layout::AXES;

/// The h − 1 cells on each side of a free cell, for one player: a bit for each own stone, and above
/// those a bit for each cell that is someone else's or off the board.
pub type Line = u32;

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
}

impl Shape {
    pub const COUNT: usize = Self::Five as usize + 1;

    pub fn of(line: Line, h: usize) -> Self {
        let cells = LineCells::new(line, h);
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

/// A [`Line`] taken apart into two sets of cells, in which the centre has an own stone.
#[derive(Clone, Copy)]
struct LineCells {
    h: usize,
    own: u32,
    blocked: u32,
}

impl LineCells {
    fn new(line: Line, h: usize) -> Self {
        let reach = h - 1;
        let with_centre = |cells: u32| (cells & run(0, reach)) | (cells >> reach << h);
        Self {
            h,
            own: with_centre(line & run(0, 2 * reach)) | 1 << reach,
            blocked: with_centre(line >> (2 * reach)),
        }
    }

    fn open_windows(self) -> impl Iterator<Item = u32> {
        let windows = (0..self.h).map(move |start| run(start, self.h));
        windows.filter(move |window| window & self.blocked == 0)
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
            both & self.blocked == 0 && ends & self.own == 0 && self.missing(shared) + 1 == missing
        };
        (0..self.h - 1).filter(starts_a_pair).count()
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
    Three,
    DoubleThree,
    /// A four that leads nowhere.
    Four,
    /// A four that also prepares another.
    FourAndMore,
    FourAndThree,
    /// Two ways to win next, on one line or on two.
    OpenFour,
    Five,
}

impl Threat {
    pub const COUNT: usize = Self::Five as usize + 1;

    pub fn of(pattern: Pattern) -> Self {
        let shapes: [usize; AXES] = std::array::from_fn(|axis| shape_on(pattern, axis));
        let at_least = |least: Shape| {
            shapes
                .iter()
                .filter(|&&shape| shape >= least as usize)
                .count()
        };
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads a drawing in which `*` is the centre, `x` an own stone and `o` someone else's.
    fn line_of(drawn: &str) -> Line {
        let cells = drawn.replace('*', "");
        let mut line = 0;
        for (bit, symbol) in cells.chars().enumerate() {
            match symbol {
                'x' => line |= 1 << bit,
                'o' => line |= 1 << (cells.len() + bit),
                _ => {}
            }
        }
        line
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
            assert_eq!(Shape::of(line_of(drawn), h), shape, "{drawn}");
        }
    }
}
